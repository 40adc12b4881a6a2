package dev.lowerscope.dxil.run;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.Combiner;
import dev.lowerscope.run.code.Library;
import dev.lowerscope.run.code.ThreadQuery;
import dev.lowerscope.run.code.WaveOps;
import dev.lowerscope.run.machine.Collective;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.source.Words;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The operations that compute, or that threads do together, by their names in the table. */
final class Operations {
    /** The intrinsics that are one operation with the same operands, without {@code llvm.dx.}. */
    static final Map<String, String> OF_INTRINSIC = Words.pairs(
            "firstbituhigh=FirstbitHi firstbitshigh=FirstbitSHi asdouble=MakeDouble splitdouble=SplitDouble legacyf16tof32=LegacyF16ToF32 legacyf32tof16=LegacyF32ToF16 imul=IMul umul=UMul dot2=Dot2 dot3=Dot3 dot4=Dot4 dot2add=Dot2AddHalf");

    private static final Map<String, String> FUNCTIONS = Words.pairs(
            "Abs=fabs Saturate=saturate Cos=cos Sin=sin Tan=tan ACos=acos ASin=asin ATan=atan HCos=cosh HSin=sinh HTan=tanh Exp2=exp2 Frac=frac Log2=log2 Sqrt=sqrt RSqrt=rsqrt Round=rint Floor=floor Ceil=ceil Trunc=trunc CountBits=popcount FMax=fmax FMin=fmin SMax=s_max SMin=s_min UMax=u_max UMin=u_min FMad=mad Fma=fma IMad=s_mad UMad=u_mad FDot=dot");
    private static final Map<String, ThreadQuery> QUERIES = Map.of(
            "ThreadId",
            ThreadQuery.GLOBAL_ID,
            "GroupId",
            ThreadQuery.GROUP_ID,
            "ThreadIdInGroup",
            ThreadQuery.LOCAL_ID,
            "FlattenedThreadIdInGroup",
            ThreadQuery.LOCAL_INDEX,
            "WaveGetLaneIndex",
            ThreadQuery.LANE,
            "WaveGetLaneCount",
            ThreadQuery.WAVE_WIDTH,
            "GetGroupWaveIndex",
            ThreadQuery.WAVE_ID,
            "GetGroupWaveCount",
            ThreadQuery.WAVE_COUNT);

    private Operations() {}

    /** {@code in} are the operands after the opcode. Null if it is none of these. */
    static @Nullable Reg compile(Coder code, String name, Type type, List<Reg> in) {
        Library library = new Library(code);
        if (FUNCTIONS.containsKey(name)) return library.call(FUNCTIONS.get(name), type, in);
        if (QUERIES.containsKey(name))
            return QUERIES.get(name).along(code, type, in.isEmpty() ? code.i32(0) : in.get(0));
        if (name.equals("WaveIsFirstLane")) return code.isFirstLane();
        if (name.equals("IsHelperLane")) return code.query(type, f -> f.thread.isHelper() ? 1 : 0);
        if (in.isEmpty()) return null;
        Reg x = in.get(0);
        int half = in.size() / 2;
        return switch (name) {
            case "IsNaN", "IsInf", "IsFinite", "IsNormal" ->
                code.is(name.substring(2).toLowerCase(Locale.ROOT), x);
            case "Rbits" -> code.reverse(x, 1);
            case "FirstbitLo" -> code.firstBit(x, type, false, false);
            case "FirstbitHi", "FirstbitSHi" -> {
                // These count from the top.
                Reg place = code.firstBit(x, type, true, name.equals("FirstbitSHi"));
                yield code.select(code.icmp(Condition.SLT, place, 0), place, code.sub(code.i32(x.width() - 1), place));
            }
            case "IMul", "UMul" ->
                code.pair(type, code.productHigh(x, in.get(1), name.equals("IMul")), code.mul(x, in.get(1)));
            case "UDiv" ->
                code.pair(
                        type,
                        code.freeze(code.binary(Opcode.UDIV, x, in.get(1))),
                        code.freeze(code.binary(Opcode.UREM, x, in.get(1))));
            case "UAddc" -> code.pair(type, code.add(x, in.get(1)), code.overflows(Opcode.ADD, x, in.get(1), false));
            case "USubb" -> code.pair(type, code.sub(x, in.get(1)), code.overflows(Opcode.SUB, x, in.get(1), false));
            case "Ibfe", "Ubfe" ->
                code.extractBits(in.get(2), places(code, in.get(1)), places(code, x), name.equals("Ibfe"));
            case "Bfi" -> code.insertBits(in.get(3), in.get(2), places(code, in.get(1)), places(code, x));
            case "Dot2", "Dot3", "Dot4" ->
                library.call("dot", Reg.vector(in.subList(0, half)), Reg.vector(in.subList(half, in.size())));
            case "Dot2AddHalf" ->
                code.loosely(
                        Opcode.FADD,
                        x,
                        library.call(
                                "dot",
                                code.convertFloat(Reg.vector(in.subList(1, 3)), type),
                                code.convertFloat(Reg.vector(in.subList(3, 5)), type)));
            case "Dot4AddI8Packed", "Dot4AddU8Packed" ->
                code.add(x, code.dotOfBytes(in.get(1), name.contains("I8"), in.get(2), name.contains("I8")));
            case "MakeDouble" ->
                code.or(
                        code.resize(x, IntType.I64, false),
                        code.binary(Opcode.SHL, code.resize(in.get(1), IntType.I64, false), Integer.SIZE));
            case "SplitDouble" -> {
                Reg bits = x.as(x.type().withScalar(IntType.I64));
                yield code.pair(
                        type,
                        code.resize(bits, IntType.I32, false),
                        code.resize(code.shiftRight(bits, Integer.SIZE, false), IntType.I32, false));
            }
            case "BitcastI16toF16",
                    "BitcastF16toI16",
                    "BitcastI32toF32",
                    "BitcastF32toI32",
                    "BitcastI64toF64",
                    "BitcastF64toI64" -> x;
            case "LegacyF32ToF16" -> library.toHalfBits(x, type);
            case "LegacyF16ToF32" -> library.fromHalfBits(x, type);
            case "LegacyDoubleToFloat" -> code.convertFloat(x, type);
            case "LegacyDoubleToSInt32", "LegacyDoubleToUInt32" -> code.toInteger(x, type, name.contains("SInt"), true);
            case "VectorReduceAnd" -> code.fold(x, code::and);
            case "VectorReduceOr" -> code.fold(x, code::or);
            case "Discard" -> Reg.noneAfter(() -> code.discardIf(x));
            case "Barrier", "BarrierByMemoryType", "BarrierByMemoryHandle" ->
                (code.literal(in.get(in.size() - 1)) & 1) == 0
                        ? Reg.VOID
                        : Reg.noneAfter(() -> code.barrier(Collective.Scope.GROUP));
            case "DerivCoarseX", "DerivCoarseY", "DerivFineX", "DerivFineY" ->
                code.derivative(x, name.endsWith("Y"), name.contains("Fine"));
            default -> wave(code, name, in);
        };
    }

    private static Reg places(Coder code, Reg count) {
        return code.binary(Opcode.AND, count, count.width() - 1);
    }

    private static @Nullable Reg wave(Coder code, String name, List<Reg> in) {
        Reg x = in.get(0);
        WaveOps.Scan scan = name.startsWith("WavePrefix") ? WaveOps.Scan.EXCLUSIVE : WaveOps.Scan.REDUCE;
        java.util.function.Function<Combiner, Reg> across =
                combiner -> code.combine(Collective.Scope.WAVE, scan, combiner, x);
        return switch (name) {
            case "WaveActiveAnyTrue" -> across.apply(Combiner.OR);
            case "WaveActiveAllTrue" -> across.apply(Combiner.AND);
            case "WaveActiveOp", "WavePrefixOp" ->
                across.apply(List.of(Combiner.ADD, Combiner.MUL, Combiner.MIN, Combiner.MAX)
                        .get(code.literal(in.get(1)))
                        .on(x.type(), code.literal(in.get(2)) == 0));
            case "WaveActiveBit" ->
                across.apply(List.of(Combiner.AND, Combiner.OR, Combiner.XOR).get(code.literal(in.get(1))));
            case "WaveAllBitCount", "WavePrefixBitCount" -> code.countLanes(scan, x);
            case "WaveActiveAllEqual" -> code.allEqual(x);
            case "WaveActiveBallot" -> code.ballot(x);
            case "WaveReadLaneAt" -> code.readLane(x, in.get(1));
            case "WaveReadLaneFirst" -> code.readFirstLane(x);
            case "QuadReadLaneAt" -> code.readQuadLane(x, in.get(1));
            case "QuadOp" -> code.acrossQuad(x, code.literal(in.get(1)) + 1);
            case "QuadVote" ->
                code.combine(
                        Collective.Scope.WAVE, scan, code.literal(in.get(1)) == 0 ? Combiner.OR : Combiner.AND, x, 4);
            default -> null;
        };
    }
}
