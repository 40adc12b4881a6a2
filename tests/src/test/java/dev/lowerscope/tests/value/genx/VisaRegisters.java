package dev.lowerscope.tests.value.genx;

import dev.lowerscope.source.Words;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The variables of a running vISA kernel. An operand must not leave its variable or, if direct, span more than two registers. */
@SuppressWarnings("ArrayRecordComponent") // The arrays are shared storage, and are never compared.
final class VisaRegisters {
    private static final Pattern DECLARATION =
            Pattern.compile("\\.decl (\\w+) v_type=G type=(\\w+) num_elts=(\\d+) (?:alias=<(%?\\w+))?.*");
    private static final Pattern INPUT =
            Pattern.compile("\\.(?:input|implicit_\\w+) (V\\d+) offset=(\\d+) size=(\\d+)");
    private static final Pattern OPERAND = Pattern.compile(
            "(?:\\([-~a-z]+\\))?(?:([V%]\\w+)\\((\\d+),(\\d+)\\)|r\\[(A\\d+)\\((\\d+)\\),(-?\\d+)])<(?:(\\d+);)?(?:(\\d+),)?(\\d+)>(?::(\\w+))?");

    private record Variable(byte[] bytes, String type) {}

    private record Address(byte[] bytes, long[] offsets) {}

    /** One lane of an operand. */
    record Cell(byte[] bytes, int offset, String type) {
        int size() {
            return sizeOf(type);
        }

        long get() {
            long bits = 0;
            for (int i = size() - 1; i >= 0; i--) bits = (bits << 8) | (bytes[offset + i] & 0xFF);
            return bits;
        }

        void set(long bits) {
            for (int i = 0; i < size(); i++) bytes[offset + i] = (byte) (bits >> (8 * i));
        }
    }

    private final int registerBytes;
    private final Map<String, Variable> variables = new HashMap<>();
    private final Map<String, Address> addresses = new HashMap<>();
    private final Map<String, List<Cell>> known = new HashMap<>();

    /** {@code payload} is what the host puts into the first registers. {@code caller} is null for a kernel. */
    VisaRegisters(List<String> lines, int registerBytes, byte[] payload, VisaRegisters caller) {
        this.registerBytes = registerBytes;
        variables.put("%cr0", new Variable(new byte[4], "ud"));
        variables.put("%r0", new Variable(new byte[registerBytes], "ud"));
        variables.put("%null", new Variable(new byte[8], "ud"));
        // This is the hardware thread 1.
        variables.put("%sr0", new Variable(new byte[] {1, 0, 0, 0}, "ud"));
        variables.put("%hw_id", variables.get("%sr0"));
        variables.put("%msg0", new Variable(new byte[4], "ud"));
        Map.of("%sp", 8, "%fp", 8, "%arg", 32 * registerBytes, "%retval", 12 * registerBytes)
                .forEach((name, bytes) -> variables.put(name, new Variable(new byte[bytes], "ud")));
        if (caller != null)
            caller.variables.forEach((name, shared) -> variables.computeIfPresent(name, (unused, own) -> shared));
        for (String line : lines) {
            Matcher declaration = DECLARATION.matcher(line);
            Matcher input = INPUT.matcher(line);
            if (declaration.matches()) declare(declaration);
            else if (input.matches()) receive(input, payload);
        }
    }

    private void declare(MatchResult parts) {
        byte[] fresh = new byte[sizeOf(parts.group(2)) * Integer.parseInt(parts.group(3))];
        Arrays.fill(fresh, (byte) 0xA5);
        byte[] bytes = parts.group(4) == null ? fresh : variables.get(parts.group(4)).bytes;
        variables.put(parts.group(1), new Variable(bytes, parts.group(2)));
    }

    /** An element starts at a multiple of its size, also where an alias would have it elsewhere. */
    private void receive(MatchResult parts, byte[] payload) {
        byte[] bytes = variables.get(parts.group(1)).bytes;
        int offset = Integer.parseInt(parts.group(2));
        if (variables.values().stream().anyMatch(view -> view.bytes == bytes && offset % sizeOf(view.type) != 0))
            throw new IllegalArgumentException("a view of " + parts.group(1) + " is not aligned");
        System.arraycopy(payload, offset, bytes, 0, Integer.parseInt(parts.group(3)));
    }

    /** A stack call passes on only so many registers of a predefined variable. */
    void keep(String name, int registers) {
        byte[] bytes = variables.get(name).bytes;
        Arrays.fill(bytes, registers * registerBytes, bytes.length, (byte) 0xA5);
    }

    VisaFloats floats() {
        return new VisaFloats(new Cell(variables.get("%cr0").bytes, 0, "ud").get());
    }

    void point(String address, String variable, long[] offsets) {
        addresses.put(address, new Address(variables.get(variable).bytes, offsets));
    }

    /** The bytes from a message's operand on. */
    ByteBuffer raw(String operand) {
        List<String> parts = Words.split(operand, "\\.");
        int offset = Integer.parseInt(parts.get(1));
        if (offset % registerBytes != 0) throw new IllegalArgumentException("a raw operand must start at a register");
        return Buffers.view(variables.get(parts.get(0)).bytes).position(offset);
    }

    /** The lanes of an operand, of which an immediate has its own. Only an indirect one's can change their place. */
    List<Cell> cells(String operand, int lanes) {
        return operand.contains("r[")
                ? find(operand, lanes)
                : known.computeIfAbsent(operand + " " + lanes, unused -> find(operand, lanes));
    }

    private List<Cell> find(String operand, int lanes) {
        return IntStream.range(0, lanes)
                .mapToObj(operand.startsWith("0x") ? immediate(operand) : region(operand, lanes))
                .toList();
    }

    private static IntFunction<Cell> immediate(String operand) {
        String type = operand.substring(operand.indexOf(':') + 1);
        long bits = Long.parseUnsignedLong(operand.substring(2, operand.indexOf(':')), 16);
        return lane -> {
            Cell cell = new Cell(new byte[8], 0, type.equals("v") ? "w" : type);
            cell.set(type.equals("v") ? bits << (60 - 4 * lane) >> 60 : bits);
            return cell;
        };
    }

    private IntFunction<Cell> region(String operand, int lanes) {
        Matcher parts = OPERAND.matcher(operand);
        if (!parts.matches()) throw new IllegalArgumentException("not an operand: " + operand);
        IntUnaryOperator number = group -> Integer.parseInt(parts.group(group));
        int width = parts.group(8) == null ? lanes : number.applyAsInt(8);
        int rowStep = parts.group(7) == null ? 0 : number.applyAsInt(7);
        int stride = number.applyAsInt(9);
        IntUnaryOperator distance = lane -> lane / width * rowStep + lane % width * stride;
        if (parts.group(1) == null) {
            Address address = addresses.get(parts.group(4));
            boolean perRow = parts.group(7) == null && parts.group(8) != null;
            return lane -> new Cell(
                    address.bytes,
                    (int) address.offsets[number.applyAsInt(5) + (perRow ? lane / width : 0)]
                            + number.applyAsInt(6)
                            + distance.applyAsInt(lane) * sizeOf(parts.group(10)),
                    parts.group(10));
        }
        Variable variable = variables.get(parts.group(1));
        int size = sizeOf(variable.type);
        int within = number.applyAsInt(3) * size;
        if (within + (distance.applyAsInt(lanes - 1) + 1) * size > 2 * registerBytes)
            throw new IllegalArgumentException(operand + " spans more than two registers");
        int start = number.applyAsInt(2) * registerBytes + within;
        return lane -> new Cell(variable.bytes, start + distance.applyAsInt(lane) * size, variable.type);
    }

    private static int sizeOf(String type) {
        return switch (type) {
            case "b", "ub" -> 1;
            case "w", "uw", "hf", "bf" -> 2;
            case "d", "ud", "f" -> 4;
            case "q", "uq", "df" -> 8;
            default -> throw new IllegalArgumentException(type);
        };
    }
}
