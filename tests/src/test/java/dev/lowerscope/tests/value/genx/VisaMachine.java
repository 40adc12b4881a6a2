package dev.lowerscope.tests.value.genx;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.source.Words;
import dev.lowerscope.tests.value.genx.VisaRegisters.Cell;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Runs the arithmetic, the branches, the calls and the messages to memory of a vISA kernel, as the vISA specification defines them.
 * It fails on what the specification forbids or leaves open.
 */
final class VisaMachine {
    private static final Pattern INSTRUCTION = Pattern.compile(
            " +(?:\\((!?)(P\\d+)(\\.\\w+)?\\) )?([\\w.]+) \\((?:M(\\d)(?:_NM)?, )?(\\d+)\\) ?([^/]*)(?://.*)?");
    private static final Pattern LSC_DATA = Pattern.compile("(V\\d+):d(\\d+)(?:c32|x(\\d+)t)?");
    private static final Pattern LSC_ADDRESS = Pattern.compile("(?:flat|bti\\(0x(\\d)\\))\\[(V\\d+)]:a\\d+");
    private static final int MOST_STEPS = 1_000_000;
    private static final int OWORD = 16;
    private static final Pattern DATA =
            Pattern.compile("(?m)^// \\.\\w+ (\\S+) size=(\\d+) align=(\\d+)\n((?://  .*\n)*)");
    private static final Pattern DATA_ROW = Pattern.compile("\\+(\\d+): (?:&(\\S+)(?: \\+ (\\S+))?|(.*))");
    private static final int DATA_START = Buffers.BYTES + (32 << 10);
    private static final int LOCAL_START = DATA_START + (8 << 10);
    private static final long LOCAL = Buffers.address(0) + LOCAL_START;

    /** An instruction, whose guard and reduction may be null. {@code first} is the flag of its first lane. */
    private record Step(
            boolean inverted,
            String guard,
            String reduction,
            String name,
            int first,
            int lanes,
            boolean masked,
            List<String> operands) {}

    private final List<String> lines;
    private final VisaRegisters registers;
    private final Map<String, Long> predicates = new HashMap<>();
    private final Map<String, Integer> predicateSizes = new HashMap<>();
    private final Map<String, Integer> labels = new HashMap<>();
    private final Deque<Integer> returns = new ArrayDeque<>();
    /** The buffers, then the stacks, then the loader's variables, then local memory. */
    private final byte[] memory;

    private final List<String> units;
    private final int registerBytes;
    private final Map<String, Long> variables;
    /** The lanes that a goto has disabled, by the line that they wait for. */
    private final NavigableMap<Integer, Long> waiting = new TreeMap<>();

    private long executionMask = 0xFFFF_FFFFL;
    private long surface;
    private int next;
    private int lanes;

    private VisaMachine(
            List<String> units, int unit, int registerBytes, byte[] payload, byte[] memory, VisaRegisters caller) {
        this.units = units;
        this.registerBytes = registerBytes;
        this.lines = units.get(unit).lines().toList();
        this.registers = new VisaRegisters(lines, registerBytes, payload, caller);
        this.memory = memory;
        this.variables = place(units.get(units.size() - 1));
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            if (line.contains("v_type=P"))
                predicateSizes.put(
                        Words.split(line, " ").get(1), Integer.valueOf(line.substring(line.lastIndexOf('=') + 1)));
            else if (line.endsWith(":")) labels.put(line.substring(0, line.length() - 1), i);
        }
    }

    /** The registers of a kernel whose arguments are the buffers. They follow the header, the IDs and one more address. */
    static byte[] payload(int registerBytes) {
        byte[] payload = new byte[16 * registerBytes];
        for (int i = 0; i < Buffers.BUFFERS; i++)
            Buffers.view(payload).putLong(2 * registerBytes + 8 + 8 * i, Buffers.address(i));
        Buffers.view(payload).putLong(2 * registerBytes, Buffers.address(Buffers.BUFFERS));
        return payload;
    }

    /** Returns the memory as the kernel leaves it. The functions that it may call follow it in the text. */
    static byte[] run(String text, int registerBytes, byte[] payload, byte[] memory) {
        Matcher local = Pattern.compile("SLMSize=(\\d+)").matcher(text);
        byte[] all = Arrays.copyOf(memory, LOCAL_START + (local.find() ? 1024 * Integer.parseInt(local.group(1)) : 0));
        VisaMachine machine = new VisaMachine(
                List.of(text.split("(?=\\.global_function )", -1)), 0, registerBytes, payload, all, null);
        DATA.matcher(text).results().forEach(machine::fill);
        machine.run();
        return Arrays.copyOf(all, memory.length);
    }

    private void run() {
        Map<String, Step> parsed = new HashMap<>();
        for (int steps = 0; next >= 0 && steps < MOST_STEPS; steps++) {
            executionMask |= requireNonNullElse(waiting.remove(next), 0L);
            assertThat(waiting.headMap(next))
                    .as("lanes that control has passed")
                    .isEmpty();
            String line = lines.get(next++);
            try {
                if (line.matches(" +faddr .*"))
                    registers
                            .cells(Words.split(line, " ").get(2), 1)
                            .get(0)
                            .set(addressOf(Words.split(line, " ").get(1)));
                else if (line.startsWith(" ") && !line.matches(" +(lsc_)?fence.*"))
                    step(parsed.computeIfAbsent(line, VisaMachine::parse));
            } catch (RuntimeException failure) {
                throw new AssertionError(line + "\n" + failure + "\nin " + lines.get(0), failure);
            }
        }
        assertThat(next).as("%s ends", lines.get(0)).isNegative();
    }

    /** Each variable lies as badly as its alignment allows. */
    private static Map<String, Long> place(String text) {
        Map<String, Long> addresses = new HashMap<>();
        long end = Buffers.address(0) + DATA_START;
        for (MatchResult variable : DATA.matcher(text).results().toList()) {
            long start = (end | 63) + 1 + Long.parseLong(variable.group(3));
            addresses.put(variable.group(1), start);
            end = start + Long.parseLong(variable.group(2));
        }
        return addresses;
    }

    private void fill(MatchResult variable) {
        for (MatchResult row : DATA_ROW.matcher(variable.group(4)).results().toList()) {
            ByteBuffer at = Buffers.view(memory)
                    .position(Buffers.index(addressOf(variable.group(1))) + Integer.parseInt(row.group(1)));
            if (row.group(2) == null) at.put(HexFormat.ofDelimiter(" ").parseHex(row.group(4)));
            else at.putLong(addressOf(row.group(2)) + (row.group(3) == null ? 0 : Long.parseLong(row.group(3))));
        }
    }

    private long addressOf(String name) {
        return variables.containsKey(name) ? variables.get(name) : unit(name.replace("\"", ""));
    }

    private int unit(String name) {
        return IntStream.range(1, units.size())
                .filter(i -> units.get(i).startsWith(".global_function \"" + name + "\""))
                .findFirst()
                .orElseThrow();
    }

    private void callOnStack(int unit, List<String> operands) {
        assertThat(units.get(unit))
                .contains("ArgSize=" + operands.get(1) + "\n", "RetValSize=" + operands.get(2) + "\n")
                .doesNotContainPattern("(?<!jmp|ret) \\(M\\d,");
        registers.keep("%arg", Integer.parseInt(operands.get(1)));
        new VisaMachine(units, unit, registerBytes, new byte[0], memory, registers).run();
        registers.keep("%arg", 0);
        registers.keep("%retval", Integer.parseInt(operands.get(2)));
    }

    /** Of one lane. {@code first} and {@code second} are the operands in the order of the text. */
    private void atomic(String operation, long address, int bytes, String result, String first, String second) {
        ToLongFunction<ByteBuffer> read = data -> bytes == 8 ? data.getLong() : data.getInt();
        long old = read.applyAsLong(Buffers.view(memory).position(Buffers.index(address)));
        long x = read.applyAsLong(registers.raw(first));
        long now = switch (operation) {
            case "add", "iadd" -> old + x;
            case "sub", "isub" -> old - x;
            case "or" -> old | x;
            case "xor" -> old ^ x;
            case "xchg", "store" -> x;
            case "minsint", "smin" -> Math.min(old, x);
            case "maxsint", "smax" -> Math.max(old, x);
            case "min", "umin" -> Long.compareUnsigned(old, x) < 0 ? old : x;
            case "cmpxchg" -> old == read.applyAsLong(registers.raw(second)) ? x : old;
            case "icas" -> old == x ? read.applyAsLong(registers.raw(second)) : old;
            default -> throw new IllegalArgumentException("not an operation that is run here");
        };
        if (!result.startsWith("%null")) registers.raw(result).put(memory, Buffers.index(address), bytes);
        new Cell(memory, Buffers.index(address), bytes == 8 ? "q" : "d").set(now);
    }

    private static Step parse(String line) {
        Matcher parts = INSTRUCTION.matcher(line);
        if (!parts.matches()) throw new IllegalArgumentException("not an instruction");
        int lanes = Integer.parseInt(parts.group(6));
        int first = parts.group(5) == null ? 0 : 4 * (Integer.parseInt(parts.group(5)) - 1);
        if (Integer.bitCount(lanes) != 1 || first + lanes > 32 || first % lanes != 0)
            throw new IllegalArgumentException("illegal size");
        return new Step(
                "!".equals(parts.group(1)),
                parts.group(2),
                parts.group(3),
                parts.group(4),
                first,
                lanes,
                parts.group(5) != null && !line.contains("_NM,"),
                Words.split(parts.group(7), " "));
    }

    private void step(Step step) {
        String name = step.name;
        List<String> operands = step.operands;
        lanes = step.lanes;
        long enabled =
                step.guard == null ? -1 : flags(step.guard, step.reduction, step.first) ^ (step.inverted ? -1 : 0);
        long active = step.masked ? executionMask >> step.first : -1;
        if (name.startsWith("sel"))
            assertThat(~active & ((1L << lanes) - 1))
                    .as("lanes that a sel leaves out")
                    .isZero();
        else if (!name.equals("jmp")) enabled &= active;
        switch (name.contains(".") ? name.substring(0, name.indexOf('.')) : name) {
            case "goto" -> branch(labels.get(operands.get(0)), enabled);
            case "ret" -> next = returns.isEmpty() ? -1 : returns.pop();
            case "raw_sends_eot", "fret" -> next = -1;
            case "fcall" -> callOnStack(unit(operands.get(0)), operands);
            case "ifcall" -> callOnStack((int) scalar(operands.get(0)), operands);
            case "gather_scaled", "scatter_scaled" -> {
                assertThat(operands.get(0)).isEqualTo("%slm");
                int bytes = Integer.parseInt(name.substring(name.indexOf('.') + 1));
                ByteBuffer offsets = registers.raw(operands.get(2));
                ByteBuffer data = registers.raw(operands.get(3));
                for (int lane = 0, start = data.position(); lane < lanes; lane++)
                    move(
                            name,
                            LOCAL + scalar(operands.get(1)) + offsets.getInt(),
                            data.position(start + 4 * lane),
                            bytes);
            }
            case "svm_atomic" ->
                atomic(
                        Words.split(name, "\\.").get(1),
                        registers.raw(operands.get(0)).getLong(),
                        name.endsWith(".64") ? 8 : 4,
                        operands.get(1),
                        operands.get(2),
                        operands.get(3));
            case "dword_atomic" ->
                atomic(
                        Words.split(name, "\\.").get(1),
                        LOCAL + registers.raw(operands.get(1)).getInt(),
                        4,
                        operands.get(4),
                        operands.get(2),
                        operands.get(3));
            case "jmp" -> next = (enabled & 1) == 0 ? next : labels.get(operands.get(0));
            case "call" -> {
                returns.push(next);
                next = labels.get(operands.get(0));
            }
            case "movs" -> surface = Buffers.address((int) scalar(operands.get(1)) - 1);
            case "oword_ld", "oword_st" ->
                move(name, surface + OWORD * scalar(operands.get(1)), registers.raw(operands.get(2)), OWORD * lanes);
            case "svm_block_ld", "svm_block_st" ->
                move(name, scalar(operands.get(0)) & -OWORD, registers.raw(operands.get(1)), OWORD * lanes);
            case "svm_gather", "svm_scatter" -> scattered(name, operands, enabled);
            case "lsc_load", "lsc_store" -> cached(name, operands, enabled);
            case "addr_add" ->
                registers.point(
                        operands.get(0).replaceAll("\\(.*", ""),
                        operands.get(1).substring(1),
                        registers.cells(operands.get(2), lanes).stream()
                                .mapToLong(cell -> (short) cell.get())
                                .toArray());
            case "setp" -> predicates.put(operands.get(0), scalar(operands.get(1)));
            default -> {
                if (name.startsWith("lsc_atomic_")) cachedAtomic(name, operands);
                else compute(name, operands, enabled, step.first);
            }
        }
    }

    private void branch(int target, long taking) {
        long all = (1L << lanes) - 1;
        boolean back = target < next;
        long leaving = all & (back ? executionMask & ~taking : taking);
        if (leaving != 0) waiting.merge(back ? next : target, leaving, (some, more) -> some | more);
        executionMask &= ~leaving;
        if ((executionMask & all) == 0) next = waiting.firstKey();
        else if (back) next = target;
    }

    private long scalar(String operand) {
        return registers.cells(operand, 1).get(0).get();
    }

    private void move(String message, long address, ByteBuffer data, int bytes) {
        if (message.contains("_st") || message.contains("scatter")) data.get(memory, Buffers.index(address), bytes);
        else data.put(memory, Buffers.index(address), bytes);
    }

    /** A lane has at least four bytes of the data, and the low bits of its address are ignored. */
    private void scattered(String name, List<String> operands, long enabled) {
        List<String> parts = Words.split(name, "\\.");
        int bytes = Integer.parseInt(parts.get(1));
        if (!parts.get(2).equals("1")) throw new IllegalArgumentException("only one block is moved here");
        ByteBuffer addresses = registers.raw(operands.get(0));
        ByteBuffer data = registers.raw(operands.get(1));
        int start = data.position();
        for (int lane = 0; lane < lanes; lane++) {
            long address = addresses.getLong() & -bytes;
            if ((enabled >> lane & 1) != 0)
                move(name, address, data.position(start + lane * Math.max(4, bytes)), bytes);
        }
    }

    private void cachedAtomic(String name, List<String> operands) {
        ByteBuffer addresses = registers.raw(operands.get(1).replaceAll(".*\\[|].*", "") + ".0");
        atomic(
                name.replaceAll(".*_|\\..*", ""),
                name.contains(".slm") ? LOCAL + addresses.getInt() : addresses.getLong(),
                operands.get(0).endsWith("d64") ? 8 : 4,
                operands.get(0).replaceFirst(":.*", ".0"),
                operands.get(2) + ".0",
                operands.get(3) + ".0");
    }

    /** An LSC message moves one transposed vector, or one element for each lane. */
    private void cached(String name, List<String> operands, long enabled) {
        boolean loads = name.contains("load");
        Matcher data = LSC_DATA.matcher(operands.get(loads ? 0 : 1));
        Matcher place = LSC_ADDRESS.matcher(operands.get(loads ? 1 : 0));
        if (!data.matches() || !place.matches()) throw new IllegalArgumentException("not a message that is run here");
        ByteBuffer addresses = registers.raw(place.group(2) + ".0");
        int size = Integer.parseInt(data.group(2)) / 8;
        int bytes = size * (data.group(3) == null ? 1 : Integer.parseInt(data.group(3)));
        for (int lane = 0; lane < lanes; lane++) {
            long address = name.contains(".slm")
                    ? LOCAL + addresses.getInt()
                    : place.group(1) == null
                            ? addresses.getLong()
                            : Buffers.address(Integer.parseInt(place.group(1)) - 1) + addresses.getInt();
            if ((enabled >> lane & 1) == 0) continue;
            if (address % size != 0) throw new IllegalArgumentException("the address is not aligned");
            move(name, address, registers.raw(data.group(1) + ".0").position(lane * Math.max(4, size)), bytes);
        }
    }

    private long flags(String name, String reduction, int first) {
        long all = (1L << predicateSizes.get(name)) - 1;
        long bits = predicates.getOrDefault(name, 0x5A5A5A5AL) & all;
        return reduction == null ? bits >> first : (reduction.equals(".any") ? bits != 0 : bits == all) ? -1 : 0;
    }

    /** All lanes are read before any is written. */
    private void compute(String name, List<String> operands, long enabled, int first) {
        String target = operands.get(0);
        boolean carries = name.equals("addc") || name.equals("subb");
        List<Cell> targets = target.startsWith("P") ? null : registers.cells(target, lanes);
        VisaArithmetic unit = new VisaArithmetic(name, registers.floats(), targets == null ? null : targets.get(0));
        List<IntFunction<Number>> sources = operands.stream()
                .skip(carries ? 2 : 1)
                .map(source -> reader(unit, source, name.equals("mov") ? -1 : first))
                .toList();
        List<Runnable> writes = new ArrayList<>();
        for (int i = 0; i < lanes; i++) {
            int lane = i;
            boolean on = (enabled >> lane & 1) != 0;
            if (!on && !name.startsWith("sel")) continue;
            List<Number> in = sources.stream().map(source -> source.apply(lane)).toList();
            Number result = name.startsWith("sel") ? in.get(on ? 0 : 1) : unit.apply(in);
            if (targets == null)
                writes.add(() -> predicates.put(
                        target,
                        (flags(target, null, 0) & ~(1L << (first + lane)))
                                | (result.longValue() & 1) << (first + lane)));
            else writes.add(() -> targets.get(lane).set(unit.encode(result)));
            if (carries)
                writes.add(
                        () -> registers.cells(operands.get(1), lanes).get(lane).set(result.longValue() >> 32 & 1));
        }
        writes.forEach(Runnable::run);
    }

    /** A move reads all of a predicate as an integer, which a negative {@code first} stands for. */
    private IntFunction<Number> reader(VisaArithmetic unit, String source, int first) {
        if (source.startsWith("P")) {
            long bits = flags(source, null, 0);
            return lane -> BigInteger.valueOf(first < 0 ? bits : bits >> (first + lane) & 1);
        }
        List<Cell> cells = registers.cells(source, lanes);
        String modifier = source.startsWith("(") ? source.substring(1, source.indexOf(')')) : "";
        return lane -> unit.decode(cells.get(lane), modifier);
    }
}
