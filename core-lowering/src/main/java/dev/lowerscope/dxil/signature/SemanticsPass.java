package dev.lowerscope.dxil.signature;

import dev.lowerscope.dxil.profile.EntryPoint;
import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.ShaderStage;
import dev.lowerscope.dxil.resource.ElementFormat;
import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.hlsl.Shader;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import dev.lowerscope.transform.Tuples;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The pass {@code dxil-signatures}: joins what the code does with each input and output to what is said of it. */
public record SemanticsPass(PassContext context, Function entry, Port port) {
    public static void run(PassContext context) {
        IrModule module = context.module();
        for (EntryPoint entry : EntryPoint.of(module)) {
            ShaderStage stage = entry.stage();
            boolean recorded = module.metadata("dx.entryPoints").stream().anyMatch(record -> record.node(2) != null);
            if (recorded || (stage != ShaderStage.VERTEX && stage != ShaderStage.PIXEL)) continue;
            Function function = entry.function();
            Signatures made = new Signatures(
                    new SemanticsPass(context, function, Port.of(stage, true)).signature(),
                    new SemanticsPass(context, function, Port.of(stage, false)).signature());
            context.attempt(function.span(), () -> SignatureRules.checkDepth(made));
            module.setMetadata(
                    Signatures.PENDING,
                    List.of(made.writePending(new Tuples(context), function)),
                    context.origin(function.span(), "signatures"));
        }
    }

    private List<Element> signature() {
        List<Element> packed = new ArrayList<>();
        context.attempt(entry.span(), () -> {
            SortedMap<Integer, List<StageAccess>> accesses = accessesById();
            List<Declaration> declared = declarations(accesses);
            List<Element> elements = IntStream.range(0, declared.size())
                    .mapToObj(id -> element(declared.get(id), accesses.getOrDefault(id, List.of())))
                    .toList();
            SignatureRules.check(elements, port, Profile.of(context.module()).model());
            packed.addAll(Packing.pack(elements, port));
        });
        return packed;
    }

    private SortedMap<Integer, List<StageAccess>> accessesById() {
        List<StageAccess> all = StageAccess.in(context.module()).stream()
                .filter(access -> access.isLoad() == port.isInput())
                .toList();
        SortedMap<Integer, List<StageAccess>> byId = new TreeMap<>();
        StageAccess.ids(all).forEach((access, id) -> {
            if (id < 0 || access.column().asIndex() < 0)
                throw fault(
                        access.call().span(),
                        "the id and the column of an " + port.noun() + " must be constants",
                        null);
            byId.computeIfAbsent(id, unused -> new ArrayList<>()).add(access);
        });
        return byId;
    }

    private List<Declaration> declarations(SortedMap<Integer, List<StageAccess>> accesses) {
        List<Declaration> declared = Declaration.parseAll(context.option(port.option()), port.option());
        if (declared.isEmpty())
            declared = Signatures.of(context.module()).side(port.isInput()).stream()
                    .map(Declaration::of)
                    .toList();
        if (declared.isEmpty() && port.isInput()) declared = fromNames(accesses);
        for (List<StageAccess> nameless : accesses.tailMap(declared.size()).values()) {
            String all = Words.count(accesses.lastKey() + 1L, port.noun());
            String example = port.isInput() ? "TEXCOORD0" : port == Port.PIXEL_OUT ? "SV_Target0" : "SV_Position";
            throw fault(
                    nameless.get(0).call().span(),
                    "a container needs the semantic of this " + port.noun() + ", which the IR does not say",
                    "name the shader's " + all + " in order with --" + port.option() + ", as in " + example
                            + (accesses.lastKey() == 0 ? "" : ",..."));
        }
        return declared;
    }

    private List<Declaration> fromNames(SortedMap<Integer, List<StageAccess>> accesses) {
        List<Declaration> named = accesses.values().stream()
                .map(each -> each.get(0))
                .map(load ->
                        Declaration.ofValueName(load.isUnplaced() ? load.call().derivedName("") : ""))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
        if (port.isInterpolated() && !named.isEmpty() && named.size() == accesses.size())
            context.diagnostics()
                    .assume(
                            entry.span(),
                            "the IR has no modifiers such as nointerpolation, so none are assumed; --" + Shader.INPUTS
                                    + " can add them");
        return named;
    }

    private Element element(Declaration declared, List<StageAccess> accesses) {
        Span span = accesses.isEmpty() ? entry.span() : accesses.get(0).call().span();
        String label = declared.name() + declared.index();
        SystemValue named = SystemValue.named(declared.name()).orElse(null);
        if (named == null || named.useAt(port) == SystemValue.Use.NONE)
            throw fault(
                    span,
                    declared.name() + " cannot be " + port,
                    port == Port.PIXEL_OUT ? "a colour is SV_Target" : null);
        SystemValue kind = named.useAt(port) == SystemValue.Use.PLAIN ? SystemValue.ARBITRARY : named;
        int rows = Math.max(1, declared.rows());
        int columns = declared.columns();
        for (StageAccess access : accesses) {
            if (access.row().asIndex() < 0 && declared.rows() == 0)
                throw fault(
                        access.call().span(),
                        "the row of " + label + " is computed, so its rows cannot be counted",
                        "say them in --" + port.option() + ", as in " + label + "[4]");
            rows = (int) Math.min(
                    Packing.REGISTERS + 1,
                    Math.max(rows, Math.max(0, access.row().asIndex()) + access.rows()));
            columns = (int) Math.min(
                    Packing.COLUMNS + 1,
                    Math.max(
                            columns,
                            (long) access.column().asIndex() + access.rowType().lanes()));
        }
        if ((declared.columns() != 0 && columns > declared.columns())
                || (declared.rows() != 0 && rows > declared.rows()))
            throw fault(span, "the code uses more of " + label + " than is declared", null);
        ElementFormat format = format(declared, accesses, kind, span);
        List<Integer> indices = IntStream.range(declared.index(), declared.index() + rows)
                .boxed()
                .toList();
        String name = kind == SystemValue.ARBITRARY ? declared.name() : kind.toString();
        return new Element(
                name, kind, format, indices, interpolation(declared, kind, format, span), columns, -1, -1, 0, 0, span);
    }

    private ElementFormat format(Declaration declared, List<StageAccess> accesses, SystemValue kind, Span span) {
        String label = declared.name() + declared.index();
        ElementFormat format = declared.format();
        for (StageAccess access : accesses) {
            Type type = access.rowType();
            ElementFormat found = ElementFormat.of(type, format == ElementFormat.I32 || format == ElementFormat.I16);
            if (found == null || (type.scalarBits() != 16 && type.scalarBits() != 32))
                throw fault(
                        span,
                        "an " + port.noun() + " has components of 16 or 32 bits, and " + label + " is " + type,
                        null);
            if (format != null && found != format)
                throw fault(span, label + " is " + format.hlsl() + ", but the code has " + type, null);
            format = found;
        }
        if (format == null)
            throw fault(
                    span,
                    "--" + port.option() + " names " + label + ", which the code does not have",
                    "remove it, or give its type, as in float4 " + label);
        if (declared.format() == null && !format.isFloat() && kind.requiredType() == null)
            context.diagnostics()
                    .assume(span, label + " is taken to be unsigned; --" + port.option() + " can give it a type");
        return format;
    }

    /** Without modifiers it is HLSL's default. A position is never corrected for perspective. */
    private Interpolation interpolation(Declaration declared, SystemValue kind, ElementFormat format, Span span) {
        if (!port.isInterpolated()) return Interpolation.NONE;
        Set<String> modifiers = new TreeSet<>(declared.modifiers());
        if (kind == SystemValue.POSITION) modifiers.addAll(Interpolation.NOPERSPECTIVE.modifiers());
        if (modifiers.isEmpty()) return format.isFloat() ? Interpolation.LINEAR : Interpolation.CONSTANT;
        return Interpolation.of(modifiers)
                .filter(mode -> mode == Interpolation.CONSTANT ? kind != SystemValue.BARYCENTRICS : format.isFloat())
                .orElseThrow(() -> fault(
                        span,
                        declared.name() + " cannot be "
                                + String.join(
                                        " ",
                                        declared.modifiers().stream().sorted().toList()),
                        null));
    }

    private static Rejection fault(Span span, String message, @Nullable String remedy) {
        return new Rejection(DxilKind.SIGNATURE, span, message, remedy);
    }
}
