package dev.lowerscope.genx.passes;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.table.Field;
import dev.lowerscope.genx.table.GenxOp;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The saturating products of integers. vISA saturates {@code mul} and {@code mad} only on floats, and {@code shl} only within
 * 33 bits, so the exact result is made in a wider type and then clamped.
 */
final class SaturatingProducts {
    private static final Pattern NAME = Pattern.compile("llvm\\.genx\\.[su][su](mul|mad|shl)\\.sat");

    private SaturatingProducts() {}

    static boolean includes(String intrinsic) {
        return NAME.matcher(intrinsic).matches();
    }

    static Value expand(IrBuilder b, GenxOp op, Instruction call) {
        List<Value> arguments = call.arguments().subList(0, op.arity());
        if (!call.scalarType().isInteger()
                || arguments.stream().anyMatch(x -> !x.scalarType().isInteger() || Elements.bytes(x.type()) > 4))
            throw Rejection.unsupported(op.name() + " takes integers of up to 32 bits");
        boolean shift = op.opcode().equals("ISA_SHL");
        boolean small = !shift && arguments.stream().allMatch(x -> Elements.bytes(x.type()) <= 2);
        Type wide = call.type().withScalar(small && Elements.bytes(call.type()) <= 4 ? IntType.I32 : IntType.I64);
        List<Value> in = IntStream.range(0, arguments.size())
                .mapToObj(i -> Calls.extend(b, arguments.get(i), wide, isSigned(op, i)))
                .toList();
        Value exact = shift ? b.shl(in.get(0), b.and(in.get(1), 31)) : b.mul(in.get(0), in.get(1));
        if (in.size() > 2) exact = b.add(exact, in.get(2));
        return clamp(b, exact, isSigned(op, 0) || isSigned(op, 1), call.type(), isSigned(op, Field.RESULT));
    }

    private static boolean isSigned(GenxOp op, int argument) {
        return !requireNonNull(op.fieldFor(argument)).isUnsigned();
    }

    private static Value clamp(IrBuilder b, Value x, boolean fromSigned, Type type, boolean toSigned) {
        if (Elements.bytes(x.type()) == 4)
            return Calls.mixed(b, (toSigned ? "s" : "u") + (fromSigned ? "s" : "u") + "trunc.sat", type, x);
        long greatest = -1L >>> (Long.SIZE - type.scalarBits() + (toSigned ? 1 : 0));
        Value clamped =
                fromSigned ? b.intrinsic("llvm.smax", x, Constant.integer(x.type(), toSigned ? ~greatest : 0)) : x;
        clamped = b.intrinsic(
                fromSigned && toSigned ? "llvm.smin" : "llvm.umin", clamped, Constant.integer(x.type(), greatest));
        return b.resize(clamped, type, false);
    }
}
