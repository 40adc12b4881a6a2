package dev.lowerscope.spirv.run;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.machine.Bytes;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.table.Grammar;
import dev.lowerscope.spirv.table.Spv;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntFunction;

/** The values of one function of a binary, and the instructions on them that need to know SPIR-V's types. Constants are made at each use. */
final class BinaryValues {
    final Coder code;

    private final BinaryProgram program;
    private final Shapes shapes;
    private final Map<Op, Reg> held = new HashMap<>();

    /** What access chains lead to. It may say more than their types: how a struct lays out a matrix. */
    private final Map<Op, Shape> targets = new HashMap<>();

    BinaryValues(BinaryProgram program, Coder code) {
        this.program = program;
        this.shapes = program.shapes;
        this.code = code;
    }

    void define(Op op, Reg place) {
        held.put(op, place);
    }

    Type typeOf(Op op) {
        return op.hasType() ? shapes.of(op.type()).type() : BasicType.VOID;
    }

    Shape pointee(Op pointer) {
        if (!pointer.isVariable() && (!pointer.hasType() || !pointer.type().is(Spv.OpTypePointer)))
            throw Rejection.unsupported("cannot run an access through this pointer");
        return requireNonNullElse(targets.get(pointer), shapes.of(pointer.pointee()));
    }

    /** What an access moves. Through an untyped pointer, the value tells that. */
    private Layout moved(Op pointer, Op value) {
        return (pointer.type().is(Spv.OpTypeUntypedPointerKHR) ? shapes.of(value.type()) : pointee(pointer)).layout();
    }

    Reg of(Op op) {
        Reg known = held.get(op);
        if (known != null) return known;
        if (!op.isVariable() && !op.is(Spv.OpUndef) && !op.entry().group().equals("Constant-Creation"))
            throw Rejection.unsupported(
                    "cannot run this with an operand of " + op.entry().name() + " that has no value here");
        Type type = typeOf(op);
        Reg value = switch (op.entry().bareName()) {
            case "Variable", "UntypedVariableKHR" -> program.variables.address(code, op);
            case "ConstantTrue", "SpecConstantTrue" -> code.constant(type, 1);
            case "ConstantFalse", "SpecConstantFalse" -> code.constant(type, 0);
            case "Constant", "SpecConstant" -> number(op, type);
            case "SpecConstantOp" ->
                compute(op, op.enumerant(0).substring(2), op.operands().subList(1, op.operandCount()));
            default -> compute(op, op.entry().bareName(), op.operands());
        };
        OptionalLong id = program.annotations.number(op, "SpecId");
        return (id.isPresent() ? SpelledCalls.specialized(code, id.getAsLong(), value) : value).as(type);
    }

    private Reg number(Op constant, Type type) {
        if (type.bits() <= Long.SIZE) return code.integer(type, constant.number(0));
        BigInteger high = BigInteger.ZERO;
        for (int i = constant.operandCount() - 1; i > 0; i--)
            high = high.shiftLeft(Integer.SIZE).or(BigInteger.valueOf(constant.number(i)));
        return code.integer(
                type, high.shiftLeft(Long.SIZE).or(new BigInteger(Long.toUnsignedString(constant.number(0)))));
    }

    private Reg operand(Operand operand) {
        if (operand instanceof Op op) return of(op);
        return code.i32(operand instanceof Operand.Named named ? named.number() : ((Operand.Literal) operand).bits());
    }

    private Operands operands(Op op, List<Operand> given) {
        return new Operands(code, typeOf(op), given.stream().map(this::operand).toList());
    }

    /** {@code name} and {@code given} are those of the instruction, or of the one that it wraps. */
    Reg compute(Op op, String name, List<Operand> given) {
        Type type = typeOf(op);
        IntFunction<Op> id = index -> (Op) given.get(index);
        IntFunction<Reg> value = index -> of(id.apply(index));
        return switch (name) {
            case "Load" ->
                type instanceof TargetType && id.apply(0).storage().equals("UniformConstant") && program.api.relaxed()
                        ? value.apply(0)
                        : code.load(moved(id.apply(0), op), value.apply(0));
            case "Store" -> code.store(moved(id.apply(0), id.apply(1)), value.apply(0), value.apply(1));
            case "CopyMemory" ->
                code.store(
                        pointee(id.apply(0)).layout(),
                        value.apply(0),
                        code.load(pointee(id.apply(1)).layout(), value.apply(1)));
            case "CopyMemorySized" -> Reg.noneAfter(() -> code.copy(value.apply(0), value.apply(1), value.apply(2)));
            case "AccessChain",
                    "InBoundsAccessChain",
                    "PtrAccessChain",
                    "InBoundsPtrAccessChain",
                    "UntypedAccessChainKHR",
                    "UntypedInBoundsAccessChainKHR",
                    "UntypedPtrAccessChainKHR",
                    "UntypedInBoundsPtrAccessChainKHR" ->
                chain(
                        op,
                        name.contains("Ptr"),
                        given.stream().map(Op.class::cast).toList());
            case "ArrayLength" -> length(pointee(op.op(0)), (int) op.number(1), value.apply(0));
            case "ImageTexelPointer" ->
                code.texel(type, value.apply(0), pointee(op).type(), value.apply(1), code.i32(0));
            case "ConvertPtrToU", "ConvertUToPtr", "Bitcast" -> cast(value.apply(0), type, name.equals("Bitcast"));
            case "PtrDiff" ->
                code.resize(
                        code.binary(
                                Opcode.SDIV,
                                code.sub(value.apply(0), value.apply(1)).as(IntType.I64),
                                pointee(id.apply(0)).size()),
                        type,
                        true);
            case "ExtInst" ->
                given.get(1) instanceof Operand.Named && !op.op(0).text(0).equals(Grammar.DEBUG_INFO)
                        ? ExtendedInstructions.compile(
                                op.op(0).text(0), op.enumerant(1), operands(op, given.subList(2, given.size())))
                        : unknownSet(op);
            case "GroupAsyncCopy" -> {
                List<Reg> in = new ArrayList<>(operands(op, given).all());
                in.set(
                        1,
                        in.get(1)
                                .as(new PointerType(
                                        in.get(1).type().addressSpace(),
                                        pointee(id.apply(1)).type())));
                yield Instructions.compile(name, new Operands(code, type, in));
            }
            default -> Instructions.compile(name, operands(op, given));
        };
    }

    private static Reg unknownSet(Op op) {
        String set = Spelling.readable(op.op(0).text(0));
        if (set.startsWith("NonSemantic.") || set.toLowerCase(Locale.ROOT).contains("debug")) return Reg.VOID;
        throw Rejection.unsupported("cannot run the instructions of " + set);
    }

    private Reg cast(Reg x, Type type, boolean keepsBits) {
        boolean fromPointer = x.scalar().isPointer();
        Type number = new IntType(shapes.pointerWidth);
        if (fromPointer == type.scalar().isPointer()) return code.bitcast(x, type);
        if (fromPointer)
            return keepsBits
                    ? code.bitcast(code.toAddress(x, shapes.pointerWidth, number), type)
                    : code.toAddress(x, shapes.pointerWidth, type);
        return code.fromAddress(keepsBits ? code.bitcast(x, type.withScalar(number)) : x, shapes.pointerWidth, type);
    }

    private Reg chain(Op op, boolean stepsOverPointee, List<Op> given) {
        boolean untyped = !given.get(0).hasType();
        Op base = given.get(untyped ? 1 : 0);
        int next = untyped ? 2 : 1;
        Shape shape;
        Reg address;
        if (untyped) {
            shape = shapes.of(given.get(0));
            address = of(base);
        } else if (program.variables.isArrayOfDescriptors(base)) {
            shape = shapes.of(base.pointee().op(0));
            address = program.variables.descriptor(code, base, of(given.get(next++)));
        } else {
            shape = pointee(base);
            address = of(base);
        }
        if (stepsOverPointee)
            address = code.advance(
                    address,
                    of(given.get(next++)),
                    program.annotations.number(base.type(), "ArrayStride").orElse(shape.size()),
                    shapes.pointerWidth);
        long fixed = 0;
        for (Op step : given.subList(next, given.size())) {
            Reg index = of(step);
            int member = shape.type() instanceof StructType ? code.literal(index) : 0;
            if (shape.type() instanceof StructType) fixed += shape.offset(member);
            else address = code.advance(address, within(shape, index), shape.stride(), shapes.pointerWidth);
            shape = shape.part(member);
        }
        targets.put(op, shape);
        return code.advance(address, fixed);
    }

    /** In a shader, an index past the end of an array does not reach what follows it. Like a device, this clamps it. */
    private Reg within(Shape array, Reg index) {
        long count = array.type().memberCount();
        if (!program.api.relaxed() || count == 0) return index;
        Reg wide = code.resize(index, IntType.I64, true);
        Reg outside = code.icmp(Condition.UGE, wide, count);
        return code.poisonIf(
                outside,
                code.select(outside, code.integer(IntType.I64, count - 1), wide),
                "indexes past the end of its array");
    }

    private Reg length(Shape block, int member, Reg pointer) {
        long start = block.offset(member);
        long stride = Math.max(1, block.part(member).stride());
        return code.query(
                IntType.I32,
                f -> f.machine().memory.at(f.decisive(pointer.slot(0), "an address")) instanceof Bytes bytes
                        ? bytes.length(start, stride)
                        : 0);
    }
}
