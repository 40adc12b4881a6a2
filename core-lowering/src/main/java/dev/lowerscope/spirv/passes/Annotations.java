package dev.lowerscope.spirv.passes;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Operation;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.constant.ConstantString;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.Signature;
import dev.lowerscope.spirv.table.SpirvKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes decorations of what a kernel says in annotations and in the attachments of its instructions. None changes a value. */
record Annotations(PassContext context, Environment environment) {
    /** Those that the emitter or another pass reads. */
    private static final Set<String> READ_LATER = Words.set(
            "dbg DIAssignID llvm.loop nontemporal alias.scope noalias prof hlsl.controlflow.hint " + Calls.DECORATIONS);

    private static final String CACHE_CONTROLS = "spirv.DecorationCacheControlINTEL";

    /** Intel's front ends write decorations as {@code {numbanks:4}} or {@code {5827:"4"}}. */
    private static final Pattern BRACED = Pattern.compile("\\{([\\w-]+)(?::([^{}]*))?}");

    void ofGlobals() {
        if (!(context.module().global("llvm.global.annotations") instanceof GlobalVariable list)
                || !(list.initializer() instanceof Aggregate rows)) return;
        for (Value row : rows.operands()) {
            if (row instanceof Aggregate pair
                    && pair.operandCount() > 1
                    && bare(pair.operand(0)) instanceof Global global)
                attach(global, decorations(pair.operand(1), global.span()));
        }
    }

    void of(Instruction at) {
        for (Metadata.Attachment attachment : at.attachments()) {
            String kind = attachment.kind();
            if (kind.equals(CACHE_CONTROLS) && !environment.isShader()) controlCaches(at, attachment.node());
            else if (kind.equals("fpmath") && at.next() != null) allowError(at, attachment.node());
            else if (!READ_LATER.contains(kind)) context.drop(at.span(), "!" + kind, Environment.NOTHING_LIKE_IT);
        }
        if (!at.calls("llvm.var.annotation") && !at.calls("llvm.ptr.annotation")) return;
        List<Metadata> found = decorations(at.operand(1), at.span());
        Value subject = at.calls("llvm.var.annotation") || at.operand(0) instanceof Constant
                ? bare(at.operand(0))
                : at.operand(0);
        if (subject instanceof Global global) attach(global, found);
        else if (!found.isEmpty()) calls(at, "annotation").decorate(subject, tuple(found));
    }

    private Calls calls(Instruction at, String rule) {
        return new Calls(context.before(at, rule), environment);
    }

    private MetadataNode tuple(List<? extends Metadata> operands) {
        return MetadataNode.tuple(operands, context.origin(Span.NONE, "declaration"));
    }

    private boolean takes(Entry decoration, String what, Span place) {
        return environment.takesHint(decoration, why -> context.drop(place, what, why));
    }

    private void allowError(Instruction at, MetadataNode ulps) {
        Entry decoration = environment.grammar().get("Decoration", "FPMaxErrorDecorationINTEL");
        if (ulps.value(0) instanceof ConstantFloat
                && !environment.isShader()
                && takes(decoration, "!fpmath", at.span()))
            new Calls(context.before(requireNonNull(at.next()), at, "!fpmath"), environment)
                    .decorate(at, tuple(List.of(tuple(List.of(Metadata.i32(decoration.number()), ulps.get(0))))));
    }

    /** Each node is a decoration, and then the number of its operand. That gets a copy of the pointer, so that no other access is meant. */
    private void controlCaches(Instruction at, MetadataNode controls) {
        if (!takes(environment.grammar().get("Decoration", "CacheControlLoadINTEL"), "!" + CACHE_CONTROLS, at.span()))
            return;
        controls.nodes().stream()
                .filter(node -> node.operands().size() == 4)
                .collect(Collectors.groupingBy(node -> node.number(3, 0), TreeMap::new, Collectors.toList()))
                .forEach((index, nodes) -> {
                    if (index >= at.operandCount()
                            || !at.operand(index.intValue()).type().isPointer())
                        throw new Rejection(
                                SpirvKind.DECORATION,
                                "a cache control ends with the number of an operand that is a pointer");
                    Calls calls = calls(at, "cache control");
                    Value pointer = at.operand(index.intValue());
                    Value copy = calls.builder()
                            .insert(
                                    Opcode.GETELEMENTPTR,
                                    Set.of(),
                                    new Detail.Address(IntType.I8),
                                    ((PointerType) pointer.type()).to(IntType.I8),
                                    List.of(calls.builder().pointing(pointer, IntType.I8), ConstantInt.i32(0)));
                    calls.decorate(
                            copy,
                            tuple(nodes.stream()
                                    .map(node -> tuple(node.operands().subList(0, 3)))
                                    .toList()));
                    at.setOperand(index.intValue(), calls.builder().bitcast(copy, pointer.type()));
                });
    }

    private static Value bare(Value pointer) {
        Value value = pointer;
        while (value instanceof Operation step
                && (step.opcode().isCast()
                        || (value instanceof Constant
                                && step.opcode() == Opcode.GETELEMENTPTR
                                && step.indices().stream().allMatch(index -> index.asIndex() == 0))))
            value = step.operand(0);
        return value;
    }

    private void attach(Global global, List<Metadata> decorations) {
        if (decorations.isEmpty()) return;
        MetadataNode old = Metadata.Attachment.find(global.attachments(), Calls.DECORATIONS);
        MetadataNode all = tuple(
                Stream.concat(Stream.ofNullable(old).flatMap(node -> node.operands().stream()), decorations.stream())
                        .toList());
        global.setAttachments(Stream.concat(
                        global.attachments().stream()
                                .filter(each -> !each.kind().equals(Calls.DECORATIONS)),
                        Stream.of(new Metadata.Attachment(Calls.DECORATIONS, all)))
                .toList());
    }

    /** What is no decoration that may be used stays a text, for {@code UserSemantic}. */
    private List<Metadata> decorations(Value string, Span place) {
        if (!(bare(string) instanceof GlobalVariable variable)
                || !(variable.initializer() instanceof ConstantString text)) return List.of();
        if (environment.isShader()) {
            context.drop(place, "an annotation", "a shader's variables are laid out anew");
            return List.of();
        }
        List<Metadata> found = new ArrayList<>();
        String rest = BRACED.matcher(text.bytes().replaceFirst("(?s)\0.*", ""))
                .replaceAll(part ->
                        decoration(part).map(found::add).isPresent() ? "" : Matcher.quoteReplacement(part.group()));
        Entry semantic = environment.grammar().get("Decoration", "UserSemantic");
        if (!rest.isBlank() && takes(semantic, "an annotation", place))
            found.add(tuple(List.of(Metadata.i32(semantic.number()), new Metadata.Text(rest))));
        return found;
    }

    private Optional<MetadataNode> decoration(MatchResult part) {
        var all = environment.grammar().section("Decoration");
        Entry whole = all.standingFor(part.group());
        Entry entry = whole != null
                ? whole
                : part.group(1).matches("\\d{1,9}")
                        ? all.withNumber(Long.parseLong(part.group(1)))
                        : all.standingFor("{" + part.group(1) + "}");
        if (entry == null || !environment.takesHint(entry, why -> {})) return Optional.empty();
        List<Signature.Parameter> wanted = entry.parameters();
        List<String> words = wanted.isEmpty()
                ? List.of()
                : Words.split(Objects.toString(part.group(2), "").replace("\"", ""), "[,:]");
        if (words.size() != wanted.size()
                && !(wanted.size() == 1 && wanted.get(0).repeated())) return Optional.empty();
        List<Metadata> operands = new ArrayList<>(List.of(Metadata.i32(entry.number())));
        for (int i = 0; i < words.size(); i++) {
            boolean isText = wanted.get(Math.min(i, wanted.size() - 1)).kind().equals("string");
            if (!isText && !words.get(i).matches("\\d{1,9}")) return Optional.empty();
            operands.add(isText ? new Metadata.Text(words.get(i)) : Metadata.i32(Long.parseLong(words.get(i))));
        }
        return Optional.of(tuple(operands));
    }
}
