package dev.lowerscope.dxil.resource;

import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Bits;
import dev.lowerscope.transform.Members;
import java.util.ArrayList;
import java.util.List;

/** Moves 64-bit values as pairs of words, which typed buffers always need and raw ones below shader model 6.3. */
public final class WideAccess {
    private static final String RULE = "move 64-bit values as pairs of words";

    private WideAccess() {}

    /** Rewrites the instruction if it is such an access. */
    public static void expand(PassContext context, Instruction call, Version model) {
        String intrinsic = call.intrinsic();
        if (List.of(Storage.LOAD_TEXEL, Storage.LOAD_SAMPLE, Storage.STORE_TEXEL)
                .contains(intrinsic)) {
            expandTexel(context, call);
            return;
        }
        boolean raw = intrinsic.equals(Storage.LOAD_RAW) || intrinsic.equals(Storage.STORE_RAW);
        if (raw ? model.atLeast(6, 3) : !intrinsic.equals(Storage.LOAD_TYPED) && !intrinsic.equals(Storage.STORE_TYPED))
            return;
        Type type = call.type().isVoid()
                ? call.operand(raw ? 3 : 2).type()
                : call.type().parts().get(0);
        if (type.scalarBits() != 64) return;
        if (!raw) requireFit(type);
        IrBuilder builder = context.before(call, RULE);
        if (call.type().isVoid()) store(builder, call, builder.lanes(call.operand(raw ? 3 : 2)), raw);
        else load(builder, call, type, raw);
    }

    private static void requireFit(Type element) {
        if (element.lanes() > 2)
            throw new Rejection(
                    DxilKind.RESOURCE, "an element of a typed buffer has at most 16 bytes, so it cannot be " + element);
    }

    private static void expandTexel(PassContext context, Instruction call) {
        Type type = call.type().isVoid() ? call.operand(2).type() : call.type();
        if (type.scalarBits() != 64) return;
        requireFit(type);
        IrBuilder builder = context.before(call, RULE);
        if (call.type().isVoid()) {
            store(builder, call, builder.lanes(call.operand(2)), false);
            return;
        }
        Value words =
                builder.intrinsic(call.intrinsic(), new VectorType(IntType.I32, 2 * type.lanes()), call.arguments());
        call.replaceWith(builder.gather(type, joined(builder, words, type.scalar())));
    }

    private static List<Value> joined(IrBuilder builder, Value words, Type scalar) {
        List<Value> halves = builder.lanes(words);
        List<Value> lanes = new ArrayList<>();
        for (int i = 0; i < halves.size(); i += 2) {
            List<Value> pair = halves.subList(i, i + 2);
            if (scalar == FloatType.DOUBLE) lanes.add(builder.intrinsic("llvm.dx.asdouble", FloatType.DOUBLE, pair));
            else lanes.add(Bits.slice(builder, pair::get, IntType.I32, 0, IntType.I64));
        }
        return lanes;
    }

    /** The handle and the address of the pair of values that starts at a lane. */
    private static List<Value> address(IrBuilder builder, Instruction call, boolean raw, int lane) {
        List<Value> address = new ArrayList<>(call.arguments().subList(0, raw ? 3 : 2));
        int moved = HandleType.of(address.get(0).type()).kind() == ResourceKind.STRUCTURED_BUFFER ? 2 : 1;
        if (lane > 0) address.set(moved, builder.add(address.get(moved), 8L * lane));
        return address;
    }

    private static void load(IrBuilder builder, Instruction call, Type type, boolean raw) {
        List<Value> lanes = new ArrayList<>();
        List<Value> loads = new ArrayList<>();
        while (lanes.size() < type.lanes()) {
            Type words = new VectorType(IntType.I32, 2 * Math.min(2, type.lanes() - lanes.size()));
            Value load = builder.intrinsic(
                    call.intrinsic(), StructType.of(words, IntType.I1), address(builder, call, raw, lanes.size()));
            loads.add(load);
            lanes.addAll(joined(builder, builder.extractValue(load, 0), type.scalar()));
        }
        Members.replace(
                builder,
                call,
                member -> member == 0
                        ? builder.gather(type, lanes)
                        : loads.stream()
                                .map(load -> builder.extractValue(load, 1))
                                .reduce((a, b) -> builder.and(a, b))
                                .orElseThrow());
    }

    private static void store(IrBuilder builder, Instruction call, List<Value> lanes, boolean raw) {
        for (int first = 0; first < lanes.size(); first += 2) {
            List<Value> words = new ArrayList<>();
            for (Value lane : lanes.subList(first, Math.min(first + 2, lanes.size()))) {
                if (lane.type() == FloatType.DOUBLE) {
                    Value pair = builder.intrinsic(
                            "llvm.dx.splitdouble", StructType.of(IntType.I32, IntType.I32), List.of(lane));
                    words.addAll(List.of(builder.extractValue(pair, 0), builder.extractValue(pair, 1)));
                } else {
                    words.add(Bits.slice(builder, unused -> lane, IntType.I64, 0, IntType.I32));
                    words.add(Bits.slice(builder, unused -> lane, IntType.I64, 32, IntType.I32));
                }
            }
            List<Value> arguments = address(builder, call, raw, first);
            arguments.add(builder.gather(new VectorType(IntType.I32, words.size()), words));
            builder.intrinsic(call.intrinsic(), BasicType.VOID, arguments);
        }
        call.erase();
    }
}
