package dev.lowerscope.tests.value.genx;

import dev.lowerscope.source.Words;
import dev.lowerscope.tests.value.genx.VectorIr.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Writes seeded random kernels over random element types, widths and strides. They read one surface and write every value
 * to another, and nothing in them is undefined.
 */
final class RandomRegionKernels {
    private static final List<Integer> WIDTHS = List.of(1, 2, 3, 4, 7, 8, 8, 12, 16, 16, 20, 32, 32, 48, 64);
    private static final List<String> INTEGERS = List.of("i8", "i16", "i32", "i32", "i64");
    private static final int BLOCK = 128;

    private final Random random;
    private final VectorIr ir = new VectorIr();
    private final List<Vector> pool = new ArrayList<>();
    private String block = "entry";
    private int stored;

    private RandomRegionKernels(long seed) {
        random = new Random(seed);
    }

    static String module(long seed, int kernels) {
        RandomRegionKernels programs = new RandomRegionKernels(seed);
        for (int i = 0; i < kernels; i++) programs.kernel("k" + i);
        return VectorIr.withKernels(programs.ir.module());
    }

    private void kernel(String name) {
        ir.append("define spir_kernel void @" + name + "(i32 %in, i32 %out) {\nentry:\n");
        block = "entry";
        pool.clear();
        stored = 0;
        int lanes = pick(WIDTHS);
        for (int i = 0; i < 3; i++) {
            Vector result = value(new Vector("", lanes, pick(INTEGERS)), 3);
            store(random.nextInt(4) == 0 ? loop(result) : result);
        }
        ir.append("  ret void\n}\n");
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String pick(String words) {
        return pick(Words.split(words, " "));
    }

    private Vector value(Vector shape, int depth) {
        List<Vector> known =
                pool.stream().filter(old -> old.type().equals(shape.type())).toList();
        if (!known.isEmpty() && random.nextInt(depth <= 0 ? 2 : 6) == 0) return pick(known);
        Vector made = depth <= 0 ? read(load(shape), shape) : compute(shape, depth - 1);
        pool.add(made);
        return made;
    }

    private Vector operand(Vector shape, int depth) {
        return switch (random.nextInt(8)) {
            case 0 -> ir.splat(shape, pick("0 -1 1 2 7 8 -128 100"));
            case 1 -> ir.constant(shape, lane -> random.nextInt(random.nextInt(8) == 0 ? 120 : 8) - 3);
            default -> value(shape, depth);
        };
    }

    private Vector compute(Vector shape, int depth) {
        String name = shape.suffix();
        return switch (random.nextInt(16)) {
            case 0, 1, 2 -> ir.binary(pick("add add sub mul and or xor"), value(shape, depth), operand(shape, depth));
            case 3 ->
                ir.binary(
                        pick("shl lshr ashr"),
                        value(shape, depth),
                        random.nextBoolean()
                                ? ir.splat(shape, random.nextInt(shape.bits()))
                                : ir.binary("and", value(shape, depth), ir.splat(shape, shape.bits() - 1)));
            case 4 -> divide(shape, depth);
            case 5, 6 ->
                ir.emit(
                        shape,
                        "select " + flags(shape.lanes(), depth) + ", " + value(shape, depth) + ", "
                                + operand(shape, depth));
            case 7, 8 -> {
                Vector from = random.nextInt(6) == 0
                        ? flags(shape.lanes(), depth)
                        : value(shape.as(shape.lanes(), pick(INTEGERS)), depth);
                yield ir.cast(from.bits() > shape.bits() ? "trunc" : pick("zext sext"), from, shape.element());
            }
            case 9 ->
                read(
                        value(
                                shape.as(
                                        Math.min(shape.lanes() * (1 + random.nextInt(3)) + random.nextInt(3), 128),
                                        shape.element()),
                                depth),
                        shape);
            case 10, 11 -> write(value(shape, depth), depth);
            case 12 -> shuffle(shape, depth);
            case 13 ->
                random.nextBoolean()
                        ? ir.binary("sub", ir.splat(shape, 0), value(shape, depth))
                        : ir.call(shape, "abs" + name, value(shape, depth) + ", i1 false");
            case 14 ->
                switch (random.nextInt(3)) {
                    case 0 -> ir.call(shape, pick("ctlz cttz") + name, value(shape, depth) + ", i1 false");
                    case 1 ->
                        ir.call(
                                shape,
                                pick("ctpop bitreverse") + name,
                                value(shape, depth).toString());
                    default ->
                        ir.call(
                                shape,
                                pick("smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat") + name,
                                value(shape, depth) + ", " + operand(shape, depth));
                };
            default -> throughFloat(shape, depth);
        };
    }

    private Vector divide(Vector shape, int depth) {
        Vector divisor = shape.bits() == 64 && random.nextInt(4) == 0
                ? ir.splat(shape, 1L << random.nextInt(40))
                : random.nextBoolean()
                        ? ir.splat(shape, pick("1 2 3 7 10 16 100 127 -3"))
                        : ir.binary(
                                "or", ir.binary("and", value(shape, depth), ir.splat(shape, -4)), ir.splat(shape, 2));
        return ir.binary(pick("sdiv udiv srem urem"), value(shape, depth), divisor);
    }

    private Vector real(int lanes, int depth) {
        Vector real = ir.cast(pick("sitofp uitofp"), value(new Vector("", lanes, pick(INTEGERS)), depth), "float");
        return random.nextBoolean() ? real : ir.emit(real, "fneg " + real);
    }

    private Vector throughFloat(Vector shape, int depth) {
        Vector real = ir.binary(pick("fadd fsub"), real(shape.lanes(), depth), real(shape.lanes(), 0));
        if (shape.bits() == 32 && random.nextBoolean()) return ir.cast("bitcast", real, shape.element());
        String limit = (1L << (shape.bits() - 2)) + ".0";
        Vector low = ir.call(real, "maxnum" + real.suffix(), real + ", " + ir.splat(real, "-" + limit));
        return ir.cast(
                "fptosi", ir.call(real, "minnum" + real.suffix(), low + ", " + ir.splat(real, limit)), shape.element());
    }

    private Vector flags(int lanes, int depth) {
        Vector shape = new Vector("", lanes, "i1");
        Vector compared = shape.as(lanes, pick(INTEGERS));
        return switch (depth <= 0 ? 0 : random.nextInt(9)) {
            case 1, 2 ->
                ir.binary(
                        pick("and or xor"),
                        flags(lanes, depth - 1),
                        random.nextInt(3) == 0 ? ir.splat(shape, true) : flags(lanes, depth - 1));
            case 3 ->
                ir.emit(
                        shape,
                        "fcmp " + pick("oeq one olt oge ord uno ueq une ult uge") + " "
                                + ir.cast("bitcast", value(shape.as(lanes, "i32"), 0), "float") + ", "
                                + ir.cast("bitcast", value(shape.as(lanes, "i32"), 0), "float")
                                        .name());
            case 4 -> ir.cast("trunc", value(compared, depth - 1), "i1");
            case 5 ->
                random.nextBoolean() ? ir.constant(shape, lane -> random.nextBoolean()) : reduced(shape, depth - 1);
            default ->
                ir.emit(
                        shape,
                        "icmp " + pick("eq ne slt sge sgt ult ule ugt") + " " + value(compared, depth) + ", "
                                + operand(compared, 0).name());
        };
    }

    private Vector reduced(Vector shape, int depth) {
        Vector all = flags(Math.max(2, pick(WIDTHS)), depth);
        String name = "genx." + pick("any all") + all.suffix();
        ir.declare("i1", name, all.toString());
        Vector one = ir.emit(shape, "call i1 @llvm." + name + "(" + all + ")");
        return ir.emit(
                shape, "select i1 " + one.name() + ", " + flags(shape.lanes(), depth) + ", " + flags(shape.lanes(), 0));
    }

    private Vector shuffle(Vector shape, int depth) {
        Vector from = shape.as(pick(WIDTHS), shape.element());
        int step = random.nextInt(4);
        int start = random.nextInt(2 * from.lanes());
        Vector mask = ir.constant(
                shape.as(shape.lanes(), "i32"),
                lane -> step == 3 ? random.nextInt(2 * from.lanes()) : (start + lane * step) % (2 * from.lanes()));
        return ir.emit(shape, "shufflevector " + value(from, depth) + ", " + value(from, 0) + ", " + mask);
    }

    private Vector load(Vector shape) {
        Vector whole = shape.as(BLOCK * 8 / shape.bits(), shape.element());
        return ir.call(
                whole,
                "genx.oword.ld" + whole.suffix(),
                "i32 0, i32 %in, i32 " + random.nextInt((Buffers.BUFFER_BYTES - BLOCK) / 16));
    }

    /** The arguments of a random region of {@code lanes} in the vector, which has no element twice if it is written. */
    private String region(Vector whole, int lanes, boolean written) {
        for (int tries = 0; ; tries++) {
            int width = pick(IntStream.rangeClosed(1, lanes)
                    .filter(row -> lanes % row == 0 && (row == lanes || random.nextBoolean()))
                    .boxed()
                    .toList());
            int stride = tries > 20 ? written ? 1 : 0 : pick(List.of(0, 1, 1, 1, 2, 3, 4, 8));
            int vertical = tries > 20 ? width * stride : pick(List.of(0, 1, 2, 4, 5, 8, 16, width * stride));
            int room = whole.lanes() - (lanes / width - 1) * vertical - (width - 1) * stride;
            if (room < 1 || (written && (stride == 0 || vertical < width * stride))) continue;
            return "i32 %d, i32 %d, i32 %d, %s, i32 undef"
                    .formatted(vertical, width, stride, start(whole, room, written ? 1 : lanes / width));
        }
    }

    private String start(Vector whole, int room, int rows) {
        int bytes = whole.bits() / 8;
        if (random.nextInt(5) > 0) return "i16 " + (random.nextBoolean() ? 0 : random.nextInt(room) * bytes);
        Vector shape = new Vector("", random.nextBoolean() ? rows : 1, "i16");
        Vector noise = load(shape);
        Vector element = ir.binary(
                "and",
                ir.emit(
                        shape,
                        "shufflevector " + noise + ", " + noise + ", "
                                + ir.constant(shape.as(shape.lanes(), "i32"), lane -> lane % 128)),
                ir.splat(shape, Integer.highestOneBit(room) - 1));
        Vector offsets = ir.binary("mul", element, ir.splat(shape, bytes));
        return shape.lanes() > 1
                ? offsets.toString()
                : "i16 "
                        + ir.emit(shape, "extractelement " + offsets + ", i32 0")
                                .name();
    }

    private static String indexSuffix(String region) {
        return region.contains("<") ? ".v" + LliReference.lanes(region.substring(region.indexOf('<'))) + "i16" : ".i16";
    }

    private Vector read(Vector whole, Vector shape) {
        String region = region(whole, shape.lanes(), false);
        return ir.call(
                shape, "genx.rdregioni" + shape.suffix() + whole.suffix() + indexSuffix(region), whole + ", " + region);
    }

    private Vector write(Vector old, int depth) {
        Vector shape = old.as(
                random.nextBoolean() ? 1 + random.nextInt(old.lanes()) : Math.max(1, old.lanes() / 2), old.element());
        Vector part =
                random.nextBoolean() ? value(shape, depth) : ir.binary("add", read(old, shape), operand(shape, 0));
        return write(
                old, part, region(old, part.lanes(), true), random.nextBoolean() ? null : flags(part.lanes(), depth));
    }

    private Vector write(Vector old, Vector part, String region, Vector mask) {
        return ir.call(
                old,
                "genx.wrregioni" + old.suffix() + part.suffix() + ".i16" + (mask == null ? ".i1" : mask.suffix()),
                old + ", " + part + ", " + region + ", " + (mask == null ? "i1 true" : mask));
    }

    /** Two values go round three times and change places, with a branch inside. Values from before stay in use. */
    private Vector loop(Vector start) {
        Vector other = value(start, 0);
        String n = "n" + ir.nextNumber();
        Vector a = new Vector("%" + n + ".a", start.lanes(), start.element());
        Vector b = new Vector("%" + n + ".b", start.lanes(), start.element());
        ir.append("""
                  br label %N
                N:
                  %N.i = phi i32 [ 0, %FROM ], [ %N.j, %N.end ]
                  %N.a = phi TYPE [ START, %FROM ], [ %N.b, %N.end ]
                  %N.b = phi TYPE [ OTHER, %FROM ], [ %N.c, %N.end ]
                """.replace("FROM", block)
                .replace("TYPE", a.type())
                .replace("START", start.name())
                .replace("OTHER", other.name())
                .replace("N", n));
        pool.addAll(List.of(a, a, b));
        Vector before = write(pick(List.of(a, b, start)), 1);
        List<Vector> visible = List.copyOf(pool);
        ir.append("  %N.odd = trunc i32 %N.i to i1\n  br i1 %N.odd, label %N.then, label %N.end\nN.then:\n"
                .replace("N", n));
        Vector inside = random.nextBoolean() ? write(before, 1) : ir.binary("sub", b, value(a, 1));
        pool.retainAll(visible);
        ir.append("""
                  br label %N.end
                N.end:
                  %N.c = phi TYPE [ BEFORE, %N ], [ WHAT, %N.then ]
                  %N.j = add i32 %N.i, 1
                  %N.more = icmp ult i32 %N.j, 3
                  br i1 %N.more, label %N, label %N.exit
                N.exit:
                """.replace("TYPE", a.type())
                .replace("BEFORE", before.name())
                .replace("WHAT", inside.name())
                .replace("N", n));
        block = n + ".exit";
        return ir.binary("xor", new Vector("%" + n + ".c", a.lanes(), a.element()), pick(List.of(a, b)));
    }

    private void store(Vector value) {
        int perBlock = BLOCK * 8 / value.bits();
        Vector padded = value.as((value.lanes() + perBlock - 1) / perBlock * perBlock, value.element());
        padded = write(ir.splat(padded, 0), value, "i32 0, i32 " + value.lanes() + ", i32 1, i16 0, i32 undef", null);
        for (int start = 0; start < padded.lanes(); start += perBlock) {
            Vector part = padded.as(perBlock, value.element());
            part = ir.call(
                    part,
                    "genx.rdregioni" + part.suffix() + padded.suffix() + ".i16",
                    "%s, i32 0, i32 %d, i32 1, i16 %d, i32 undef"
                            .formatted(padded, perBlock, start * value.bits() / 8));
            String arguments = "i32 %out, i32 " + stored++ * BLOCK / 16 + ", " + part;
            ir.declare("void", "genx.oword.st" + part.suffix(), arguments);
            ir.append("  call void @llvm.genx.oword.st" + part.suffix() + "(" + arguments + ")\n");
        }
    }
}
