package dev.lowerscope.tests.value;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Seeded random functions over integers and floats, scalar and vector, without undefined behaviour. Every lane of every
 * value goes into the result. {@code -Dseeds=N} tries more modules.
 */
public final class RandomArithmetic {
    private static final int FUNCTIONS = 8;
    private static final int STEPS = 30;
    private static final List<Integer> WIDTHS = List.of(16, 32, 64);

    /** {@code bits} is 0 for {@code float}. */
    private record Shape(int lanes, int bits) {
        Shape withLanes(int count) {
            return new Shape(count, bits);
        }

        String literal(String lane) {
            return lanes == 1 ? lane : "splat (" + withLanes(1) + " " + lane + ")";
        }

        @Override
        public String toString() {
            String lane = bits == 0 ? "float" : "i" + bits;
            return lanes == 1 ? lane : "<" + lanes + " x " + lane + ">";
        }
    }

    private record Value(Shape shape, String name) {
        @Override
        public String toString() {
            return shape + " " + name;
        }
    }

    private static final Shape WORD = new Shape(1, 32);

    private final Random random;
    private final StringBuilder slots = new StringBuilder();
    private final StringBuilder body = new StringBuilder();
    private final List<Value> pool = new ArrayList<>(List.of(new Value(WORD, "%n"), new Value(new Shape(1, 0), "%x")));
    private String block = "%entry";
    private int names;

    private RandomArithmetic(Random random) {
        this.random = random;
    }

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 3));
    }

    public static String module(long seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        return IntStream.range(0, FUNCTIONS)
                .mapToObj(i -> new RandomArithmetic(random).function("f" + i))
                .collect(joining());
    }

    private String function(String name) {
        Value hash = pool.get(0);
        for (int step = 0; step < STEPS; step++) {
            Value made = step(pick(pool));
            pool.add(made);
            for (int lane = 0; lane < made.shape().lanes(); lane++)
                hash = binary(
                        "add",
                        binary("mul", hash, "31"),
                        word(lane(made, Integer.toString(lane))).name());
        }
        return "define i32 @" + name + "(i32 %n, float %x) {\nentry:\n" + slots + body + "ret " + hash + "\n}\n";
    }

    private Value step(Value value) {
        return switch (random.nextInt(10)) {
            case 0, 1 -> reshape(value);
            case 2 -> convert(value);
            case 3 -> throughMemory(value);
            case 4 -> branch(value);
            case 5 -> emit(value.shape(), "select " + compare(value) + ", " + value + ", " + arithmetic(value));
            default -> arithmetic(value);
        };
    }

    private Value arithmetic(Value value) {
        Shape shape = value.shape();
        Value other = like(shape);
        if (shape.bits() == 0)
            return switch (random.nextInt(4)) {
                case 0 -> emit(shape, "fneg " + value);
                case 1 -> call(pick("trunc round"), shape, value.toString());
                default -> binary(pick("fadd fsub fmul fdiv"), value, other.name());
            };
        return switch (random.nextInt(8)) {
            case 0 ->
                binary(
                        pick("shl lshr ashr"),
                        value,
                        binary("and", other, shape.literal("" + (shape.bits() - 1)))
                                .name());
            case 1 ->
                binary(
                        pick("udiv urem"),
                        value,
                        binary("or", other, shape.literal("1")).name());
            case 2, 3 -> call(pick("smin smax umin umax usub.sat uadd.sat"), shape, value + ", " + other);
            case 4 -> call(pick("abs ctlz cttz"), shape, value + ", i1 false");
            case 5 -> call(pick("fshl fshr"), shape, value + ", " + other + ", " + like(shape));
            default -> binary(pick("add sub mul xor or"), value, other.name());
        };
    }

    private Value reshape(Value value) {
        Shape shape = value.shape();
        Shape vector = shape.withLanes(2 + random.nextInt(3));
        if (shape.lanes() == 1)
            return emit(vector, "insertelement " + like(vector) + ", " + value + ", i32 " + index(vector.lanes()));
        if (random.nextBoolean()) return lane(value, index(shape.lanes()));
        String mask = random.ints(vector.lanes(), 0, 2 * shape.lanes())
                .mapToObj(lane -> "i32 " + lane)
                .collect(joining(", "));
        return emit(
                vector,
                "shufflevector " + value + ", " + like(shape) + ", " + WORD.withLanes(vector.lanes()) + " <" + mask
                        + ">");
    }

    private Value convert(Value value) {
        Shape from = value.shape();
        int bits = pick(WIDTHS);
        if (from.bits() == 0) return cast(pick("zext sext"), compare(value), new Shape(from.lanes(), bits));
        if (from.bits() == bits) return cast(pick("sitofp uitofp"), value, new Shape(from.lanes(), 0));
        return cast(bits < from.bits() ? "trunc" : pick("zext sext"), value, new Shape(from.lanes(), bits));
    }

    /** Fills a table of two by two, and reads one cell back. */
    private Value throughMemory(Value value) {
        String table = "[2 x [2 x " + value.shape() + "]]";
        String slot = "%slot" + names++;
        slots.append(slot + " = alloca " + table + "\n");
        String cell = "getelementptr " + table + ", ptr " + slot + ", i32 0, i32 ";
        for (int i = 0; i < 4; i++) {
            String address = emit(cell + i / 2 + ", i32 " + i % 2);
            body.append("store " + (i == 0 ? value : like(value.shape())) + ", ptr " + address + "\n");
        }
        return emit(value.shape(), "load " + value.shape() + ", ptr " + emit(cell + index(2) + ", i32 " + index(2)));
    }

    private Value branch(Value value) {
        String from = block;
        String side = "side" + names++;
        Value condition = compare(like(WORD));
        body.append("br " + condition + ", label %" + side + ", label %after." + side + "\n" + side + ":\n");
        Value other = arithmetic(value);
        block = "%after." + side;
        body.append("br label " + block + "\nafter." + side + ":\n");
        return emit(
                value.shape(),
                "phi " + value.shape() + " [ " + value.name() + ", " + from + " ], [ " + other.name() + ", %" + side
                        + " ]");
    }

    private Value compare(Value value) {
        String test = value.shape().bits() == 0
                ? "fcmp " + pick("oeq olt oge une ult uge ord uno")
                : "icmp " + pick("eq ne slt sge ult ugt");
        return emit(
                new Shape(value.shape().lanes(), 1),
                test + " " + value + ", " + like(value.shape()).name());
    }

    /** A constant or a computed index below a bound. */
    private String index(int bound) {
        return random.nextBoolean()
                ? "" + random.nextInt(bound)
                : binary("urem", like(WORD), "" + bound).name();
    }

    /** An earlier value of a shape, or a constant. */
    private Value like(Shape shape) {
        List<Value> fitting =
                pool.stream().filter(value -> value.shape().equals(shape)).toList();
        if (!fitting.isEmpty() && random.nextInt(4) > 0) return pick(fitting);
        return new Value(
                shape, shape.literal(pick(shape.bits() == 0 ? "0.5 -0.0 -2.5 3.0" : "0 1 -1 5 -77 255 32767")));
    }

    private Value lane(Value value, String index) {
        return value.shape().lanes() == 1
                ? value
                : emit(value.shape().withLanes(1), "extractelement " + value + ", i32 " + index);
    }

    /** A scalar's bits, except those of a NaN, which may be any. */
    private Value word(Value scalar) {
        return switch (scalar.shape().bits()) {
            case 0 ->
                emit(
                        WORD,
                        "select i1 " + emit("fcmp uno " + scalar + ", 0.0") + ", i32 7, "
                                + cast("bitcast", scalar, WORD));
            case 16 -> cast("zext", scalar, WORD);
            case 64 ->
                cast("trunc", binary("add", scalar, binary("lshr", scalar, "32").name()), WORD);
            default -> scalar;
        };
    }

    private Value binary(String operation, Value left, String right) {
        return emit(left.shape(), operation + " " + left + ", " + right);
    }

    private Value cast(String operation, Value value, Shape to) {
        return emit(to, operation + " " + value + " to " + to);
    }

    private Value call(String intrinsic, Shape shape, String arguments) {
        return emit(shape, "call " + shape + " @llvm." + intrinsic + "(" + arguments + ")");
    }

    private Value emit(Shape shape, String instruction) {
        return new Value(shape, emit(instruction));
    }

    private String emit(String instruction) {
        String name = "%v" + names++;
        body.append(name + " = " + instruction + "\n");
        return name;
    }

    private String pick(String words) {
        return pick(Words.split(words, " "));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
