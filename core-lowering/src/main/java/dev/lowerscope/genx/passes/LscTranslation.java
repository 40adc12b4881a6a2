package dev.lowerscope.genx.passes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.genx.table.Category;
import dev.lowerscope.genx.table.Field;
import dev.lowerscope.genx.table.OpCall;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsic;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The part of {@code genx-load-store-lowering} for the platforms that have LSC messages and no longer the older data port. */
final class LscTranslation {
    private static final Pattern OLDER =
            Pattern.compile("ISA_(OWORD_.*|SVM|MEDIA_.*|.*_SCALED|(GATHER|SCATTER)4_TYPED|(DWORD|3D_TYPED)_ATOMIC)");
    private static final String RULE = "the data port is gone, so use LSC";
    private static final int LOCAL_MEMORY = 254;
    private static final int STATELESS = 255;

    // LSC's numbers for sizes of addresses, of elements, and of vectors.
    private static final int A32 = 2;
    private static final int A64 = 3;
    private static final Map<Integer, Integer> ELEMENT_SIZES = Map.of(1, 5, 4, 3, 8, 4);
    private static final List<Integer> VECTOR_SIZES = List.of(0, 1, 2, 3, 4, 8, 16, 32, 64);

    /** Where a message goes: {@code memory} is "ugm", "bti" or "slm". */
    private record Place(String memory, Value surface, Value address) {
        static Place global(Value address) {
            return new Place("ugm", ConstantInt.i64(0), address);
        }
    }

    private LscTranslation() {}

    static void run(GenxContext context) {
        if (context.platform().has(Feature.DATA_PORT)) return;
        context.rewrite(at -> {
            OpCall call = context.callOf(at);
            if (call == null
                    || call.op().fromUser()
                    || !OLDER.matcher(call.op().opcode()).matches()) return;
            if (!isTranslatable(call))
                context.platform().require(Feature.DATA_PORT, call.op().name());
            context.replace(at, RULE, b -> isScattered(call) ? scattered(b, at) : block(b, at));
        });
    }

    private static boolean isScattered(OpCall call) {
        return call.op().name().matches(".*svm\\.(gather|scatter)");
    }

    private static boolean isTranslatable(OpCall call) {
        Instruction at = call.instruction();
        if (isScattered(call))
            return at.operand(1).asIndex() == 0
                    && Elements.isExecutionSize(call.executionSize())
                    && isAddress(at.operand(2).type())
                    && ELEMENT_SIZES.containsKey(Elements.bytes(at.operand(3).type()));
        if (!call.op().name().matches(".*\\.(oword|svm\\.block)\\..*")) return false;
        Field surface = call.op().field(Category.SURFACE);
        return surface == null
                ? isAddress(at.operand(0).type()) && !at.operand(0).type().isVector()
                : call.value(surface).asIndex() != STATELESS
                        && at.operand(surface.argument() + 1).type().equals(IntType.I32);
    }

    private static boolean isAddress(Type type) {
        return Elements.bytes(type) == 8 && !Elements.isFloat(type);
    }

    private static Value scattered(IrBuilder b, Instruction call) {
        Value data = call.operand(3);
        return message(b, call, Place.global(call.operand(2)), call.operand(0), Elements.bytes(data.type()), 1, data);
    }

    /** A block is a transposed vector of dwords. */
    private static Value block(IrBuilder b, Instruction call) {
        boolean stores = call.type().isVoid();
        Value data = stores ? call.operand(call.arguments().size() - 1) : Constant.undef(call.type());
        int dwords = Elements.totalBytes(data.type()) / 4;
        if (dwords < 4 || !VECTOR_SIZES.contains(dwords) || Elements.totalBytes(data.type()) % 4 != 0)
            throw new Rejection(GenxKind.OPERAND, call.intrinsic() + " moves 16, 32, 64, 128 or 256 bytes");
        Place place =
                call.intrinsic().contains("svm") ? Place.global(call.operand(0)) : inSurface(b, call, stores ? 0 : 1);
        return message(b, call, place, ConstantInt.i1(true), 4, dwords, data);
    }

    private static Place inSurface(IrBuilder b, Instruction call, int first) {
        Value surface = call.operand(first);
        Value offset = call.operand(first + 1);
        Value address = call.intrinsic().endsWith("unaligned") ? offset : b.shl(offset, 4);
        return surface.asIndex() == LOCAL_MEMORY
                ? new Place("slm", ConstantInt.i32(0), address)
                : new Place("bti", surface, address);
    }

    /** {@code data} is what is stored, or what the lanes that are not loaded keep. */
    private static Value message(
            IrBuilder b, Instruction call, Place place, Value flags, int elementBytes, int elements, Value data) {
        List<Value> arguments = List.of(
                flags,
                ConstantInt.i8(Elements.bytes(place.address.type()) == 8 ? A64 : A32),
                ConstantInt.i8(requireNonNull(ELEMENT_SIZES.get(elementBytes))),
                ConstantInt.i8(VECTOR_SIZES.indexOf(elements)),
                Constant.zero(new VectorType(IntType.I8, 2)),
                place.surface,
                place.address,
                Constant.integer(IntType.I16, 1),
                ConstantInt.i32(0),
                data);
        boolean stores = call.type().isVoid();
        List<Value> overloads = new ArrayList<>(List.of(flags, arguments.get(4), place.address));
        overloads.add(stores ? overloads.size() : 0, data);
        String suffixes = overloads.stream()
                .map(value -> "." + Intrinsic.mangle(value.type()))
                .collect(joining());
        String name = "llvm.vc.internal.lsc." + (stores ? "store." : "load.") + place.memory;
        return b.intrinsic(name + suffixes, call.type(), arguments);
    }
}
