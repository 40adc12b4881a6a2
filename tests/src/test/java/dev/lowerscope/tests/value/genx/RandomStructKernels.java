package dev.lowerscope.tests.value.genx;

import dev.lowerscope.source.Words;
import dev.lowerscope.tests.support.Judge;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Writes seeded random kernels in C, and has clang optimize them. They work on four buffers of random structs, with bit fields,
 * three-lane vectors and arrays, in the idioms that the optimizer turns into something else. Nothing in them is undefined.
 */
final class RandomStructKernels {
    private static final String PRELUDE = """
            #define G __attribute__((address_space(1)))
            #define VECTOR(type, name, lanes) typedef type name __attribute__((ext_vector_type(lanes)))
            typedef unsigned char u8; typedef unsigned short u16; typedef unsigned u32; typedef unsigned long u64;
            VECTOR(u8, u8x3, 3); VECTOR(u16, u16x3, 3); VECTOR(u32, u32x3, 3); VECTOR(u32, u32x4, 4); VECTOR(u16, u16x8, 8);
            VECTOR(u64, u64x3, 3); VECTOR(float, f32x3, 3);
            static const u16 table[8] = {9, 700, 0, 65535, 31, 4, 1000, 2};
            static u32 bits(float x) { return x != x ? 77 : __builtin_bit_cast(u32, x); }
            static u32 sum(u32 n) { u32 s = 0; for (u32 i = 0; i < n; i++) s += i * i; return s; }
            static u64 area(u64 w, u64 h) { u64 p = w * h; return w && p / w != h ? -1 : p; }
            static u32 clamped(u32 a, u32 b) { int r; return __builtin_add_overflow((int) a, (int) b, &r) ? 5 : r; }
            static u32 pick(u32 k) {
              switch (k % 6) { case 0: return 17; case 1: return 3; case 2: return 90000; case 3: return 8; case 4: return 1; }
              return 44;
            }
            __attribute__((noinline)) static u32 bump(G u32 *p, u32 by) { u32 old = *p; *p += by; return old; }
            """;

    private static final List<String> SCALARS =
            List.of("u8", "u16", "u32", "u32", "u64", "short", "signed char", "int");
    private static final List<String> VECTORS = List.of("u8x3", "u16x3", "u32x3", "u32x3", "u64x3", "u32x4", "u16x8");

    /** Each struct is in the buffer this often, and is small enough for it. */
    private static final int ELEMENTS = 4;

    /** The members of a struct, as what follows it in C. {@code @} stands for an index that is not chosen yet. */
    private record Struct(String name, List<String> scalars, Map<String, String> vectors) {}

    private final Random random;
    private final StringBuilder text = new StringBuilder(PRELUDE);
    private final List<Struct> buffers = new ArrayList<>();
    private int loops;

    private RandomStructKernels(long seed) {
        random = new Random(seed);
    }

    /** With an odd seed the optimizer takes the machine for one with masks, and vectorizes. */
    static String module(long seed, int kernels) {
        String target = seed % 2 == 0 ? "-target spir64" : "-target x86_64-linux -march=x86-64-v4";
        String options =
                "-x c - -S -emit-llvm -o - -O3 -w -fno-strict-aliasing -ffp-contract=off -fno-math-errno " + target;
        return Judge.CLANG
                .output(source(seed, kernels), options.split(" ", -1))
                .replaceAll("(?m)^define [^@]*void @k", "define spir_kernel void @k");
    }

    static String source(long seed, int kernels) {
        RandomStructKernels sources = new RandomStructKernels(seed);
        for (int i = 0; i < kernels; i++) sources.kernel("k" + i);
        return sources.text.toString();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String pick(String words) {
        return pick(Words.split(words, " "));
    }

    private Struct struct(String name, Struct inner) {
        Struct struct = new Struct(name, new ArrayList<>(), new TreeMap<>());
        List<String> members = new ArrayList<>(List.of(pick(SCALARS) + " a[8];"));
        struct.scalars.add(".a[@ % 8]");
        for (int i = 0, count = 2 + random.nextInt(4); i < count; i++) members.add(member(struct, "m" + i));
        if (inner != null) {
            members.add("struct " + inner.name + " in[2];");
            inner.scalars.forEach(path -> struct.scalars.add(".in[@ % 2]" + path));
            inner.vectors.forEach((path, type) -> struct.vectors.put(".in[@ % 2]" + path, type));
        }
        Collections.shuffle(members, random);
        text.append("struct %s%s { %s };\n"
                .formatted(random.nextInt(4) == 0 ? "__attribute__((packed)) " : "", name, String.join(" ", members)));
        return struct;
    }

    private String member(Struct struct, String name) {
        int kind = random.nextInt(8);
        if (kind == 0) return "u32 " + name + "[0];";
        if (kind < 4) {
            String type = pick(VECTORS);
            struct.vectors.put("." + name, type);
            return type + " " + name + ";";
        }
        struct.scalars.add("." + name + (kind == 4 ? "[@ % 2][@ % 3]" : ""));
        return switch (kind) {
            case 4 -> pick("u8 u16 u32") + " " + name + "[2][3];";
            case 5 -> pick("u64 long") + " " + name + " : " + (1 + random.nextInt(50)) + ";";
            default -> pick(SCALARS) + " " + name + ";";
        };
    }

    private void kernel(String name) {
        Struct inner = struct(name + "_inner", null);
        Struct outer = struct(name + "_outer", inner);
        buffers.clear();
        buffers.addAll(List.of(outer, outer, inner));
        text.append("""
                _Static_assert(sizeof(struct %2$s) * %4$d <= %5$d, "fits");
                void %s(G struct %s *b0, G struct %2$s *b1, G struct %s *b2, G u32 *out) {
                  u64 x = out[1], y = out[2], i = 1;
                """.formatted(name, outer.name, inner.name, ELEMENTS, Buffers.BUFFER_BYTES));
        for (int i = 0; i < 6; i++) text.append("  " + statement(2) + "\n");
        text.append("  out[0] += 1; *(G u64 *) (out + 4) = x ^ y;\n}\n");
    }

    private String element(int buffer) {
        return "b" + buffer + "[" + index() + " % " + ELEMENTS + "]";
    }

    private String index() {
        return pick("i i (u32)x (u32)y 0u 1u 7u");
    }

    private String indexed(String path) {
        return Pattern.compile("@").matcher(path).replaceAll(unused -> index());
    }

    private String place() {
        int buffer = random.nextInt(buffers.size());
        return element(buffer) + indexed(pick(buffers.get(buffer).scalars));
    }

    private String statement(int depth) {
        int buffer = random.nextInt(buffers.size());
        Struct struct = buffers.get(buffer);
        return switch (random.nextInt(depth == 0 ? 9 : 14)) {
            case 0 -> pick("x y") + " = " + value(3) + ";";
            case 1, 2 -> "{ u64 v = " + value(3) + "; " + place() + pick("= = ^=") + " v; }";
            case 3, 4 -> struct.vectors.isEmpty() ? "x += " + value(2) + ";" : vectors(buffer);
            case 5 -> element(0) + " = " + element(1) + ";";
            case 6 ->
                "for (u32 j = 0, n = %s %% 8; j < n; j++) A[j] = %s;"
                        .formatted(value(1), pick("0 -1 A[j+1] (u8)x"))
                        .replace("A[", element(buffer) + ".a[");
            case 7 ->
                "__builtin_memmove((G u8 *) out + 64 + %s %% 9, (G u8 *) out + 64 + %s %% 9, %s);"
                        .formatted(index(), index(), pick("3 16 45 200 (u8)x"));
            case 8 -> "y += bump(out + 8 + " + index() + " % 4, x);";
            case 9 -> "if (" + condition(2) + ") " + statement(depth - 1) + " else " + statement(depth - 1);
            case 10, 11 -> {
                String n = "n" + loops++;
                yield "for (u64 i = 0, %s = %s; i < %1$s; i++) { %s %s }"
                        .formatted(n, pick("3 4 x%5"), statement(depth - 1), statement(0));
            }
            case 12 ->
                "for (u32 j = 0, n = 20 + x %% 50; j < n; j++) { u32 v = out[j + 200]; %s }"
                        .formatted(pick(List.of(
                                "if (v & 4) out[j + 400] = v * 3;",
                                "y += v >> 3;",
                                "if (v > (u32) y) y = v;",
                                "((G u8 *) out)[j + 2400] = v > 255 ? 255 : v;",
                                "out[j + 400] = table[v % 8];",
                                "out[3 * j + 400] = v / 7;")));
            default ->
                "switch (%s %% 4) { case 0: %s break; case 1: %s case 2: %s }"
                        .formatted(value(1), statement(0), statement(0), statement(0));
        };
    }

    /** Clang may store anything in the fourth lane of three, so that is cleared. */
    private String vectors(int buffer) {
        String path = pick(List.copyOf(buffers.get(buffer).vectors.keySet()));
        String type = buffers.get(buffer).vectors.get(path);
        String scalar = type.substring(0, type.indexOf('x'));
        String other = element(buffer) + indexed(path);
        String result = switch (random.nextInt(type.endsWith("3") ? 7 : 5)) {
            case 0 -> "v " + pick("+ - * ^ &") + " " + other;
            case 1 -> "v / (" + other + " | (" + scalar + ") 1)";
            case 2 -> "__builtin_elementwise_" + pick("min max add_sat sub_sat") + "(v, " + other + ")";
            case 3 -> "v + (" + type + ") (v < " + other + ") + (" + scalar + ") x";
            case 4 -> "(v." + pick("x y z") + " = " + value(1) + ", v)";
            case 5 -> "v.zxy - v.yyx";
            default -> "__builtin_convertvector(__builtin_convertvector(v, f32x3) / 3.5f, " + type + ")";
        };
        String place = element(buffer) + indexed(path);
        String clear = type.endsWith("3")
                ? " __builtin_memset((G u8 *) &%s + 3 * sizeof v.x, 0, sizeof v.x);".formatted(place)
                : "";
        return "{ %s v = %s; %2$s = %s;%s y += v.z; }".formatted(type, place, result, clear);
    }

    private String condition(int depth) {
        String sign = pick("(u64) (long) (int) (u8)");
        return sign + value(depth - 1) + " " + pick("< > <= == !=") + " " + sign + value(depth - 1);
    }

    /** An expression of type {@code u64}. */
    private String value(int depth) {
        if (depth <= 0) return "(u64) " + (random.nextBoolean() ? place() : pick("x y i 1 3 255 -1"));
        String form = pick(List.of(
                "A + B",
                "A - B",
                "A * B",
                "A ^ B",
                "A & B",
                "A | B",
                "(u32) A * (u32) B",
                "(short) A",
                "(u8) A + (u16) B",
                "A >> B % 64",
                "(int) A >> B % 32",
                "A << B % 64",
                "A / (B | 1)",
                "(u32) A % ((u32) B | 1)",
                "(int) A / 10",
                "A % 1000",
                "C ? A : B",
                "(C) + (C)",
                "(C) && (C)",
                "sum((u16) A)",
                "area(A, B)",
                "area((u32) A, B >> 31)",
                "clamped(A, B)",
                "pick(A)",
                "table[A % 8]",
                "(unsigned _BitInt(128)) A * B >> 64",
                "(unsigned _BitInt(65)) A + B >> 1",
                "(_BitInt(24)) A / 3",
                "__builtin_rotateleft32(A, B)",
                "__builtin_bswap64(A)",
                "__builtin_popcountl(A)",
                "__builtin_clz(A | 1)",
                "bits((float) A / (float) (int) B)",
                "bits(__builtin_sqrtf((u32) A) * 0.3f + (short) B)"));
        return "(u64) ("
                + Pattern.compile("\\b[ABC]\\b")
                        .matcher(form)
                        .replaceAll(hole -> hole.group().equals("C") ? condition(depth) : "(" + value(depth - 1) + ")")
                + ")";
    }
}
