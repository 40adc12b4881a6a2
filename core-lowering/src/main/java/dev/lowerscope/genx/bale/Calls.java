package dev.lowerscope.genx.bale;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsic;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Builds calls of GenX intrinsics, under the full names that IGC gives them. */
public final class Calls {
    public static final String READ_PREDICATE = "llvm.genx.rdpredregion";
    public static final String WRITE_PREDICATE = "llvm.genx.wrpredregion";

    private Calls() {}

    /** Calls {@code llvm.genx.NAME}, overloaded on the given types. */
    public static Instruction call(
            IrBuilder b, String name, Type result, List<? extends Value> arguments, Type... overloads) {
        String suffixes = Arrays.stream(overloads)
                .map(type -> "." + Intrinsic.mangle(type))
                .collect(joining());
        return b.intrinsic("llvm.genx." + name + suffixes, result, arguments);
    }

    /** Calls an intrinsic whose result and arguments have one type. */
    public static Instruction uniform(IrBuilder b, String name, Value... arguments) {
        return call(b, name, arguments[0].type(), List.of(arguments), arguments[0].type());
    }

    /** Calls an intrinsic that is overloaded on its result and on its arguments. */
    public static Instruction mixed(IrBuilder b, String name, Type result, Value... arguments) {
        return call(b, name, result, List.of(arguments), result, arguments[0].type());
    }

    public static boolean is(Value value, String intrinsic) {
        return value instanceof Instruction call && call.calls(intrinsic);
    }

    public static void requireType(Instruction call, FunctionType wanted) {
        if (!wanted.equals(call.callSite().type()))
            throw new Rejection(GenxKind.OPERAND, call.span(), call.intrinsic() + " must have the type " + wanted);
    }

    /** The lanes of a region, as a vector. */
    public static Value read(IrBuilder b, Value vector, Region region) {
        return read(b, vector, region, new VectorType(vector.scalarType(), region.lanes()));
    }

    /** The lanes of a region, as a vector or, if there is only one, as a scalar. */
    public static Value read(IrBuilder b, Value value, Region region, Type type) {
        if (region.index() == null && Constants.isPlain(value)) {
            int[] elements = region.elements();
            return Constants.of(type, lane -> Constants.lane(value, elements[lane]));
        }
        if (region.isAllOf(value.type())) return b.bitcast(value, type);
        Type whole = new VectorType(type.scalar(), value.lanes());
        List<Value> arguments = new ArrayList<>(List.of(b.bitcast(value, whole)));
        arguments.addAll(parameters(b, region));
        Type start = arguments.get(4).type();
        return call(b, "rdregion" + letter(type), type, arguments, type, whole, start);
    }

    public static Value write(IrBuilder b, Value old, Value part, Region region) {
        return write(b, old, part, region, ConstantInt.i1(true));
    }

    public static Value write(IrBuilder b, Value old, Value part, Region region, Value mask) {
        List<Value> arguments = new ArrayList<>(List.of(old, part));
        arguments.addAll(parameters(b, region));
        arguments.add(mask);
        Type whole = old.type();
        Type start = arguments.get(5).type();
        return call(b, "wrregion" + letter(whole), whole, arguments, whole, part.type(), start, mask.type());
    }

    /** Puts a run of lanes into a vector of data or of flags. */
    public static Value join(IrBuilder b, Value old, Value part, int start) {
        Type type = old.type();
        if (Elements.isPredicate(type))
            return call(b, "wrpredregion", type, List.of(old, part, ConstantInt.i32(start)), type, part.type());
        int lanes = part.lanes();
        int bytes = Elements.bytes(type);
        return write(b, old, part, new Region(bytes, lanes, 0, lanes, 1, start * bytes, null, 0));
    }

    public static Value readPredicate(IrBuilder b, Value flags, int start, int lanes) {
        Type type = new VectorType(IntType.I1, lanes);
        if (Constants.isPlain(flags)) return Constants.of(type, lane -> Constants.lane(flags, start + lane));
        return type.equals(flags.type()) ? flags : mixed(b, "rdpredregion", type, flags, ConstantInt.i32(start));
    }

    /** The same bits as another type. */
    public static Value reinterpret(IrBuilder b, Value value, Type type) {
        if (value.type().equals(type) || !Constants.isPlain(value)) return b.bitcast(value, type);
        return Constants.reinterpret(value, type);
    }

    /** Extends integers, and unlike the builder folds vectors of constants too. */
    public static Value extend(IrBuilder b, Value value, Type type, boolean signed) {
        if (!Constants.isPlain(value)) return b.resize(value, type, signed);
        return Constants.of(
                type,
                lane -> b.resize(
                        Constant.integer(value.scalarType(), Constants.bits(value, lane)), type.scalar(), signed));
    }

    /** A scalar in every lane of the type; the value itself if it has the type already. */
    public static Value spread(IrBuilder b, Value scalar, Type type) {
        if (scalar.type().equals(type)) return scalar;
        return read(b, scalar, Region.strided(type, 0, type.lanes(), type.lanes() == 1 ? 1 : 0), type);
    }

    private static String letter(Type type) {
        return Elements.isFloat(type) ? "f" : "i";
    }

    /** The vertical stride, the width, the stride, the start, and the width of the parent, of which we promise nothing. */
    private static List<Value> parameters(IrBuilder b, Region region) {
        Value index = region.index();
        Value start = Constant.integer(IntType.I16, region.offset());
        if (index != null) {
            if (index.type().isVector()) {
                Type type = region.rows() == 1 ? IntType.I16 : new VectorType(IntType.I16, region.rows());
                index = read(b, index, Region.strided(type, region.firstRow(), region.rows(), 1), type);
            }
            start = region.offset() == 0 ? index : b.add(index, region.offset());
        }
        return List.of(
                ConstantInt.i32(region.verticalStride()),
                ConstantInt.i32(region.width()),
                ConstantInt.i32(region.stride()),
                start,
                index == null ? Constant.undef(IntType.I32) : ConstantInt.i32(0));
    }
}
