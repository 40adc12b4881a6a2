package dev.lowerscope.spirv.module;

import static java.util.Objects.checkIndex;
import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Origin;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Words;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Signature;
import dev.lowerscope.spirv.table.Spv;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One instruction. As an operand it stands for its result id, which it gets only when the module is written. */
public final class Op implements Operand {
    private static final int MOST_WORDS = 0xFFFF;

    private final Entry entry;
    private final @Nullable Op type;
    private Operand[] operands;
    private int operandCount;

    // Its origin in parts, which spares a large module a third of its objects. An emitter's origins have no parent.
    private final SourceText file;
    private final int start;
    private final int end;
    private final String pass;
    private final String rule;

    private int words;

    int id;

    /** What its {@code OpName} says. */
    @Nullable
    String name;

    public Op(Entry entry, @Nullable Op type, List<? extends Operand> operands, Origin origin) {
        this.entry = entry;
        this.type = type;
        this.file = origin.file();
        this.start = origin.start();
        this.end = origin.end();
        this.pass = origin.pass();
        this.rule = origin.rule();
        this.words = 1 + (type == null ? 0 : 1) + (hasResult() ? 1 : 0);
        this.operands = new Operand[operands.size()];
        for (int i = 0; i < operands.size(); i++) add(operands.get(i));
    }

    public Entry entry() {
        return entry;
    }

    public boolean is(Spv code) {
        return entry.is(code);
    }

    public boolean hasResult() {
        return entry.signature().defines() != Signature.Defines.NOTHING;
    }

    public boolean hasType() {
        return type != null;
    }

    public Op type() {
        return requireNonNull(type, entry.name());
    }

    /** For what many lines share, such as a type, that of the first to need it. */
    public Origin origin() {
        return new Origin(file, start, end, pass, rule, null);
    }

    /** A snapshot of those after the result. */
    public List<Operand> operands() {
        return List.of(Arrays.copyOf(operands, operandCount));
    }

    public int operandCount() {
        return operandCount;
    }

    Operand operand(int index) {
        return operands[checkIndex(index, operandCount)];
    }

    /** An operand that is an id. */
    public Op op(int index) {
        return (Op) operand(index);
    }

    /** An operand that is a literal or an enumerant. */
    public long number(int index) {
        return operand(index) instanceof Named named ? named.number() : ((Literal) operand(index)).bits();
    }

    /** The name of an operand that is an enumerant. */
    public String enumerant(int index) {
        return ((Named) operand(index)).entries().get(0).name();
    }

    /** An operand that is a string. */
    public String text(int index) {
        return ((Text) operand(index)).bytes();
    }

    public boolean isVariable() {
        return is(Spv.OpVariable) || is(Spv.OpUntypedVariableKHR);
    }

    /** The type that a typed pointer points to, or that any variable holds. */
    public Op pointee() {
        return is(Spv.OpUntypedVariableKHR) ? op(1) : type().op(1);
    }

    /** That of a variable. */
    public @Nullable Op initializer() {
        int index = is(Spv.OpVariable) ? 1 : 2;
        return operandCount > index ? op(index) : null;
    }

    /** The storage class of a pointer. */
    public String storage() {
        return type().enumerant(0);
    }

    /** For a vector type that of its components; any other type itself. */
    public Op scalar() {
        return is(Spv.OpTypeVector) ? op(0) : this;
    }

    public void add(Operand operand) {
        requireRoom(operand.words());
        words += operand.words();
        if (operandCount == operands.length) operands = Arrays.copyOf(operands, 2 * operandCount + 2);
        operands[operandCount++] = operand;
    }

    public void requireRoom(int moreWords) {
        requireFit(entry.name(), words + moreWords);
    }

    public static void requireFit(String instruction, long words) {
        if (words > MOST_WORDS)
            throw new Rejection(
                    Kind.LIMIT, instruction + " would be longer than SPIR-V's " + Words.count(MOST_WORDS, "word"));
    }

    int wordCount() {
        return words;
    }
}
