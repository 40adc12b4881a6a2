package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.syntax.Listing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/** The instructions of one kernel, and the moves that any of them may need. */
final class Code {
    private static final int COMMENT_COLUMN = 76;
    private static final int LOCAL_MEMORY = 3;

    private record Line(String text, Origin origin) {}

    private final List<Line> lines = new ArrayList<>();
    private final Variables variables;
    private final int registerBytes;
    private Origin origin = Origin.NONE;
    private int instructions;

    Code(Variables variables, int registerBytes) {
        this.variables = variables;
        this.registerBytes = registerBytes;
    }

    /** Sets the origin of what follows. */
    void from(Origin newOrigin) {
        origin = newOrigin;
    }

    Origin origin() {
        return origin;
    }

    void directive(String text) {
        lines.add(new Line(text, origin));
    }

    void add(String instruction) {
        add(instruction, "");
    }

    void add(String instruction, String comment) {
        String text = "    " + instruction;
        directive(comment.isEmpty() ? text : Words.pad(text, -COMMENT_COLUMN) + " // " + comment);
        instructions++;
    }

    int instructions() {
        return instructions;
    }

    void write(Listing.Writer out) {
        lines.forEach(line -> out.line(line.text, line.origin));
    }

    /** The execution size, and the group of four flags that the first lane takes its own from. */
    static String size(int lanes, int firstFlag) {
        return "(M" + (firstFlag / 4 + 1) + ", " + lanes + ")";
    }

    static String size(int lanes) {
        return size(lanes, 0);
    }

    Variable temporary(Type type) {
        return variables.add(type, origin);
    }

    String scalar(Variable variable, DataType type) {
        return variables.element(variable, type, 0) + "<0;1,0>";
    }

    String destination(Variable variable, DataType type, int offset) {
        return variables.element(variable, type, offset) + "<1>";
    }

    void copy(Variable to, Variable from) {
        if (to == from) return;
        if (to.isPredicate()) {
            add("or " + size(to.flags()) + " " + to.name + " " + from.name + " " + from.name);
            return;
        }
        copy(to, from, 0);
    }

    /** Copies the part of a variable that starts at a byte. */
    void copy(Variable to, Variable from, int start) {
        DataType type = DataType.of(to.type);
        fill(
                to,
                (offset, lanes) ->
                        variables.element(from, type, start + offset) + (lanes == 1 ? "<0;1,0>" : "<1;1,0>"));
    }

    /** Moves into all of the variable, in legal pieces, the source for a byte offset and a number of lanes. */
    private void fill(Variable to, BiFunction<Integer, Integer, String> source) {
        DataType type = DataType.of(to.type);
        int most = Math.min(Platform.MOST_LANES, 2 * registerBytes / type.bytes);
        for (int start = 0, lanes; start < to.type.lanes(); start += lanes) {
            lanes = Integer.highestOneBit(Math.min(to.type.lanes() - start, most));
            move(to, start, lanes, source.apply(start * type.bytes, lanes));
        }
    }

    private void move(Variable to, int start, int lanes, String source) {
        DataType type = DataType.of(to.type);
        add("mov " + size(lanes) + " " + destination(to, type, start * type.bytes) + " " + source);
    }

    /** Gives the variable a constant of its own type. */
    void load(Variable to, Value constant) {
        if (Blank.isUndefined(constant)) return;
        if (constant instanceof Global global) add("faddr " + linked(global) + " " + destination(to, DataType.UQ, 0));
        else if (!Constants.isPlain(constant))
            throw new Rejection(Kind.UNSUPPORTED, "cannot load a constant of type " + constant.type());
        else if (to.isPredicate()) setFlags(to, DataType.UD.immediate(Constants.mask(constant)));
        else loadLanes(to, constant);
    }

    /** The commonest lane goes everywhere; then eight small integers take one move, and any other lane its own. */
    private void loadLanes(Variable to, Value constant) {
        DataType type = DataType.of(to.type);
        long[] bits = IntStream.range(0, to.type.lanes())
                .mapToLong(lane -> Constants.bits(constant, lane))
                .toArray();
        Map<Long, Integer> counts = new LinkedHashMap<>();
        Arrays.stream(bits).forEach(lane -> counts.merge(lane, 1, Integer::sum));
        Map.Entry<Long, Integer> commonest = Collections.max(counts.entrySet(), Map.Entry.comparingByValue());
        boolean filled = commonest.getValue() > 1;
        if (filled) fill(to, (offset, lanes) -> type.immediate(commonest.getKey()));
        LongPredicate missing = lane -> !filled || lane != commonest.getKey();
        boolean packable = !Elements.isFloat(to.type) && type.bytes == 4;
        for (int start = 0; start < bits.length; start += 8) {
            long[] eight = Arrays.copyOfRange(bits, start, Math.min(start + 8, bits.length));
            if (packable
                    && eight.length == 8
                    && Arrays.stream(eight).filter(missing).count() > 1
                    && Arrays.stream(eight).allMatch(lane -> lane >= -8 && lane < 8)) {
                long nibbles = IntStream.range(0, 8)
                        .mapToLong(i -> (eight[i] & 15) << (4 * i))
                        .sum();
                move(to, start, 8, "0x" + Long.toHexString(nibbles) + ":v");
                continue;
            }
            for (int i = 0; i < eight.length; i++) {
                if (missing.test(eight[i])) move(to, start + i, 1, type.immediate(eight[i]));
            }
        }
    }

    void setFlags(Variable to, String bits) {
        add("setp (M1_NM, " + to.flags() + ") " + to.name + " " + bits);
    }

    /** The name under which the loader finds the address. It knows the variables in global memory, and no subroutine. */
    private static String linked(Global global) {
        String hint = !(global instanceof GlobalVariable variable) || global.addressSpace() == LOCAL_MEMORY
                ? "only a variable in global memory has one"
                : !variable.isDeclaration() && !Blank.isUndefined(requireNonNull(variable.initializer()))
                        ? "vISA has no place for its initial value; pass a buffer, or keep a constant small and load from it directly"
                        : symbol(global).equals(global.label()) ? null : "vISA cannot spell its name";
        if (hint != null) throw new Rejection(Kind.UNSUPPORTED, "cannot take the address of " + global.label(), hint);
        return symbol(global);
    }

    /** A name as vISA's identifiers allow it. */
    static String symbol(Global global) {
        String word = global.label().replaceAll("\\W", "_");
        return word.isEmpty() || Character.isDigit(word.charAt(0)) ? "_" + word : word;
    }
}
