package dev.lowerscope.ir;

import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

public final class GlobalVariable extends Global {
    private final boolean constant;

    public GlobalVariable(PointerType type, Type valueType, boolean constant) {
        super(type, valueType);
        this.constant = constant;
    }

    public boolean isConstant() {
        return constant;
    }

    public @Nullable Value initializer() {
        return operandCount() == 0 ? null : operand(0);
    }

    public void setInitializer(Value initializer) {
        setOperands(List.of(initializer));
    }

    /** Gives the variable another type, and its initializer if it has one. The caller answers for its uses. */
    public void reshape(Type valueType, UnaryOperator<Value> initializer) {
        retype(valueType);
        if (!isDeclaration()) setInitializer(initializer.apply(operand(0)));
    }

    @Override
    public boolean isDeclaration() {
        return operandCount() == 0;
    }
}
