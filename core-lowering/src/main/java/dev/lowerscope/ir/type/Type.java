package dev.lowerscope.ir.type;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An LLVM type. Types are compared with {@code equals}, and {@code toString} gives their LLVM spelling. */
public sealed interface Type
        permits BasicType,
                IntType,
                ByteType,
                FloatType,
                PointerType,
                VectorType,
                ArrayType,
                StructType,
                FunctionType,
                TargetType {

    /** The element type of a vector; any other type itself. */
    default Type scalar() {
        return this;
    }

    /** The number of lanes of a vector; 1 for any other type. */
    default int lanes() {
        return 1;
    }

    /** A type of the same shape, vector or scalar, made of the given scalar. */
    default Type withScalar(Type scalar) {
        return scalar;
    }

    /** The size of an integer, a byte type, a float or a vector of them; 0 for any other type. */
    default long bits() {
        return 0;
    }

    default long scalarBits() {
        return scalar().bits();
    }

    /** Only for a pointer or a vector of them. */
    default int addressSpace() {
        return ((PointerType) scalar()).addressSpace();
    }

    /** The types that this one is written in terms of. */
    default List<Type> parts() {
        return List.of();
    }

    /** Whether it is of the kind, or is an array or a struct that holds such a type at any depth. */
    default boolean holds(Predicate<Type> kind) {
        return kind.test(this);
    }

    /** The type of a member of an array, a struct or a vector, or null if there is no such member. */
    default @Nullable Type member(long index) {
        return null;
    }

    default long memberCount() {
        return 0;
    }

    default boolean isVoid() {
        return this == BasicType.VOID;
    }

    default boolean isInteger() {
        return this instanceof IntType;
    }

    default boolean isFloat() {
        return this instanceof FloatType;
    }

    default boolean isPointer() {
        return this instanceof PointerType;
    }

    default boolean isVector() {
        return this instanceof VectorType;
    }

    default boolean isAggregate() {
        return this instanceof ArrayType || this instanceof StructType;
    }

    /** Whether an instruction may produce a value of this type. */
    default boolean isFirstClass() {
        return !isVoid() && !(this instanceof FunctionType);
    }

    /** Whether values of this type can live in memory. */
    default boolean isSized() {
        return true;
    }
}
