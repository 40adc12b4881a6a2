package dev.lowerscope.syntax;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.syntax.Statement.Operand;
import dev.lowerscope.syntax.Statement.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statements of a text, in order. The window keeps millions, so they are held as offsets into the text, and a {@link
 * Statement} is made when it is asked for.
 */
public final class Statements {
    /** What many statements have in common. */
    private record Head(Role role, String opcode, String callee) {}

    private final String text;
    private final Ranges<Head> statements;
    private final Ranges<Object> defined;
    private final Ranges<Object> operands;

    private Statements(String text, Builder builder) {
        this.text = text;
        this.statements = builder.statements.trimmed();
        this.defined = builder.defined.trimmed();
        this.operands = builder.operands.trimmed();
    }

    /** Those with a wanted role that reach into a range of offsets. */
    public Stream<Statement> within(int from, int to, Predicate<Role> wanted) {
        return within(from, to, wanted, Map.of());
    }

    /** The same, where some opcodes stand for roles. */
    public Stream<Statement> within(int from, int to, Predicate<Role> wanted, Map<String, Role> structure) {
        return IntStream.range(statements.firstReaching(from), statements.firstFrom(to))
                .filter(index -> {
                    Head head = statements.meanings.get(index);
                    return wanted.test(structure.getOrDefault(head.opcode(), head.role()));
                })
                .mapToObj(this::get);
    }

    /** The definitions of a name in a range of offsets. */
    public Stream<Operand> definitions(String name, int from, int to) {
        return IntStream.range(defined.firstFrom(from), defined.firstFrom(to))
                .mapToObj(index -> operand(defined, index))
                .filter(operand -> operand.text().equals(name));
    }

    private Statement get(int index) {
        Head head = statements.meanings.get(index);
        int start = statements.start(index);
        int end = statements.end(index);
        List<Statement.Operand> results = operands(defined, start, end);
        return new Statement(
                head.role(), head.opcode(), head.callee(), results, operands(operands, start, end), start, end);
    }

    private List<Operand> operands(Ranges<Object> all, int from, int to) {
        List<Operand> found = new ArrayList<>();
        for (int index = all.firstFrom(from); index < all.size() && all.start(index) < to; index++)
            found.add(operand(all, index));
        return found;
    }

    /** Its meaning is its type, its constant, or the whole operand if the text does not spell that. */
    private Operand operand(Ranges<Object> all, int index) {
        Object meaning = all.meanings.get(index);
        if (meaning instanceof Operand whole) return whole;
        int start = all.start(index);
        String written = text.substring(start, all.end(index));
        return meaning instanceof Constant constant
                ? new Operand(written, constant.type(), constant, start)
                : new Operand(written, (Type) meaning, null, start);
    }

    /** Takes the parts of a text from front to back. A name or an operand belongs to the statement that it stands in. */
    public static final class Builder {
        private final Map<Head, Head> heads = new HashMap<>();
        private final Ranges<Head> statements = new Ranges<>();
        private final Ranges<Object> defined = new Ranges<>();
        private final Ranges<Object> operands = new Ranges<>();

        public void statement(int start, int end, Role role, String opcode, String callee) {
            statements.add(start, end, heads.computeIfAbsent(new Head(role, opcode, callee), head -> head));
        }

        public void defines(int start, int end, @Nullable Type type) {
            defined.add(start, end, type);
        }

        /** For a name that is spelled otherwise where it is defined, as a label is, or not at all. */
        public void defines(int offset, String name, @Nullable Type type) {
            defined.add(offset, offset, new Operand(name, type, null, offset));
        }

        /** It takes the place of the operands within it, such as the lanes of a vector. */
        public void operand(int start, int end, @Nullable Value value) {
            while (operands.size() > 0 && operands.start(operands.size() - 1) >= start)
                operands.meanings.remove(operands.size() - 1);
            Constant constant = value == null ? null : detached(value);
            operands.add(start, end, constant != null || value == null ? constant : value.type());
        }

        /** An aggregate is copied, since its list of uses would keep the whole module alive. */
        private static @Nullable Constant detached(Value value) {
            if (!(value instanceof Constant constant) || value instanceof Global || value.type() instanceof ArrayType)
                return null;
            if (!(value instanceof Aggregate aggregate)) return constant.operandCount() == 0 ? constant : null;
            List<Constant> members =
                    aggregate.operands().stream().map(Builder::detached).toList();
            if (members.contains(null)) return null;
            return aggregate.isSplat()
                    ? Aggregate.splat((VectorType) value.type(), members.get(0))
                    : new Aggregate(value.type(), members);
        }

        public Statements build(String text) {
            return new Statements(text, this);
        }
    }

    /** Ranges of the text, in order, each with its meaning. */
    private static final class Ranges<T> {
        final ArrayList<T> meanings = new ArrayList<>();
        private int[] bounds = new int[16];

        void add(int start, int end, @Nullable T meaning) {
            if (2 * size() == bounds.length) bounds = Arrays.copyOf(bounds, 2 * bounds.length);
            bounds[2 * size()] = start;
            bounds[2 * size() + 1] = end;
            meanings.add(meaning);
        }

        Ranges<T> trimmed() {
            meanings.trimToSize();
            bounds = Arrays.copyOf(bounds, 2 * size());
            return this;
        }

        int size() {
            return meanings.size();
        }

        int start(int index) {
            return bounds[2 * index];
        }

        int end(int index) {
            return bounds[2 * index + 1];
        }

        /** The index of the first that starts at or after an offset. */
        int firstFrom(int offset) {
            int low = 0;
            for (int high = size(); low < high; ) {
                int middle = (low + high) >>> 1;
                if (start(middle) < offset) low = middle + 1;
                else high = middle;
            }
            return low;
        }

        int firstReaching(int offset) {
            int index = firstFrom(offset);
            return index > 0 && end(index - 1) > offset ? index - 1 : index;
        }
    }
}
