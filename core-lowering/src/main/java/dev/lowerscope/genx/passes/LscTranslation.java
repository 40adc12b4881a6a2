package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.passes.LscMessages.Place;
import dev.lowerscope.genx.platform.AddressSpaces;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.genx.table.Category;
import dev.lowerscope.genx.table.Field;
import dev.lowerscope.genx.table.OpCall;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import java.util.regex.Pattern;

/** The part of {@code genx-load-store-lowering} for the platforms that have LSC messages and no longer the older data port. */
final class LscTranslation {
    private static final Pattern OLDER =
            Pattern.compile("ISA_(OWORD_.*|SVM|MEDIA_.*|.*_SCALED|(GATHER|SCATTER)4_TYPED|(DWORD|3D_TYPED)_ATOMIC)");
    private static final String RULE = "the data port is gone, so use LSC";
    private static final int STATELESS = 255;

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
                    && LscMessages.ELEMENT_SIZES.containsKey(
                            Elements.bytes(at.operand(3).type()));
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
        return LscMessages.move(
                b,
                call.type().isVoid(),
                Place.of(false, call.operand(2)),
                call.operand(0),
                Elements.bytes(data.type()),
                1,
                data);
    }

    /** A block is a transposed vector of dwords. */
    private static Value block(IrBuilder b, Instruction call) {
        boolean stores = call.type().isVoid();
        Value data = stores ? call.operand(call.arguments().size() - 1) : Constant.undef(call.type());
        int dwords = Elements.totalBytes(data.type()) / 4;
        if (dwords < 4 || !LscMessages.VECTOR_SIZES.contains(dwords) || Elements.totalBytes(data.type()) % 4 != 0)
            throw new Rejection(GenxKind.OPERAND, call.intrinsic() + " moves 16, 32, 64, 128 or 256 bytes");
        Place place = call.intrinsic().contains("svm")
                ? Place.of(false, call.operand(0))
                : inSurface(b, call, stores ? 0 : 1);
        return LscMessages.move(b, stores, place, ConstantInt.i1(true), 4, dwords, data);
    }

    private static Place inSurface(IrBuilder b, Instruction call, int first) {
        Value surface = call.operand(first);
        Value offset = call.operand(first + 1);
        Value address = call.intrinsic().endsWith("unaligned") ? offset : b.shl(offset, 4);
        return surface.asIndex() == AddressSpaces.LOCAL_SURFACE
                ? Place.of(true, address)
                : new Place("bti", surface, address);
    }
}
