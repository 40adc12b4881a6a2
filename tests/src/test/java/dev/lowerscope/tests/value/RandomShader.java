package dev.lowerscope.tests.value;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.lowerscope.tests.value.ShaderMemory.Place;
import dev.lowerscope.tests.value.ShaderMemory.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A random HLSL compute shader for one wave of threads, and what it computes. Each statement is made as text and as Java at
 * once, so no compiler has a part in the expected values.
 */
public final class RandomShader {
    private static final int THREADS = ShaderMemory.THREADS;
    private static final int NUMBERS = 3;

    /** {@code run} takes the threads that start the statement, as bits, and gives those that go on after it. */
    private record Statement(String text, IntUnaryOperator run) {}

    /** A {@code uint} of each thread. */
    private record Variable(String name, List<Integer> values) {
        Variable(String name) {
            this(name, IntStream.range(0, THREADS).boxed().collect(toCollection(ArrayList::new)));
        }

        Term read() {
            return new Term(name, values::get);
        }
    }

    private final HlslCompiler compiler;
    private final Random random;
    private final boolean hasWaves;
    private final ShaderMemory memory;
    /** The numbers that statements change, then the thread's id, then the counters of the open loops. */
    private final List<Variable> variables = new ArrayList<>();

    private final Statement body;
    private int broken;
    private int continued;

    /** The seed also chooses the compiler. Without waves, the threads may run one after the other. */
    public RandomShader(int seed, boolean hasWaves) {
        this.compiler = HlslCompiler.valueOf("CLANG_" + (22 + seed % 2) + (seed % 8 < 6 ? "_O3" : "_O0"));
        this.random = new Random(seed * 0x9E37_79B9_7F4A_7C15L);
        this.hasWaves = hasWaves;
        this.memory = new ShaderMemory(random, () -> any(variables).read(), compiler.isClang22());
        Stream.of("a", "b", "c", "t").map(Variable::new).forEach(variables::add);
        List<Statement> all = new ArrayList<>(List.of(block(10, 3)));
        for (Variable number : variables.subList(0, NUMBERS)) {
            for (int i = 0; i < 3; i++)
                all.add(store(memory.scalarIn(memory.anyWritable()), binary(number.read(), load())));
        }
        this.body = sequence(all);
    }

    public String source() {
        return "// " + compiler + "\n" + memory.globals + "[numthreads(" + THREADS
                + ", 1, 1)]\nvoid main(uint t : SV_GroupIndex) {\n" + memory.locals + "uint a = t, b = t, c = t;\n"
                + body.text() + "}\n";
    }

    /** clang 22 copies 16 bytes of a vector of three lanes, also where only 12 are there. */
    public boolean staysInBounds() {
        return !compiler.isClang22();
    }

    public String compile(String triple) {
        return compiler.compile(source(), triple);
    }

    /** In the order of their bindings. */
    public List<ShaderMemory.Buffer> buffers() {
        return memory.buffers;
    }

    /** Leaves the expected values in the buffers. */
    public void run() {
        int unused = body.run().applyAsInt((1 << THREADS) - 1);
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static IntStream threads(int active) {
        return IntStream.range(0, THREADS).filter(thread -> (active >> thread & 1) != 0);
    }

    private static int where(int active, IntPredicate test) {
        return threads(active).filter(test).map(thread -> 1 << thread).sum();
    }

    private Term term(int depth) {
        int constant = random.nextInt(100);
        return switch (random.nextInt(depth == 0 ? 4 : 7)) {
            case 0 -> new Term(constant + "u", thread -> constant);
            case 1 -> any(variables).read();
            case 2, 3 -> load();
            default -> binary(term(depth - 1), term(depth - 1));
        };
    }

    private Term load() {
        Place place = memory.scalarIn(memory.anyReadable());
        if (place.shape().name().equals("uint64_t") && random.nextBoolean())
            return new Term("(uint)(" + place.text() + " >> 32)", thread -> (int) (place.get(thread, 0) >>> 32));
        return new Term("(uint)" + place.text(), thread -> (int) place.get(thread, 0));
    }

    private Term binary(Term x, Term y) {
        record Operator(String form, IntBinaryOperator apply) {}
        Operator operator = any(List.of(
                new Operator("(%s + %s)", Integer::sum),
                new Operator("(%s ^ %s)", (a, b) -> a ^ b),
                new Operator("(%s * 3u - %s)", (a, b) -> a * 3 - b),
                new Operator("(%s >> (%s & 7u))", (a, b) -> a >>> (b & 7)),
                new Operator(
                        "(uint)((int)%s %% (int)(%s %% 9u + 1u))",
                        (a, b) -> a % (Integer.remainderUnsigned(b, 9) + 1))));
        return new Term(
                operator.form().formatted(x.text(), y.text()),
                thread -> operator.apply()
                        .applyAsInt(x.value().applyAsInt(thread), y.value().applyAsInt(thread)));
    }

    /** Its value is 0 or 1. */
    private Term condition() {
        Term x = binary(any(variables).read(), term(0));
        return new Term(
                x.text() + " % 3u == 1u",
                thread -> Integer.remainderUnsigned(x.value().applyAsInt(thread), 3) & 1);
    }

    private static Statement forEachThread(String text, IntConsumer effect) {
        return new Statement(text + ";\n", active -> {
            threads(active).forEach(effect);
            return active;
        });
    }

    private static Statement sequence(List<Statement> all) {
        return new Statement(all.stream().map(Statement::text).collect(joining()), start -> {
            int active = start;
            for (Statement each : all) active = each.run().applyAsInt(active);
            return active;
        });
    }

    private Statement block(int most, int depth) {
        return sequence(Stream.generate(() -> statement(depth))
                .limit(most - random.nextInt(most / 2 + 1))
                .toList());
    }

    private Statement statement(int depth) {
        return switch (random.nextInt(depth == 0 ? 6 : 11)) {
            case 0 -> assign();
            case 1, 2 -> store(memory.scalarIn(memory.anyWritable()), term(1));
            case 3 -> copy();
            case 4, 5 -> hasWaves ? wave() : copy();
            case 6, 7 -> branch(block(2, depth - 1), block(2, depth - 1));
            case 8 ->
                variables.size() > NUMBERS + 1
                        ? branch(sequence(List.of(block(1, 0), jump())), sequence(List.of()))
                        : fill();
            default -> loop(depth - 1);
        };
    }

    private Statement assign() {
        Variable to = variables.get(random.nextInt(NUMBERS));
        Term value = binary(to.read(), term(2));
        return forEachThread(
                to.name() + " = " + value.text(),
                thread -> to.values().set(thread, value.value().applyAsInt(thread)));
    }

    private static Statement store(Place to, Term value) {
        String text = to.shape().equals(Shape.FLOAT) ? "(" + value.text() + " & 1023u)" : value.text();
        return forEachThread(
                to.text() + " = (" + to.shape().name() + ")" + text,
                thread -> to.scalars()
                        .set(
                                to.start().applyAsInt(thread),
                                to.shape()
                                        .narrow(Integer.toUnsignedLong(
                                                value.value().applyAsInt(thread)))));
    }

    /** Of a whole vector, array or struct, if another of its type is found. */
    private Statement copy() {
        for (int tries = 0; tries < 40; tries++) {
            Place to = somewhereIn(memory.anyWritable());
            Place from = somewhereIn(memory.anyReadable());
            if (to.shape().form() != Shape.Form.SCALAR
                    && to.shape().equals(from.shape())
                    && !from.text().startsWith("m")) return copy(to, from);
        }
        return assign();
    }

    private Statement copy(Place to, Place from) {
        // For DXIL, clang 22 copies more bytes than such an array has.
        if (compiler.isClang22() && to.shape().isArrayOfThreeLanes()) {
            Shape element = to.shape().members().get(0);
            return sequence(IntStream.range(0, to.shape().members().size())
                    .mapToObj(i -> copy(
                            to.member("[" + i + "]", thread -> i, element),
                            from.member("[" + i + "]", thread -> i, element)))
                    .toList());
        }
        return forEachThread(to.text() + " = " + from.text(), thread -> {
            for (int i = 0; i < to.shape().scalars().size(); i++)
                to.scalars().set(to.start().applyAsInt(thread) + i, from.get(thread, i));
        });
    }

    private Place somewhereIn(Place place) {
        return place.shape().form() == Shape.Form.SCALAR || random.nextBoolean()
                ? place
                : somewhereIn(memory.inside(place));
    }

    /** The optimizer makes a {@code memset} or a {@code memmove} of such a loop. */
    private Statement fill() {
        Place array = Stream.generate(() -> somewhereIn(memory.anyWritable()))
                .filter(place -> place.shape().form() == Shape.Form.ARRAY)
                .findFirst()
                .orElseThrow();
        Shape element = array.shape().members().get(0);
        Variable counter = new Variable("k");
        Place to = array.member("[k]", counter.values()::get, element);
        Statement step = element.form() == Shape.Form.SCALAR && random.nextBoolean()
                ? store(to, new Term("0u", thread -> 0))
                : copy(to, array.member("[k + 1]", thread -> counter.values().get(thread) + 1, element));
        return loop(counter, array.shape().members().size(), step);
    }

    private Statement wave() {
        Variable to = variables.get(random.nextInt(NUMBERS));
        Term value = random.nextBoolean() ? new Term("1u", thread -> 1) : term(1);
        return new Statement(to.name() + " += WaveActiveSum(" + value.text() + ");\n", active -> {
            int sum = threads(active).map(value.value()).sum();
            threads(active)
                    .forEach(thread -> to.values().set(thread, to.values().get(thread) + sum));
            return active;
        });
    }

    private Statement branch(Statement then, Statement otherwise) {
        Term test = condition();
        return new Statement(
                "if (" + test.text() + ") {\n" + then.text() + "} else {\n" + otherwise.text() + "}\n", active -> {
                    int taken = where(active, thread -> test.value().applyAsInt(thread) != 0);
                    return then.run().applyAsInt(taken) | otherwise.run().applyAsInt(active & ~taken);
                });
    }

    private Statement jump() {
        String word = any(List.of("break", "break", "break", "continue", "continue", "return"));
        return new Statement(word + ";\n", active -> {
            if (word.equals("break")) broken |= active;
            if (word.equals("continue")) continued |= active;
            return 0;
        });
    }

    private Statement loop(int depth) {
        Variable counter = new Variable("i" + depth);
        variables.add(counter);
        Statement leaving = branch(sequence(List.of(block(1, 0), jump())), sequence(List.of()));
        Statement inside = random.nextBoolean() ? block(3, depth) : sequence(List.of(block(2, depth), leaving));
        variables.remove(variables.size() - 1);
        return loop(counter, 5, inside);
    }

    /** Each thread goes round fewer than {@code limit} times. */
    private Statement loop(Variable counter, int limit, Statement inside) {
        Term bound = term(1);
        String head = "for (uint # = 0, end# = %s %% %du; # < end#; #++) {\n"
                .replace("#", counter.name())
                .formatted(bound.text(), limit);
        return new Statement(head + inside.text() + "}\n", start -> {
            int[] ends = IntStream.range(0, THREADS)
                    .map(thread -> (start >> thread & 1) == 0
                            ? 0
                            : Integer.remainderUnsigned(bound.value().applyAsInt(thread), limit))
                    .toArray();
            int outerBroken = broken;
            int outerContinued = continued;
            int done = 0;
            for (int active = start, round = 0; active != 0; round++) {
                int now = round;
                int going = where(active, thread -> now < ends[thread]);
                Collections.fill(counter.values(), round);
                broken = continued = 0;
                done |= active & ~going;
                active = inside.run().applyAsInt(going);
                active |= continued;
                done |= broken;
            }
            broken = outerBroken;
            continued = outerContinued;
            return done;
        });
    }
}
