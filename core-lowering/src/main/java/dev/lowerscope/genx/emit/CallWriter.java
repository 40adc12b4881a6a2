package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.joining;

import dev.lowerscope.genx.bale.Bale;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.Source;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.table.Category;
import dev.lowerscope.genx.table.Field;
import dev.lowerscope.genx.table.GenxOp;
import dev.lowerscope.genx.table.Modifier;
import dev.lowerscope.genx.table.OpCall;
import dev.lowerscope.genx.table.Syntax;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Writes the call of an intrinsic by filling in the syntax that its row gives. */
final class CallWriter {
    private static final String NULL = "%null";

    /** The indices of the binding table that stand for a kind of memory. */
    private static final Map<Integer, String> SPECIAL_SURFACES = Map.of(254, "%slm", 255, "%scratch");

    private final Registers registers;
    private final Code code;
    private final KernelWriter kernel;
    private final Bale bale;
    private final OpCall call;
    private final Formats formats;

    CallWriter(GenxContext context, Registers registers, KernelWriter kernel, Bale bale, OpCall call) {
        this.registers = registers;
        this.code = kernel.code();
        this.kernel = kernel;
        this.bale = bale;
        this.call = call;
        this.formats = new Formats(context.ops(), call);
    }

    void write() {
        GenxOp op = call.op();
        Syntax syntax = op.syntaxes().stream()
                .filter(each -> each.guard().isEmpty()
                        || call.number(requireNonNull(op.field(each.guard()))) == each.guardValue())
                .findFirst()
                .orElseThrow(() -> new Rejection(
                        Kind.UNSUPPORTED,
                        "cannot write " + op.name() + " (" + op.opcode() + ") as vISA",
                        "its row has no syntax; a row in your own table can give it one"));
        String guard = registers.predicate(bale.guard());
        // The sources go first: they must be where they are before the result takes a variable over.
        Map<Syntax.Hole, String> texts = new HashMap<>();
        syntax.holes().stream()
                .sorted(Comparator.comparing(this::isResult))
                .forEach(hole -> texts.computeIfAbsent(hole, this::fill));
        String reason = BaleWriter.reason(bale);
        code.add(
                guard + syntax.fill(hole -> requireNonNull(texts.get(hole))),
                op.name() + (reason.isEmpty() ? "" : ", " + reason));
    }

    private boolean isResult(Syntax.Hole hole) {
        Field field = call.op().field(hole.name());
        return field != null && field.argument() == Field.RESULT;
    }

    private String fill(Syntax.Hole hole) {
        Field field = call.op().field(hole.name());
        if (field == null) return fixed(hole.name());
        if (!Formats.wantsOperand(hole)) return formats.apply(field, hole.formats());
        boolean bare = hole.formats().contains("bare");
        return switch (field.category()) {
            case NULLRAW -> bare ? NULL : NULL + ".0";
            case RAW ->
                field.argument() == Field.RESULT
                        ? rawResult(field, bare)
                        : sourcesOf(field).map(source -> raw(source, bare)).collect(joining(" "));
            case GENERAL ->
                field.argument() == Field.RESULT
                        ? generalResult(field, hole)
                        : general(sourcesOf(field).findFirst().orElseThrow(), hole);
            case PREDICATE -> registers.home(call.value(field)).name;
            case SURFACE ->
                requireNonNullElseGet(
                        SPECIAL_SURFACES.get(call.value(field).asIndex()), () -> bind(kernel.surface(), field));
            case SAMPLER -> bind(kernel.sampler(), field);
            default -> formats.apply(field, List.of());
        };
    }

    private String fixed(String hole) {
        Field result = call.op().fieldFor(Field.RESULT);
        Field size = call.op().sizeField();
        return switch (hole) {
            case "size" ->
                size != null
                                && (size.category() == Category.EXECSIZE_NOMASK
                                        || call.op().field(Category.PREDICATE) != null)
                        ? "(M1_NM, " + bale.lanes() + ")"
                        : BaleWriter.size(bale);
            case "sat" ->
                bale.saturation() != null || (result != null && result.has(Modifier.SATURATION_SATURATE)) ? ".sat" : "";
            default -> {
                Variable member = registers.member(call.instruction(), hole.equals("result0") ? 0 : 1);
                yield code.destination(member, DataType.of(member.type, true), 0);
            }
        };
    }

    private Stream<Source> sourcesOf(Field field) {
        return bale.sources().stream().filter(source -> source.field().name().equals(field.name()));
    }

    private DataType typeOf(Field field, Type type) {
        if (type.scalar() == FloatType.BFLOAT && call.op().opcode().startsWith("ISA_DPAS")) return DataType.BF;
        Field sign = call.op().field(field.signFrom());
        return DataType.of(type, sign == null ? field.isUnsigned() : call.number(sign) == 0);
    }

    private String general(Source source, Syntax.Hole hole) {
        Type type = source.root().type();
        if (hole.formats().contains("bfloat") && Elements.bytes(type) == 2)
            return registers.source(source, DataType.BF);
        if (hole.formats().contains("origin"))
            return registers.name(registers.aligned(source.root()), DataType.of(type)) + "(0,0)";
        if (!hole.formats().contains("bare")) return registers.source(source);
        OptionalLong known = Constants.splat(source.root());
        if (known.isPresent())
            return "0x"
                    + Long.toHexString(
                            Elements.bytes(type) == 8 ? known.getAsLong() : known.getAsLong() & 0xFFFF_FFFFL);
        DataType data = DataType.of(type, source.isUnsigned());
        return registers.name(source.read() == null ? registers.home(source.root()) : extracted(source), data);
    }

    private String raw(Source source, boolean bare) {
        Field field = source.field();
        if (field.isNullable() && Blank.isUndefined(source.root())) return bare ? NULL : NULL + ".0";
        int offset = source.region().offset();
        DataType type = typeOf(field, source.root().type());
        if (bare && offset != 0) return registers.name(extracted(source), type);
        return registers.name(registers.aligned(source.root()), type) + (bare ? "" : "." + offset);
    }

    /** The region as a variable of its own, where the syntax has no place for an offset. */
    private Variable extracted(Source source) {
        Variable part = code.temporary(requireNonNull(source.read()).type());
        code.copy(part, registers.home(source.root()), source.region().offset());
        part.aligned = true;
        return part;
    }

    private String generalResult(Field field, Syntax.Hole hole) {
        Type type = call.instruction().type();
        DataType data =
                hole.formats().contains("bfloat") && Elements.bytes(type) == 2 ? DataType.BF : typeOf(field, type);
        return registers.destination(BaleWriter.target(registers, bale), data, bale.destination());
    }

    private String rawResult(Field field, boolean bare) {
        Instruction result = call.instruction();
        if (result.type().isVoid() || (field.isNullable() && !result.isUsed())) return bare ? NULL : NULL + ".0";
        Field kept = call.op().field(Category.TWOADDR);
        Variable target = bale.write() != null
                ? BaleWriter.target(registers, bale)
                : kept != null ? registers.continuing(call.value(kept), result) : registers.home(result);
        target.aligned = true;
        return registers.name(target, typeOf(field, result.type()))
                + (bare ? "" : "." + bale.destination().offset());
    }

    private String bind(String state, Field field) {
        code.add("movs " + Code.size(1) + " " + state + "(0) " + registers.plain(call.value(field), DataType.UD));
        return state;
    }
}
