package dev.lowerscope.spirv.builtin;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.SpirvKind;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A call of a builtin that is being lowered. Its accessors refuse arguments that are missing or of the wrong kind. */
record BuiltinCall(Instruction call, Prototype prototype, Calls calls, DataLayout layout) {
    String name() {
        return prototype.name();
    }

    IrBuilder builder() {
        return calls.builder();
    }

    Environment environment() {
        return calls.environment();
    }

    Type type() {
        return call.type();
    }

    int count() {
        return call.arguments().size();
    }

    Rejection fault(String what) {
        return new Rejection(SpirvKind.BUILTIN, name() + " " + what);
    }

    /** An argument; as the handle that it is, if the symbol names one. */
    Value argument(int index) {
        if (index < 0 || index >= count()) throw fault("lacks its argument " + (index + 1));
        Value argument = call.operand(index);
        return prototype.parameter(index).type() instanceof TargetType handle
                        && argument.type().isPointer()
                ? calls.retype(argument, handle)
                : argument;
    }

    List<Value> arguments() {
        return IntStream.range(0, count()).mapToObj(this::argument).toList();
    }

    /** An integer argument, as an {@code i32}. */
    Value i32Argument(int index) {
        if (!argument(index).type().isInteger()) throw fault("takes an integer as argument " + (index + 1));
        return builder().resize(argument(index), IntType.I32, false);
    }

    Value pointer(int index) {
        if (!argument(index).type().isPointer()) throw fault("takes a pointer as argument " + (index + 1));
        return argument(index);
    }

    /** The type of an argument or result that is passed in memory with this attribute; null if it is not. */
    @Nullable
    Type inMemory(int index, String attribute) {
        return call.callSite().attributes().parameter(index).type(attribute);
    }

    /** Reads through a pointer argument. */
    Value load(int index, Type type) {
        return builder().load(type, builder().pointing(pointer(index), type), 0);
    }

    /** Writes through a pointer argument. */
    Value store(Value value, int index) {
        return builder().store(value, builder().pointing(pointer(index), value.type()), 0);
    }

    /** Calls the instruction whose row serves this builtin. */
    Value served(Type result, Value... operands) {
        return calls.serving(name(), result, operands);
    }

    /** Whether a number, or each lane, is other than zero. */
    Value truth(Value value) {
        Type scalar = value.scalarType();
        if (scalar.bits() == 0) throw fault("takes a number, not " + value.type());
        if (scalar.equals(IntType.I1)) return value;
        Condition differs = scalar.isFloat() ? Condition.UNE : Condition.NE;
        return builder().compare(differs, value, Constant.zero(value.type()));
    }

    /** An integer or a bool as the call's result. A true lane of a vector has all its bits set. */
    Value result(Value value) {
        if (!type().scalar().isInteger() || type().lanes() != value.lanes())
            throw fault("returns " + value.type() + " or an integer like it, not " + type());
        if (!value.scalarType().equals(IntType.I1) || value.type().equals(type()))
            return builder().resize(value, type(), false);
        return builder().select(value, Constant.integer(type(), type().isVector() ? -1 : 1), Constant.zero(type()));
    }
}
