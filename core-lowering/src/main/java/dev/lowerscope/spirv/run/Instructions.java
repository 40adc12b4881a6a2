package dev.lowerscope.spirv.run;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.constant.FloatMath;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.Library;
import dev.lowerscope.run.code.Slack;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The core instructions that need nothing but their operands, by their names without {@code Op}. */
final class Instructions {
    private static final Map<String, String> BINARY = Words.pairs(
            "IAdd=ADD ISub=SUB IMul=MUL UDiv=UDIV SDiv=SDIV UMod=UREM BitwiseAnd=AND BitwiseOr=OR BitwiseXor=XOR LogicalAnd=AND LogicalOr=OR LogicalNotEqual=XOR ShiftLeftLogical=SHL ShiftRightLogical=LSHR ShiftRightArithmetic=ASHR FAdd=FADD FSub=FSUB FMul=FMUL FDiv=FDIV FRem=FREM VectorTimesScalar=FMUL");
    private static final Map<String, String> RELATIONS =
            Words.pairs("Equal=EQ NotEqual=NE LessThan=LT GreaterThan=GT LessThanEqual=LE GreaterThanEqual=GE");
    private static final Pattern COMPARISON =
            Pattern.compile("(I|Logical|Ptr|U|S|FOrd|FUnord)((?:Not)?Equal|(?:Less|Greater)Than(?:Equal)?)");
    private static final Pattern DOT = Pattern.compile("(S|U|SU)Dot(AccSat)?(?:KHR)?");

    private Instructions() {}

    static Reg compile(String name, Operands in) {
        Reg result = GroupInstructions.compile(name, in);
        if (result == null) result = ImageInstructions.compile(name, in);
        if (result == null) result = ofThread(name, in);
        if (result == null && in.count() > 0) result = arithmetic(name, in);
        if (result == null) throw Rejection.unsupported("cannot run Op" + name);
        return result;
    }

    private static @Nullable Reg ofThread(String name, Operands in) {
        Coder code = in.code();
        return switch (name) {
            case "Nop", "Line", "NoLine", "LifetimeStart", "LifetimeStop", "AssumeTrueKHR" -> Reg.VOID;
            case "DemoteToHelperInvocation", "Kill", "TerminateInvocation" -> {
                code.discardIf(code.constant(IntType.I1, 1));
                if (!name.startsWith("Demote")) code.emit(f -> f.thread.end());
                yield Reg.VOID;
            }
            case "IsHelperInvocationEXT" -> code.query(in.type(), f -> f.thread.isHelper() ? 1 : 0);
            case "Undef" -> code.undefined(in.type());
            case "ConstantNull" -> code.constant(in.type(), 0);
            default -> null;
        };
    }

    private static @Nullable Reg arithmetic(String name, Operands in) {
        Coder code = in.code();
        Type type = in.type();
        Reg x = in.get(0);
        Reg y = in.last();
        if (BINARY.containsKey(name)) {
            Opcode opcode = Opcode.valueOf(BINARY.get(name));
            return opcode.group() == Opcode.Group.FLOAT
                    ? code.arithmetic(opcode, x, y)
                    : code.binary(opcode, x, code.resize(y, x.type(), false));
        }
        Matcher comparison = COMPARISON.matcher(name);
        if (comparison.matches()) {
            String relation = requireNonNull(RELATIONS.get(comparison.group(2)));
            String prefix = comparison.group(1);
            if (prefix.startsWith("F")) return code.fcmp(Condition.valueOf(prefix.charAt(1) + relation), x, y);
            return code.icmp(Condition.valueOf(prefix.matches("[US]") ? prefix + relation : relation), x, y);
        }
        Matcher dot = DOT.matcher(name);
        if (dot.matches()) return integerDot(in, dot.group(1), dot.group(2) != null);
        return switch (name) {
            case "CopyObject",
                    "CopyLogical",
                    "ExpectKHR",
                    "ArithmeticFenceEXT",
                    "PtrCastToGeneric",
                    "GenericCastToPtr" -> x;
            case "SNegate" -> code.negate(x);
            case "FNegate" -> code.fneg(x);
            case "Not", "LogicalNot" -> code.not(x);
            case "SRem", "SMod" -> remainder(code, x, y, name.equals("SMod"));
            case "FMod" -> code.function((a, b, c) -> a % b * b < 0 ? a % b + b : a % b, Slack.NONE, x, y);
            case "FmaKHR" -> in.library("fma");
            case "Dot" -> in.library("dot");
            case "IAddCarry" ->
                code.pair(type, code.add(x, y), code.resize(code.overflows(Opcode.ADD, x, y, false), x.type(), false));
            case "ISubBorrow" ->
                code.pair(type, code.sub(x, y), code.resize(code.overflows(Opcode.SUB, x, y, false), x.type(), false));
            case "UMulExtended", "SMulExtended" ->
                code.pair(type, code.mul(x, y), code.productHigh(x, y, name.startsWith("S")));
            case "BitFieldInsert" -> code.insertBits(x, in.get(1), in.get(2), y);
            case "BitFieldSExtract", "BitFieldUExtract" -> code.extractBits(x, in.get(1), y, name.contains("SE"));
            case "BitReverse" -> code.reverse(x, 1);
            case "BitCount" -> in.library("popcount");
            case "Any" -> code.resize(code.fold(code.isNonZero(x), code::or), type, false);
            case "All" -> code.resize(code.fold(code.isNonZero(x), code::and), type, false);
            case "IsNan", "IsInf", "IsFinite", "IsNormal" ->
                code.is(name.substring(2).toLowerCase(Locale.ROOT), x);
            case "SignBitSet" -> code.icmp(Condition.SLT, x.as(x.type().withScalar(new IntType(x.width()))), 0);
            case "LessOrGreater" -> code.fcmp(Condition.ONE, x, y);
            case "Ordered" -> code.fcmp(Condition.ORD, x, y);
            case "Unordered" -> code.fcmp(Condition.UNO, x, y);
            case "Select" -> code.select(x, in.get(1), y);
            case "DPdx", "DPdy", "DPdxFine", "DPdyFine", "DPdxCoarse", "DPdyCoarse" ->
                code.derivative(x, name.startsWith("DPdy"), name.endsWith("Fine"));
            case "Fwidth", "FwidthFine", "FwidthCoarse" -> code.width(x, name.endsWith("Fine"));
            default -> conversion(name, in);
        };
    }

    /** A scalar operand holds four bytes. */
    private static Reg integerDot(Operands in, String signs, boolean accumulates) {
        Coder code = in.code();
        Type wide = new IntType(2 * (int) in.type().bits() + Byte.SIZE);
        BiFunction<Reg, Boolean, Reg> lanes = (value, signed) -> code.resize(
                value.type().isVector() ? value : code.bitcast(value, new VectorType(IntType.I8, 4)), wide, signed);
        boolean signed = signs.startsWith("S");
        Reg sum = code.fold(
                code.mul(lanes.apply(in.get(0), signed), lanes.apply(in.get(1), signs.equals("S"))), code::add);
        return accumulates
                ? code.saturate(code.add(sum, code.resize(in.get(2), wide, signed)), true, in.type(), signed)
                : code.resize(sum, in.type(), false);
    }

    private static @Nullable Reg conversion(String name, Operands in) {
        Coder code = in.code();
        Type type = in.type();
        Reg x = in.get(0);
        boolean saturates = code.rules().saturates();
        return switch (name) {
            case "ConvertFToU", "ConvertFToS" -> code.toInteger(x, type, name.endsWith("S"), saturates);
            case "ConvertUToF", "ConvertSToF" -> code.toFloat(x, type, name.contains("STo"));
            case "UConvert", "SConvert" ->
                saturates
                        ? code.saturate(x, name.startsWith("S"), type, name.startsWith("S"))
                        : code.resize(x, type, name.startsWith("S"));
            case "SatConvertSToU", "SatConvertUToS" -> code.saturate(x, name.endsWith("U"), type, name.endsWith("S"));
            case "FConvert" -> code.convertFloat(x, type);
            case "QuantizeToF16" ->
                code.convertFloat(
                        code.map(
                                type.withScalar(FloatType.HALF),
                                (bits, b, c) -> FloatMath.flushed(FloatType.HALF, bits),
                                code.convertFloat(x, FloatType.HALF)),
                        type);
            case "ConvertFToBF16INTEL" -> code.convertFloat(x, FloatType.BFLOAT);
            case "ConvertBF16ToFINTEL" -> code.convertFloat(x.as(type.withScalar(FloatType.BFLOAT)), type);
            case "Bitcast" -> code.bitcast(x, type);
            default -> composite(name, in);
        };
    }

    private static @Nullable Reg composite(String name, Operands in) {
        Coder code = in.code();
        Reg x = in.get(0);
        IntFunction<List<Integer>> literals = first ->
                IntStream.range(first, in.count()).mapToObj(in::literal).toList();
        return switch (name) {
            case "CompositeConstruct", "ConstantComposite", "SpecConstantComposite" -> Reg.join(in.type(), in.all());
            case "CompositeExtract" -> x.member(literals.apply(1));
            case "CompositeInsert" -> in.get(1).with(literals.apply(2), x);
            case "VectorExtractDynamic" -> code.pick(in.get(1), x.lanes());
            case "VectorInsertDynamic" -> code.withLane(x, in.get(2), in.get(1));
            case "VectorShuffle" -> {
                List<Reg> lanes = Stream.concat(x.lanes().stream(), in.get(1).lanes().stream())
                        .toList();
                yield Reg.vector(in.all().stream()
                        .skip(2)
                        .map(index -> code.pick(index, lanes))
                        .toList());
            }
            case "Transpose" -> Library.transpose(cells(x), x.size() / columns(x), columns(x));
            case "MatrixTimesScalar" -> code.arithmetic(Opcode.FMUL, cells(x), in.get(1));
            case "VectorTimesMatrix" -> product(in, x.size(), 1, columns(in.get(1)));
            case "MatrixTimesVector", "MatrixTimesMatrix", "OuterProduct" ->
                product(in, columns(x), x.size() / columns(x), in.get(1).size() / columns(x));
            default -> null;
        };
    }

    private static Reg product(Operands in, int inner, int rows, int columns) {
        return new Library(in.code()).multiply(cells(in.get(0)), cells(in.get(1)), rows, inner, columns);
    }

    /** A matrix is held as an array of columns. */
    private static Reg cells(Reg matrix) {
        return Reg.vector(matrix.leaves());
    }

    private static int columns(Reg matrix) {
        return matrix.type().isAggregate() ? (int) matrix.type().memberCount() : 1;
    }

    /** Vulkan defines neither kind for a negative operand. There it gives what some devices do: the remainder without signs. */
    private static Reg remainder(Coder code, Reg x, Reg y, boolean signOfDivisor) {
        if (code.rules().api().equals(VulkanDialect.VULKAN)) {
            Reg negative = code.icmp(Condition.SLT, code.or(x, y), 0);
            return code.poisonIf(
                    negative, code.binary(Opcode.UREM, x, y), "has a negative operand, which Vulkan does not allow");
        }
        Reg rest = code.binary(Opcode.SREM, x, y);
        if (!signOfDivisor) return rest;
        Reg opposite = code.and(code.isNonZero(rest), code.icmp(Condition.SLT, code.xor(rest, y), 0));
        return code.select(opposite, code.add(rest, y), rest);
    }
}
