package dev.lowerscope.genx.platform;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.source.Rejection;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A variable that vISA predefines, with its number in {@code read.predef.reg} and {@code write.predef.reg}. */
public enum SpecialRegister {
    SP(10, IntType.I64),
    FP(11, IntType.I64),
    HW_ID(12, IntType.I32),
    SR0(13, IntType.I32),
    MSG0(20, IntType.I32);

    public static final String READ = "llvm.genx.read.predef.reg";
    public static final String WRITE = "llvm.genx.write.predef.reg";

    private final int number;
    private final int bits;

    SpecialRegister(int number, IntType type) {
        this.number = number;
        this.bits = type.width();
    }

    /** The one that a call of either intrinsic names. */
    public static SpecialRegister of(Instruction call) {
        return Arrays.stream(values())
                .filter(each -> call.arguments().size() == 2
                        && call.operand(0).asIndex() == each.number
                        && call.type().equals(each.type())
                        && call.operand(1).type().equals(each.type()))
                .filter(each -> each.isAddress() || call.calls(READ))
                .findFirst()
                .orElseThrow(() -> Rejection.unsupported(
                        "cannot lower " + call.intrinsic() + " with these arguments",
                        "%sp and %fp are read and written as i64, and %hw_id, %sr0 and %msg0 are read as i32"));
    }

    public boolean isAddress() {
        return bits == Long.SIZE;
    }

    private IntType type() {
        return new IntType(bits);
    }

    public Value read(IrBuilder b) {
        return call(b, READ, Constant.undef(type()));
    }

    public void write(IrBuilder b, Value value) {
        call(b, WRITE, value);
    }

    private Value call(IrBuilder b, String intrinsic, Value value) {
        return b.intrinsic(intrinsic + ("." + type()).repeat(2), type(), List.of(ConstantInt.i32(number), value));
    }

    @Override
    public String toString() {
        return "%" + name().toLowerCase(Locale.ROOT);
    }
}
