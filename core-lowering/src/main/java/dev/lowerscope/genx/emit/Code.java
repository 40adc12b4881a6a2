package dev.lowerscope.genx.emit;

import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.genx.visa.DataType;
import dev.lowerscope.genx.visa.Operand;
import dev.lowerscope.genx.visa.Operand.Destination;
import dev.lowerscope.genx.visa.Operand.ExecutionSize;
import dev.lowerscope.genx.visa.Operand.Strides;
import dev.lowerscope.genx.visa.Operand.Variable;
import dev.lowerscope.genx.visa.VisaInstruction;
import dev.lowerscope.genx.visa.VisaInstruction.Predication;
import dev.lowerscope.genx.visa.VisaInstruction.Reduction;
import dev.lowerscope.genx.visa.VisaKernel;
import dev.lowerscope.genx.visa.VisaOpcode;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The instructions of one kernel, and the moves that any of them may need. */
final class Code {
    private static final Set<VisaOpcode> BRANCHES =
            Set.of(VisaOpcode.JMP, VisaOpcode.GOTO, VisaOpcode.RET, VisaOpcode.FRET);

    /** Stands for the execution mask, which an instruction obeys by having neither a predicate nor {@code _NM}. */
    static final Predication ENABLED_LANES = new Predication(Variable.NULL, Reduction.NONE, false);

    /** The lanes of a stack call, which are also the most that fused units run in one. */
    static final int CALL_LANES = 16;

    private final Symbols symbols;
    private final DataSection data;
    private final boolean unmasked;
    private final Set<String> callees = new LinkedHashSet<>();

    private final List<VisaKernel.Block> blocks = new ArrayList<>();
    private List<VisaInstruction> current = new ArrayList<>();
    private final Variables variables;
    private final int registerBytes;
    private Origin origin = Origin.NONE;
    private int instructions;
    private boolean divergent;

    /** In a stack call only some lanes are enabled, so its code must be {@code unmasked}. */
    Code(Variables variables, int registerBytes, Symbols symbols, DataSection data, boolean unmasked) {
        this.data = data;
        this.symbols = symbols;
        this.unmasked = unmasked;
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

    void startBlock(Operand.Label label) {
        current = new ArrayList<>();
        blocks.add(new VisaKernel.Block(label, Collections.unmodifiableList(current), origin));
    }

    /** Says whether a goto may have disabled lanes in what follows. */
    void diverge(boolean lanesWait) {
        divergent = lanesWait;
    }

    void add(VisaInstruction instruction) {
        if (ENABLED_LANES.equals(instruction.predication())) current.add(instruction.unpredicated());
        else if ((unmasked || divergent) && !BRANCHES.contains(instruction.opcode()))
            current.add(instruction.unmasked());
        else current.add(instruction);
        instructions++;
    }

    void add(VisaOpcode opcode, ExecutionSize size, Operand... operands) {
        add(null, opcode, List.of(), size, List.of(operands), "");
    }

    void add(
            @Nullable Predication predication,
            VisaOpcode opcode,
            List<Operand.Encoded> suffixes,
            @Nullable ExecutionSize size,
            List<Operand> operands,
            String remark) {
        add(new VisaInstruction(predication, opcode, suffixes, size, List.copyOf(operands), "", remark, origin));
    }

    /** Sets one flag by comparing two scalars. */
    void compare(Condition condition, Variable flag, Operand left, Operand right) {
        List<Operand> operands = List.of(new Destination(flag), left, right);
        add(null, VisaOpcode.CMP, List.of(relation(condition)), ExecutionSize.ONE, operands, "");
    }

    /** A comparison that always holds sets the flags of the enabled lanes. */
    void readExecutionMask(Variable flags) {
        setFlags(flags, DataType.UD.immediate(0));
        List<Operand> operands = List.of(new Destination(flags), DataType.UW.immediate(0), DataType.UW.immediate(0));
        add(
                ENABLED_LANES,
                VisaOpcode.CMP,
                List.of(relation(Condition.EQ)),
                ExecutionSize.of(flags.elements()),
                operands,
                "the execution mask");
    }

    /** The suffix of {@code cmp}. Whether the comparison is signed follows from the types of its operands. */
    static Operand.Encoded relation(Condition condition) {
        String name = condition.toString();
        return new Operand.Encoded(0, name.substring(name.length() - 2));
    }

    int instructions() {
        return instructions;
    }

    /** Makes a function of the blocks since the last one. */
    VisaKernel.Function endFunction() {
        dropIdleGotos();
        VisaKernel.Function function = new VisaKernel.Function(List.copyOf(blocks));
        blocks.clear();
        return function;
    }

    /** A goto that skips no instruction can crash the finalizer. */
    private void dropIdleGotos() {
        Set<Operand> next = new HashSet<>();
        for (int i = blocks.size() - 1; i >= 0; i--) {
            VisaKernel.Block block = blocks.get(i);
            List<VisaInstruction> body = block.instructions();
            VisaInstruction last = body.isEmpty() ? null : body.get(body.size() - 1);
            if (last != null
                    && last.opcode().equals(VisaOpcode.GOTO)
                    && next.contains(last.operands().get(0))) {
                body = body.subList(0, body.size() - 1);
                blocks.set(i, new VisaKernel.Block(block.label(), body, block.origin()));
                instructions--;
            }
            if (!body.isEmpty()) next.clear();
            next.add(block.label());
        }
    }

    Variable temporary(Type type) {
        return variables.add(type, origin);
    }

    Operand scalar(Variable variable, DataType type) {
        return variables.region(variable, type, 0, Strides.every(0));
    }

    Operand destination(Variable variable, DataType type, int offset) {
        return new Destination(variables.region(variable, type, offset, Strides.every(1)));
    }

    void copy(Variable to, Variable from) {
        if (to.equals(from)) return;
        if (to.type() == DataType.BOOL)
            add(VisaOpcode.OR, ExecutionSize.of(to.elements()), new Destination(to), from, from);
        else copy(to, from, 0);
    }

    /** Copies the part of a variable that starts at a byte. */
    void copy(Variable to, Variable from, int start) {
        fill(to, (at, lanes) -> variables.region(from, to.type(), start + at, Strides.every(lanes == 1 ? 0 : 1)));
    }

    /** Moves a run of bytes, in the widest elements that its place allows. */
    void copyBytes(Variable to, int toStart, Variable from, int fromStart, int bytes) {
        int unit =
                Integer.lowestOneBit(toStart | fromStart | bytes | to.type().bytes | from.type().bytes | Integer.BYTES);
        DataType type = DataType.of(new IntType(Byte.SIZE * unit));
        for (int done = 0, lanes; done < bytes; done += lanes * unit) {
            int room =
                    2 * registerBytes - Math.max((toStart + done) % registerBytes, (fromStart + done) % registerBytes);
            lanes = Integer.highestOneBit(Math.min(Math.min(room, bytes - done) / unit, CALL_LANES));
            add(
                    VisaOpcode.MOV,
                    ExecutionSize.of(lanes),
                    destination(to, type, toStart + done),
                    variables.region(from, type, fromStart + done, Strides.every(lanes == 1 ? 0 : 1)));
        }
    }

    Variable predefined(String name, int bytes) {
        return variables.predefined(name, bytes);
    }

    /** An integer of 32 bits whose lowest are the flags. */
    Variable bitsOf(Variable flags) {
        Variable bits = temporary(IntType.I32);
        readFlags(destination(bits, DataType.UD, 0), flags);
        return bits;
    }

    void readFlags(Operand integer, Variable flags) {
        add(VisaOpcode.MOV, ExecutionSize.noMask(1), integer, flags);
    }

    /** For {@code fcall}, which must have it declared. */
    Operand callee(Function function) {
        callees.add(symbols.nameOf(function));
        return new Operand.Callee(symbols.nameOf(function), false);
    }

    List<String> callees() {
        return List.copyOf(callees);
    }

    /** Moves into all of the variable, in legal pieces, the source for a byte offset and a number of lanes. */
    private void fill(Variable to, BiFunction<Integer, Integer, Operand> source) {
        int most = Math.min(Platform.MOST_LANES, 2 * registerBytes / to.type().bytes);
        for (int start = 0, lanes; start < to.elements(); start += lanes) {
            lanes = Integer.highestOneBit(Math.min(to.elements() - start, most));
            move(to, start, lanes, source.apply(start * to.type().bytes, lanes));
        }
    }

    /** Moves into the elements from {@code start} on. */
    void move(Variable to, int start, int lanes, Operand source) {
        add(VisaOpcode.MOV, ExecutionSize.of(lanes), destination(to, to.type(), start * to.type().bytes), source);
    }

    /** Gives the variable a constant of its own type. */
    void load(Variable to, Value constant) {
        if (Blank.isUndefined(constant)) return;
        if (constant instanceof Global global)
            add(
                    null,
                    VisaOpcode.FADDR,
                    List.of(),
                    null,
                    List.of(data.addressOf(global), destination(to, DataType.UQ, 0)),
                    "");
        else if (!Constants.isPlain(constant))
            throw Rejection.unsupported("cannot load a constant of type " + constant.type());
        else if (to.type() == DataType.BOOL) setFlags(to, DataType.UD.immediate(Constants.mask(constant)));
        else loadLanes(to, constant);
    }

    /** The commonest lane goes everywhere; then eight small integers take one move, and any other lane its own. */
    private void loadLanes(Variable to, Value constant) {
        DataType type = to.type();
        long[] bits = IntStream.range(0, to.elements())
                .mapToLong(lane -> Constants.bits(constant, lane))
                .toArray();
        Map<Long, Integer> counts = new LinkedHashMap<>();
        Arrays.stream(bits).forEach(lane -> counts.merge(lane, 1, Integer::sum));
        Map.Entry<Long, Integer> commonest = Collections.max(counts.entrySet(), Map.Entry.comparingByValue());
        boolean filled = commonest.getValue() > 1;
        if (filled) fill(to, (offset, lanes) -> type.immediate(commonest.getKey()));
        LongPredicate missing = lane -> !filled || lane != commonest.getKey();
        for (int start = 0; start < bits.length; start += 8) {
            long[] eight = Arrays.copyOfRange(bits, start, Math.min(start + 8, bits.length));
            if (type == DataType.D
                    && eight.length == 8
                    && Arrays.stream(eight).filter(missing).count() > 1
                    && Arrays.stream(eight).allMatch(lane -> lane >= -8 && lane < 8)) {
                long nibbles = IntStream.range(0, 8)
                        .mapToLong(i -> (eight[i] & 15) << (4 * i))
                        .sum();
                move(to, start, 8, DataType.V.immediate(nibbles));
                continue;
            }
            for (int i = 0; i < eight.length; i++) {
                if (missing.test(eight[i])) move(to, start + i, 1, type.immediate(eight[i]));
            }
        }
    }

    void setFlags(Variable to, Operand bits) {
        add(VisaOpcode.SETP, ExecutionSize.noMask(to.elements()), new Destination(to), bits);
    }

    /** A name as vISA's identifiers allow it. */
    static String symbol(Global global) {
        String word = global.label().replaceAll("\\W", "_");
        return word.isEmpty() || Character.isDigit(word.charAt(0)) ? "_" + word : word;
    }
}
