package dev.lowerscope.tests.value.spirv;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Seeded random OpenCL C, without races or undefined behaviour: structs, vectors and arrays in private, local and global
 * memory, under loops, branches and calls. The kernel runs in phases between barriers. With {@code REFERENCE} defined, a
 * plain function takes its place, which runs each phase for one work-item after the other.
 */
final class RandomKernels {
    static final int ITEMS = 8;
    static final int GROUP = 4;

    /** No struct is larger. */
    static final int MOST_BYTES = 4096;

    private static final int PHASES = 2;
    private static final int STATEMENTS = 10;
    private static final List<String> INTEGERS = List.of("uchar", "char", "ushort", "short", "uint", "int", "ulong");
    private static final String PARAMETERS =
            "global const Item *in, global Item *items, global uint3 *triples, global uint *out";
    private static final String SKELETON = """
            #pragma OPENCL FP_CONTRACT OFF
            #ifdef REFERENCE
            #define LOCAL
            #else
            #define LOCAL local
            #endif
            TYPES
            _Static_assert(sizeof(Item) <= MOST_BYTES, "");
            static uint saturating_product(uint x, uint y) { uint p = x * y; return x != 0 && p / x != y ? ~0u : p; }
            static uint checked_product(long x, long y) { long p; return __builtin_mul_overflow(x, y, &p) ? 7 : p >> 9; }
            static uint high_half(ulong x, ulong y) { return (unsigned _BitInt(128)) x * y >> 70; }
            static uint series(ulong n) { ulong s = 0; for (ulong i = 0; i < (n & 255); i++) s += i * i; return s; }
            FUNCTIONS
            #define PHASE(n) phase##n(in, items, triples, out, shared[n % 2], shared[1 - n % 2], id)
            #ifdef REFERENCE
            #define STEP(n) for (uint id = first; id < first + GROUP; id++) PHASE(n);
            void test(PARAMETERS) {
              Item shared[2][GROUP];
              for (uint first = 0; first < ITEMS; first += GROUP) { STEPS }
            }
            #else
            #define STEP(n) PHASE(n); barrier(CLK_LOCAL_MEM_FENCE);
            kernel void test(PARAMETERS) {
              local Item shared[2][GROUP];
              uint id = get_global_id(0);
              STEPS
            }
            #endif
            """;

    private sealed interface Type {}

    /** A scalar has one lane. */
    private record Numeric(String scalar, int lanes) implements Type {
        @Override
        public String toString() {
            return lanes == 1 ? scalar : scalar + lanes;
        }
    }

    private record Array(Type element, int length) implements Type {}

    private record Struct(String name, List<Type> fields) implements Type {}

    private record Place(String text, Type type) {}

    private static final Numeric WORD = new Numeric("uint", 1);

    private final Random random;
    private final StringBuilder types = new StringBuilder();
    private final Struct inner;
    private final Struct item;
    private final List<Place> writable = new ArrayList<>();
    private final List<Place> readable = new ArrayList<>();
    private int names;

    RandomKernels(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        inner = struct(
                "Inner",
                number(),
                new Numeric(pick(INTEGERS), 3),
                new Array(number(), 2 + random.nextInt(3)),
                number());
        item = struct(
                "Item",
                number(),
                inner,
                new Numeric("float", 3),
                new Array(inner, 2),
                new Array(new Numeric(pick(INTEGERS), 1), 7),
                new Array(new Array(WORD, 3), 2),
                number());
    }

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 2));
    }

    /** How many words of {@code out} a work-item writes: one for each lane of its item, and of its triple. */
    int results() {
        return lanes(new Place("", item)).size() + 3;
    }

    String source() {
        StringBuilder functions = new StringBuilder(helper());
        functions.append(phase(0, "mine[id % GROUP] = in[ITEMS - 1 - id];\n"));
        for (int i = 1; i <= PHASES; i++) functions.append(phase(i, body()));
        functions.append(phase(PHASES + 1, report()));
        return SKELETON.replace("TYPES", types)
                .replace("FUNCTIONS", functions)
                .replace(
                        "STEPS",
                        IntStream.range(0, PHASES + 2)
                                .mapToObj(i -> "STEP(" + i + ")")
                                .collect(joining(" ")))
                .replace("PARAMETERS", PARAMETERS)
                .replace("MOST_BYTES", "" + MOST_BYTES)
                .replace("ITEMS", "" + ITEMS)
                .replace("GROUP", "" + GROUP);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private Numeric number() {
        return new Numeric(random.nextInt(5) == 0 ? "float" : pick(INTEGERS), pick(List.of(1, 1, 1, 2, 3, 3, 4, 8)));
    }

    private Struct struct(String name, Type... members) {
        List<Type> fields = Arrays.asList(members);
        Collections.shuffle(fields, random);
        types.append(random.nextInt(4) == 0 ? "typedef struct __attribute__((packed)) {" : "typedef struct {");
        for (int i = 0; i < fields.size(); i++) types.append(" " + declare(fields.get(i), "f" + i) + ";");
        types.append(" } " + name + ";\n");
        return new Struct(name, fields);
    }

    private static String declare(Type type, String name) {
        if (type instanceof Array array) return declare(array.element(), name + "[" + array.length() + "]");
        return (type instanceof Struct struct ? struct.name() : type) + " " + name;
    }

    private static String phase(int number, String body) {
        return "static void phase" + number + "(PARAMETERS, LOCAL Item *mine, LOCAL const Item *others, uint id) {\n"
                + body + "}\n";
    }

    private void enter(Place... places) {
        writable.clear();
        writable.addAll(List.of(places));
        readable.clear();
        readable.addAll(writable);
    }

    /** Takes and returns a struct by value. */
    private String helper() {
        enter(new Place("x", inner), new Place("n", WORD));
        return "__attribute__((noinline)) static Inner helper(Inner x, uint n) {\n" + assignment() + assignment()
                + "return x;\n}\n";
    }

    private String body() {
        enter(
                new Place("own", item),
                new Place("items[id]", item),
                new Place("mine[id % GROUP]", item),
                new Place("triples[id]", new Numeric("uint", 3)),
                new Place("hash", WORD));
        readable.addAll(List.of(
                new Place("in", new Array(item, ITEMS)),
                new Place("others", new Array(item, GROUP)),
                new Place("id", WORD)));
        return "Item own = others[(id + 1) % GROUP];\nmine[id % GROUP] = others[id % GROUP];\nuint hash = id;\n"
                + statements(STATEMENTS, 2)
                + lanes(new Place("own", item)).stream()
                        .map(lane -> "hash = hash * 31 + " + lane + ";\n")
                        .collect(joining())
                + "triples[id].y ^= hash;\n";
    }

    /** Padding holds anything, so the buffers are compared by what their fields hold. */
    private String report() {
        List<String> global = lanes(new Place("items[id]", item));
        List<String> local = lanes(new Place("others[id % GROUP]", item));
        return "out += id * " + results() + ";\n"
                + IntStream.range(0, global.size())
                        .mapToObj(i -> "*out++ = " + global.get(i) + " + 3 * " + local.get(i) + ";\n")
                        .collect(joining())
                + "*out++ = triples[id].x; *out++ = triples[id].y; *out++ = triples[id].z;\n";
    }

    /** The bits of each lane of each field, as a {@code uint}. */
    private static List<String> lanes(Place place) {
        if (place.type() instanceof Numeric number)
            return IntStream.range(0, number.lanes())
                    .mapToObj(lane -> bits(place, number, lane))
                    .toList();
        int count = place.type() instanceof Array array
                ? array.length()
                : ((Struct) place.type()).fields().size();
        return IntStream.range(0, count)
                .mapToObj(i -> lanes(member(place, i, "" + i)))
                .flatMap(List::stream)
                .toList();
    }

    private static String bits(Place place, Numeric number, int lane) {
        String text = place.text() + (number.lanes() == 1 ? "" : ".s" + lane);
        return switch (number.scalar()) {
            case "float" -> "as_uint(" + text + ")";
            case "ulong" -> "(uint) (" + text + " ^ " + text + " >> 32)";
            default -> "(uint) " + text;
        };
    }

    private static Place member(Place place, int field, String index) {
        return place.type() instanceof Struct struct
                ? new Place(place.text() + ".f" + field, struct.fields().get(field))
                : new Place(place.text() + "[" + index + "]", ((Array) place.type()).element());
    }

    /** A random path from one of the roots to a type that is wanted. */
    private Place place(List<Place> roots, int depth, Predicate<Type> wanted) {
        Place place = pick(roots);
        while (!wanted.test(place.type())) {
            if (place.type() instanceof Struct struct)
                place = member(place, random.nextInt(struct.fields().size()), "");
            else if (place.type() instanceof Array array)
                place = member(
                        place,
                        0,
                        depth > 0 && random.nextBoolean()
                                ? word(depth - 1) + " % " + array.length()
                                : "" + random.nextInt(array.length()));
            else place = pick(roots);
        }
        return place;
    }

    private String statements(int count, int depth) {
        return IntStream.range(0, count).mapToObj(i -> statement(depth)).collect(joining());
    }

    private String statement(int depth) {
        return switch (random.nextInt(depth > 0 ? 10 : 7)) {
            case 0 ->
                place(writable, 1, inner::equals).text() + " = "
                        + place(readable, 1, inner::equals).text() + ";\n";
            case 1 ->
                "{ Inner got = helper(" + place(readable, 1, inner::equals).text() + ", " + word(1) + "); "
                        + place(writable, 1, inner::equals).text() + " = got; }\n";
            case 2 -> overArray();
            case 7 ->
                "if (" + word(1) + " & 4) {\n" + statements(2, depth - 1) + "} else {\n" + statement(depth - 1) + "}\n";
            case 8 -> loop(depth);
            case 9 ->
                "switch (" + word(1) + " & 3) {\n"
                        + IntStream.range(0, 4)
                                .mapToObj(i -> "case " + i + ": " + statement(0) + pick(List.of("", "break;\n")))
                                .collect(joining())
                        + "}\n";
            default -> assignment();
        };
    }

    private String loop(int depth) {
        Place counter = new Place("i" + names++, WORD);
        String head = "for (uint %1$s = 0, end = %2$s %% 6; %1$s < end; %1$s++) {\n".formatted(counter.text(), word(1));
        readable.add(counter);
        String body = statement(depth - 1) + "if (" + word(1) + " % 7 == 0) " + pick(List.of("break", "continue"))
                + ";\n" + statement(depth - 1);
        readable.remove(counter);
        return head + body + "}\n";
    }

    /** The loops that the optimizer turns into {@code memset} and {@code memmove}. */
    private String overArray() {
        Place place = place(writable, 0, type -> type instanceof Array array && array.element() instanceof Numeric);
        return "for (ulong i = 0, end = %s %% %d; i < end; i++) %s[i] = %s;\n"
                .formatted(
                        word(1),
                        ((Array) place.type()).length(),
                        place.text(),
                        pick(List.of("0", place.text() + "[i + 1]")));
    }

    private String assignment() {
        Place place = place(writable, 1, Numeric.class::isInstance);
        Numeric type = (Numeric) place.type();
        if (type.lanes() > 1 && random.nextInt(3) == 0)
            return place.text() + ".s" + random.nextInt(type.lanes()) + " = " + value(new Numeric(type.scalar(), 1))
                    + ";\n";
        return place.text() + " = " + value(type) + ";\n";
    }

    private String value(Numeric type) {
        boolean real = type.scalar().equals("float");
        if (type.lanes() == 1)
            return real
                    ? "(short) " + word(1) + " * 0.1f + (char) " + word(1)
                    : "(" + type + ") (" + word(2) + " * 0x100000001b3ul)";
        String x = vector(type.lanes());
        String y = vector(type.lanes());
        // Without the shifts, PoCL 7.1 loses the sign of a char3 on its way through uint3 to float3, whoever made the
        // SPIR-V.
        if (real)
            return "__builtin_convertvector(%2$s >> 1, %1$s) * 0.3f - __builtin_convertvector(%3$s >> 1, %1$s)"
                    .formatted(type, x, y);
        String result = pick(List.of(
                        "%s + %s",
                        "%s * %s", "%s ^ %s >> 3", "%s << %s", "%s / (%s | 1)", "(%1$s < %2$s ? %1$s : ~%2$s)"))
                .formatted(x, y);
        return "__builtin_convertvector(" + result + ", " + type + ")";
    }

    /** A vector of {@code uint}, by a swizzle of some vector of integers. */
    private String vector(int lanes) {
        Place source = place(
                readable,
                0,
                type -> type instanceof Numeric number
                        && number.lanes() > 1
                        && !number.scalar().equals("float"));
        int width = ((Numeric) source.type()).lanes();
        String swizzle = width == lanes
                ? ""
                : random.ints(lanes, 0, width).mapToObj(Integer::toString).collect(joining("", ".s", ""));
        return "__builtin_convertvector(" + source.text() + swizzle + ", uint" + lanes + ")";
    }

    /** An expression of type {@code uint}. */
    private String word(int depth) {
        if (depth == 0 || random.nextInt(4) == 0) {
            Place place = place(readable, depth, Numeric.class::isInstance);
            Numeric type = (Numeric) place.type();
            return bits(place, type, random.nextInt(type.lanes()));
        }
        String form = pick(List.of(
                "%s + %s",
                "%s - %s",
                "%s * %s",
                "%s ^ %s",
                "%s >> %s",
                "(int) %s >> %s",
                "%s %% (%s | 1)",
                "(int) %s / (int) (%s >> 20 | 1)",
                "(int) %s %% -(int) (%s >> 20 | 2)",
                "%1$s << %2$s | %1$s >> -%2$s",
                "(short) %s < (char) %s",
                "%1$s < %2$s ? 0 : %1$s - %2$s",
                "%1$s + %2$s < %1$s ? ~0u : %1$s + %2$s",
                "__builtin_bswap32(%s) + __builtin_popcount(%s)",
                "saturating_product(%s, %s >> 22)",
                "checked_product((long) %s * 3, (int) %s)",
                "high_half(~(ulong) %s, (ulong) %s << 31)",
                "series(%s) + %s"));
        return "((uint) (" + form.formatted(word(depth - 1), word(depth - 1)) + "))";
    }
}
