package dev.lowerscope.syntax;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.InlineAsm;
import dev.lowerscope.ir.Operation;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.constant.ConstantString;
import dev.lowerscope.ir.constant.FloatNotation;
import dev.lowerscope.ir.constant.SymbolConstant;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Writes operands: names, constants and metadata. */
final class ValuePrinter {
    private final Listing.Writer writer;
    private final StringBuilder out;
    private final Slots slots;
    private final FloatNotation floats;
    private final Map<ConstantFloat, String> reals = new HashMap<>();

    ValuePrinter(Listing.Writer writer, Slots slots, FloatNotation floats) {
        this.floats = floats;
        this.writer = writer;
        this.out = writer.text();
        this.slots = slots;
    }

    <T> void list(String open, List<T> items, Consumer<T> item, String close) {
        out.append(open);
        for (int i = 0; i < items.size(); i++) {
            if (i > 0) out.append(", ");
            item.accept(items.get(i));
        }
        out.append(close);
    }

    /** Operands with their types. */
    void typed(String open, List<Value> operands, String close) {
        list(open, operands, this::typed, close);
    }

    /** A space and the word, unless that is empty. */
    void word(Object word) {
        String text = word.toString();
        if (!text.isEmpty()) out.append(' ').append(text);
    }

    void addressSpace(String separator, Type type) {
        if (type instanceof PointerType pointer && pointer.addressSpace() != 0)
            out.append(separator + "addrspace(" + pointer.addressSpace() + ")");
    }

    void group(AttributeSet attributes) {
        if (!attributes.isEmpty()) out.append(" #").append(slots.of(attributes));
    }

    void typed(Value value) {
        out.append(value.type()).append(' ');
        value(value);
    }

    void value(Value value) {
        int start = out.length();
        spell(value);
        writer.operand(start, value);
    }

    /** The name of a value, where it is defined. */
    void definition(Value value) {
        int start = out.length();
        spell(value);
        writer.defines(start, value instanceof Global ? null : value.type());
    }

    void spell(Value value) {
        if (value instanceof ConstantInt) out.append(value);
        else if (value instanceof ConstantFloat real) out.append(reals.computeIfAbsent(real, floats::format));
        else if (value instanceof Blank blank) out.append(blank.kind());
        else if (value instanceof ConstantString string) out.append('c').append(Spelling.string(string.bytes()));
        else if (value instanceof Aggregate aggregate) aggregate(aggregate);
        else if (value instanceof ConstantExpr expression) operation(expression);
        else if (value instanceof SymbolConstant symbol) symbol(symbol);
        else if (value instanceof Metadata.AsOperand operand) metadata(operand.metadata());
        else if (value instanceof InlineAsm asm) out.append(asm.text());
        else out.append(value instanceof Global ? '@' : '%').append(name(value));
    }

    /** Without its sigil. */
    String name(Value value) {
        if (value.name() != null) return Spelling.identifier(value.name());
        int slot = slots.of(value);
        return slot < 0 ? "<badref>" : Integer.toString(slot);
    }

    private void aggregate(Aggregate aggregate) {
        List<Value> members = aggregate.operands();
        if (aggregate.type() instanceof StructType struct) {
            String space = members.isEmpty() ? "" : " ";
            typed((struct.isPacked() ? "<{" : "{") + space, members, space + (struct.isPacked() ? "}>" : "}"));
        } else if (aggregate.type() instanceof ArrayType) {
            typed("[", members, "]");
        } else {
            typed(aggregate.isSplat() ? "splat (" : "<", members, aggregate.isSplat() ? ")" : ">");
        }
    }

    private void symbol(SymbolConstant symbol) {
        out.append(symbol.keyword());
        switch (symbol.keyword()) {
            case "blockaddress" -> list("(", symbol.operands(), this::value, ")");
            case "ptrauth" -> typed(" (", symbol.operands(), ")");
            default -> list(" ", symbol.operands(), this::value, "");
        }
    }

    /** The opcode, with its flags on either side. */
    void opcode(Operation operation) {
        List<Flag> flags = operation.flags().isEmpty() ? List.of() : List.copyOf(EnumSet.copyOf(operation.flags()));
        for (Flag flag : flags) {
            if (flag.isTailKind()) out.append(flag).append(' ');
        }
        out.append(operation.opcode());
        for (Flag flag : flags) {
            if (!flag.isTailKind()) word(flag);
        }
    }

    /** A pure operation, as an instruction or as a constant expression. */
    void operation(Operation operation) {
        boolean constant = operation instanceof ConstantExpr;
        Detail detail = operation.detail();
        opcode(operation);
        if (detail instanceof Condition) word(detail);
        if (detail instanceof Detail.Address address) word(address.inRange());
        out.append(constant ? " (" : " ");
        if (detail instanceof Detail.Address address)
            out.append(address.source()).append(", ");
        if (!constant && (operation.opcode().isBinary() || detail instanceof Condition)) {
            list(operation.operand(0).type() + " ", operation.operands(), this::value, "");
        } else {
            typed("", operation.operands(), "");
        }
        if (operation.opcode().isCast()) out.append(" to ").append(operation.type());
        if (detail instanceof Detail.Member member) out.append(", ").append(Spelling.list(member.path()));
        if (constant) out.append(')');
    }

    void attachments(String separator, List<Metadata.Attachment> attachments) {
        for (Metadata.Attachment attachment : attachments) {
            out.append(separator).append('!').append(attachment.kind()).append(' ');
            spell(attachment.node());
        }
    }

    void metadata(Metadata metadata) {
        int start = out.length();
        spell(metadata);
        if (metadata instanceof MetadataNode node && !node.isInline()) writer.operand(start, null);
    }

    private void spell(Metadata metadata) {
        if (metadata instanceof Metadata.Text text) out.append('!').append(Spelling.string(text.bytes()));
        else if (metadata instanceof Metadata.Verbatim verbatim) out.append(verbatim.text());
        else if (metadata instanceof Metadata.OfValue mention) typed(mention.value());
        else if (metadata instanceof MetadataNode node && !node.isInline())
            out.append('!').append(slots.of(node));
        else body((MetadataNode) metadata);
    }

    void body(MetadataNode node) {
        if (node.isDistinct()) out.append("distinct ");
        if (node.kind().isEmpty() || node.kind().equals(MetadataNode.BARE_LIST)) {
            list(node.kind().isEmpty() ? "!{" : "{", node.operands(), this::metadata, "}");
            return;
        }
        Iterator<String> labels = node.labels().iterator();
        list(
                "!" + node.kind() + "(",
                node.operands(),
                field -> {
                    if (labels.hasNext()) out.append(labels.next()).append(": ");
                    metadata(field);
                },
                ")");
    }
}
