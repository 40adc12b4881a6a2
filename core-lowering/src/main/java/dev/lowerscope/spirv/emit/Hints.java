package dev.lowerscope.spirv.emit;

import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.Attribute;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.SpirvKind;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The decorations and execution modes that a global's attachments and attributes ask for, by the table's field {@code llvm}. None changes a value. */
record Hints(Assembler out, Constants constants) {
    /** Attachments that are read elsewhere. */
    private static final Pattern KNOWN = Pattern.compile(
            "dbg|spirv\\..*|vec_type_hint|kernel_arg_(addr_space|access_qual|type|base_type|type_qual|name)");

    private record Hint(String word, List<Value> values) {}

    private static Stream<Hint> of(AttributeSet attributes) {
        return attributes.all().stream()
                .filter(Attribute::quoted)
                .map(attribute -> new Hint(
                        '"' + attribute.name() + '"',
                        attribute.value().matches("\\d{1,9}")
                                ? List.of(ConstantInt.i32(Long.parseLong(attribute.value())))
                                : List.of()));
    }

    /** An interface is named by its first word. A second switches its one option on. */
    private static Hint of(Metadata.Attachment attachment) {
        MetadataNode node = attachment.node();
        return attachment.kind().equals("ip_interface")
                ? new Hint(
                        "!ip_interface:" + node.text(0),
                        List.of(ConstantInt.i32(node.operands().size() > 1 ? 1 : 0)))
                : new Hint("!" + attachment.kind(), OperandReader.valuesOf(node, 0));
    }

    private static Stream<Hint> of(Global global) {
        return Stream.concat(
                global.attachments().stream()
                        .filter(attachment -> !KNOWN.matcher(attachment.kind()).matches())
                        .map(Hints::of),
                of(global.attributes().function()));
    }

    private @Nullable Entry entry(String section, Hint hint) {
        return out.grammar().section(section).standingFor(hint.word());
    }

    void decorate(Op op, Global global) {
        of(global)
                .filter(hint -> !hint.word().startsWith("!kernel_arg_") || entry("Decoration", hint) == null)
                .forEach(hint -> {
                    if (entry("Decoration", hint) != null) decorate(op, hint);
                    else if (entry("ExecutionMode", hint) == null && hint.word().startsWith("!"))
                        out.context.drop(global.span(), hint.word(), Environment.NOTHING_LIKE_IT);
                });
    }

    void decorate(Op op, Argument parameter, int index) {
        of(parameter.function().attributes().parameter(index)).forEach(hint -> decorate(op, hint));
        for (Metadata.Attachment list : parameter.function().attachments()) {
            if (list.kind().startsWith("kernel_arg_")
                    && list.node().value(index) instanceof ConstantInt number
                    && number.signed() >= 0
                    && Types.isPointer(op.type())) decorate(op, new Hint("!" + list.kind(), List.of(number)));
        }
    }

    private void decorate(Op op, Hint hint) {
        take(entry("Decoration", hint), hint, (decoration, operands) -> out.decorate(op, decoration, operands));
    }

    /** A mode that {@code serves} an attachment is no hint, and is left to the caller. */
    void forEachMode(Function kernel, BiConsumer<Entry, List<Operand>> declare) {
        of(kernel).forEach(hint -> {
            Entry mode = entry("ExecutionMode", hint);
            if (mode != null && mode.serves().isEmpty()) take(mode, hint, declare);
        });
    }

    private void take(@Nullable Entry entry, Hint hint, BiConsumer<Entry, List<Operand>> declare) {
        if (entry == null || !out.takesHint(entry, hint.word())) return;
        try {
            new OperandReader(out, SpirvKind.DECORATION, constants::of)
                    .readSwitched(entry, EntryPoints.padded(entry, hint.values()))
                    .ifPresent(operands -> declare.accept(entry, operands));
        } catch (Rejection unfit) {
            out.drop(hint.word(), "its operands are not those of " + entry.name());
        }
    }
}
