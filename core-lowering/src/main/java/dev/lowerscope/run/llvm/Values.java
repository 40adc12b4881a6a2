package dev.lowerscope.run.llvm;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.machine.Variable;
import dev.lowerscope.source.Rejection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Where the values of one function are held. A constant that takes work, such as an address, is computed at each use. */
public final class Values {
    public final Coder code;
    final IrProgram program;
    private final Map<Value, Reg> held = new HashMap<>();

    Values(IrProgram program, Coder code) {
        this.program = program;
        this.code = code;
    }

    public Layout layout(Type type) {
        return program.layout(type);
    }

    /** The bits of a pointer, or of each in a vector, in its module. */
    public int widthOf(Type pointer) {
        return (int) Math.min(Long.SIZE, 8 * program.dialect.layout.storeSize(pointer.scalar()));
    }

    void define(Value value, Reg place) {
        held.put(value, place);
    }

    public Reg of(Value value) {
        Type type = value.type();
        Reg known = held.get(value);
        if (known != null) return known;
        if (Reg.slotsOf(type) == 0) return new Reg(type, new int[0]);
        if (value instanceof Global global) return address(global);
        if (value instanceof ConstantExpr expression) return new Operations(this).compute(expression);
        if (Blank.isUndefined(value)) return code.undefined(type);
        if (value instanceof ConstantInt number)
            return type.bits() > Long.SIZE
                    ? code.integer(type, number.value())
                    : code.constant(type, number.unsigned());
        if (value instanceof ConstantFloat real) return code.constant(type, real.bits());
        if (value instanceof Constant constant && constant.isZero()) return code.constant(type, 0);
        if (value instanceof Constant whole && whole.member(0) != null)
            return Reg.join(
                    type,
                    IntStream.range(0, (int) type.memberCount())
                            .mapToObj(i -> of(requireNonNull(whole.member(i))))
                            .toList());
        throw Rejection.unsupported("cannot run this operand of type " + type);
    }

    private Reg address(Global global) {
        if (global instanceof Function function) return code.constant(global.type(), program.addressOf(function));
        if (!(global instanceof GlobalVariable variable)) return of(global.operand(0));
        Reg special = program.dialect.address(this, variable);
        if (special != null) return special.as(global.type());
        // What the module only declares, its host must supply.
        if (variable.isDeclaration()
                && program.dialect.owner(variable) != Variable.Owner.GROUP
                && !(variable.valueType() instanceof TargetType))
            return code.startOf(global.type(), code.namedBuffer(global.label()));
        return code.addressOf(global.type(), program.variable(variable));
    }
}
