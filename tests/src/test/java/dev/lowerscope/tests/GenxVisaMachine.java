package dev.lowerscope.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.ir.FloatType;
import dev.lowerscope.source.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Runs the arithmetic, the branches and the oword messages of a vISA kernel, as the vISA specification defines them. It
 * fails on an operand that leaves its variable or, if direct, spans more than two registers.
 */
@SuppressWarnings("ArrayRecordComponent") // The arrays are shared storage, and are never compared.
final class GenxVisaMachine {
    private static final Pattern DECLARATION =
            Pattern.compile("\\.decl (\\w+) v_type=G type=(\\w+) num_elts=(\\d+) (?:alias=<(\\w+))?.*");
    private static final Pattern INSTRUCTION = Pattern.compile(
            " +(?:\\((!?)(P\\d+)(\\.\\w+)?\\) )?([\\w.]+) \\((?:M(\\d)(?:_NM)?, )?(\\d+)\\) ?(.*?) *(?://.*)?");
    private static final Pattern OPERAND = Pattern.compile(
            "(\\([-~a-z]+\\))?(?:(V\\d+)\\((\\d+),(\\d+)\\)|r\\[(A\\d+\\(\\d+)\\),(-?\\d+)])<(?:(\\d+);)?(?:(\\d+),)?(\\d+)>(?::(\\w+))?");
    private static final int MOST_STEPS = 1_000_000;

    private record Variable(byte[] bytes, String type) {}

    private record Address(byte[] bytes, long[] offsets) {}

    /** One lane of an operand. */
    private record Cell(byte[] bytes, int offset, String type) {}

    private final int registerBytes;
    private final List<String> lines;
    private final Map<String, Variable> variables = new HashMap<>();
    private final Map<String, Address> addresses = new HashMap<>();
    private final Map<String, Long> predicates = new HashMap<>();
    private final Map<String, Integer> predicateSizes = new HashMap<>();
    private final Map<String, Integer> labels = new HashMap<>();
    private final Deque<Integer> returns = new ArrayDeque<>();
    private final byte[][] surfaces;
    private int surface;
    private int next;
    private int lanes;

    private GenxVisaMachine(String kernel, int registerBytes, byte[] input, byte[] output) {
        this.registerBytes = registerBytes;
        this.lines = kernel.lines().toList();
        this.surfaces = new byte[][] {{}, input, output};
        for (int i = 0; i < lines.size(); i++) declare(lines.get(i), i);
    }

    /** The kernel's first surface is {@code input}, and its second is {@code output}. */
    static void run(String kernel, int registerBytes, byte[] input, byte[] output) {
        GenxVisaMachine machine = new GenxVisaMachine(kernel, registerBytes, input, output);
        for (int steps = 0; machine.next >= 0; steps++) {
            assertThat(steps).isLessThan(MOST_STEPS);
            String line = machine.lines.get(machine.next++);
            try {
                if (line.startsWith(" ")) machine.step(line);
            } catch (RuntimeException failure) {
                throw new AssertionError(line, failure);
            }
        }
    }

    private void declare(String line, int number) {
        Matcher general = DECLARATION.matcher(line);
        if (general.matches()) {
            byte[] fresh = new byte[size(general.group(2)) * Integer.parseInt(general.group(3))];
            Arrays.fill(fresh, (byte) 0xA5);
            variables.put(
                    general.group(1),
                    new Variable(
                            general.group(4) == null ? fresh : variables.get(general.group(4)).bytes,
                            general.group(2)));
        } else if (line.contains("v_type=P")) {
            predicateSizes.put(
                    Words.split(line, " ").get(1), Integer.valueOf(line.substring(line.lastIndexOf('=') + 1)));
        } else if (line.endsWith(":")) labels.put(line.substring(0, line.length() - 1), number);
    }

    private void step(String line) {
        Matcher parts = INSTRUCTION.matcher(line);
        if (!parts.matches()) throw new IllegalArgumentException("not an instruction");
        String name = parts.group(4);
        lanes = Integer.parseInt(parts.group(6));
        int first = parts.group(5) == null ? 0 : 4 * (Integer.parseInt(parts.group(5)) - 1);
        if (Integer.bitCount(lanes) != 1 || first + lanes > 32 || first % lanes != 0)
            throw new IllegalArgumentException("illegal size");
        List<String> operands = Words.split(parts.group(7), " ");
        long enabled = parts.group(2) == null
                ? -1
                : flags(parts.group(2), parts.group(3), first) ^ (parts.group(1).isEmpty() ? 0 : -1);
        switch (name) {
            case "ret" -> next = returns.isEmpty() ? -1 : returns.pop();
            case "jmp" -> next = (enabled & 1) == 0 ? next : labels.get(operands.get(0));
            case "call" -> {
                returns.push(next);
                next = labels.get(operands.get(0));
            }
            case "movs" -> surface = read(operands.get(1), 0).intValue();
            case "oword_ld" ->
                System.arraycopy(
                        surfaces[surface],
                        16 * read(operands.get(1), 0).intValue(),
                        raw(operands.get(2)),
                        rawOffset(operands.get(2)),
                        16 * lanes);
            case "oword_st" ->
                System.arraycopy(
                        raw(operands.get(2)),
                        rawOffset(operands.get(2)),
                        surfaces[surface],
                        16 * read(operands.get(1), 0).intValue(),
                        16 * lanes);
            case "addr_add" ->
                addresses.put(
                        operands.get(0).replaceAll("\\(.*", ""),
                        new Address(
                                variables.get(operands.get(1).substring(1)).bytes,
                                IntStream.range(0, lanes)
                                        .mapToLong(lane ->
                                                read(operands.get(2), lane).shortValue())
                                        .toArray()));
            case "setp" ->
                predicates.put(operands.get(0), read(operands.get(1), 0).longValue());
            default -> compute(name, operands, enabled, first);
        }
    }

    private byte[] raw(String operand) {
        return variables.get(operand.substring(0, operand.indexOf('.'))).bytes;
    }

    private int rawOffset(String operand) {
        int offset = Integer.parseInt(operand.substring(operand.indexOf('.') + 1));
        if (offset % registerBytes != 0) throw new IllegalArgumentException("a raw operand must start at a register");
        return offset;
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
        List<String> sources = operands.subList(carries ? 2 : 1, operands.size());
        List<Runnable> writes = new ArrayList<>();
        for (int i = 0; i < lanes; i++) {
            int lane = i;
            boolean on = (enabled >> lane & 1) != 0;
            if (!on && !name.startsWith("sel")) continue;
            List<Number> in = sources.stream()
                    .map(source -> source.startsWith("P")
                            ? BigInteger.valueOf(
                                    name.equals("mov")
                                            ? flags(source, null, 0)
                                            : flags(source, null, first) >> lane & 1)
                            : read(source, lane))
                    .toList();
            Cell cell = target.startsWith("P") ? null : cell(target, lane);
            Number result = name.startsWith("sel")
                    ? in.get(on ? 0 : 1)
                    : GenxVisaArithmetic.apply(name.replace(".sat", ""), in, cell == null ? 32 : 8 * size(cell.type));
            if (cell == null)
                writes.add(() -> predicates.put(
                        target,
                        (flags(target, null, 0) & ~(1L << (first + lane)))
                                | (result.longValue() & 1) << (first + lane)));
            else writes.add(() -> write(cell, result, name.endsWith(".sat")));
            if (carries)
                writes.add(() ->
                        write(cell(operands.get(1), lane), BigInteger.valueOf(result.longValue() >> 32 & 1), false));
        }
        writes.forEach(Runnable::run);
    }

    private Cell cell(String operand, int lane) {
        Matcher parts = OPERAND.matcher(operand);
        if (!parts.matches()) throw new IllegalArgumentException("not an operand: " + operand);
        int width = parts.group(8) == null ? lanes : Integer.parseInt(parts.group(8));
        int rowStep = parts.group(7) == null ? 0 : Integer.parseInt(parts.group(7));
        IntUnaryOperator distance = at -> at / width * rowStep + at % width * Integer.parseInt(parts.group(9));
        if (parts.group(2) == null) {
            List<String> place = Words.split(parts.group(5), "\\(");
            Address address = addresses.get(place.get(0));
            int row = parts.group(7) == null && parts.group(8) != null ? lane / width : 0;
            long start = address.offsets[Integer.parseInt(place.get(1)) + row] + Integer.parseInt(parts.group(6));
            return new Cell(
                    address.bytes, (int) start + distance.applyAsInt(lane) * size(parts.group(10)), parts.group(10));
        }
        Variable variable = variables.get(parts.group(2));
        int size = size(variable.type);
        int within = Integer.parseInt(parts.group(4)) * size;
        if (within + (distance.applyAsInt(lanes - 1) + 1) * size > 2 * registerBytes)
            throw new IllegalArgumentException(operand + " spans more than two registers");
        return new Cell(
                variable.bytes,
                Integer.parseInt(parts.group(3)) * registerBytes + within + distance.applyAsInt(lane) * size,
                variable.type);
    }

    private Number read(String operand, int lane) {
        if (operand.startsWith("0x")) {
            String type = operand.substring(operand.indexOf(':') + 1);
            long bits = Long.parseUnsignedLong(operand.substring(2, operand.indexOf(':')), 16);
            return type.equals("v") ? BigInteger.valueOf(bits << (60 - 4 * lane) >> 60) : decode(bits, type);
        }
        Cell cell = cell(operand, lane);
        long bits = 0;
        for (int i = size(cell.type) - 1; i >= 0; i--) bits = (bits << 8) | (cell.bytes[cell.offset + i] & 0xFF);
        Number value = decode(bits, cell.type);
        if (operand.contains("abs)"))
            value = value instanceof BigInteger whole ? whole.abs() : Double.valueOf(Math.abs(value.doubleValue()));
        if (operand.startsWith("(-"))
            value = value instanceof BigInteger whole ? whole.negate() : Double.valueOf(-value.doubleValue());
        return operand.startsWith("(~") ? ((BigInteger) value).not() : value;
    }

    private static Number decode(long bits, String type) {
        if (type.endsWith("f")) return Double.longBitsToDouble(format(type).widen(bits));
        int spare = 64 - 8 * size(type);
        return type.startsWith("u")
                ? new BigInteger(Long.toUnsignedString(bits << spare >>> spare))
                : BigInteger.valueOf(bits << spare >> spare);
    }

    private static void write(Cell cell, Number value, boolean saturate) {
        long bits = cell.type.endsWith("f")
                ? floatBits(value, format(cell.type), saturate)
                : integerBits(value, cell.type, saturate);
        for (int i = 0; i < size(cell.type); i++) cell.bytes[cell.offset + i] = (byte) (bits >> (8 * i));
    }

    private static long floatBits(Number value, FloatType format, boolean saturate) {
        double real =
                value instanceof BigInteger && format == FloatType.FLOAT ? value.floatValue() : value.doubleValue();
        return format.narrow(Double.doubleToRawLongBits(saturate ? real > 0 ? Math.min(real, 1) : 0 : real));
    }

    /** A conversion from a float always saturates. */
    private static long integerBits(Number value, String type, boolean saturate) {
        if (value instanceof BigInteger && !saturate) return value.longValue();
        double real = value.doubleValue();
        BigInteger whole = value instanceof BigInteger exact
                ? exact
                : Double.isNaN(real)
                        ? BigInteger.ZERO
                        : new BigDecimal(Math.max(-0x1p70, Math.min(0x1p70, real))).toBigInteger();
        BigInteger limit = BigInteger.ONE.shiftLeft(8 * size(type) - (type.startsWith("u") ? 0 : 1));
        return whole.min(limit.subtract(BigInteger.ONE))
                .max(type.startsWith("u") ? BigInteger.ZERO : limit.negate())
                .longValue();
    }

    private static FloatType format(String type) {
        return type.equals("hf") ? FloatType.HALF : type.equals("f") ? FloatType.FLOAT : FloatType.DOUBLE;
    }

    private static int size(String type) {
        return switch (type) {
            case "b", "ub" -> 1;
            case "w", "uw", "hf" -> 2;
            case "d", "ud", "f" -> 4;
            default -> 8;
        };
    }
}
