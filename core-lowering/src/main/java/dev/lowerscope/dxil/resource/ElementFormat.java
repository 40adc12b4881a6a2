package dev.lowerscope.dxil.resource;

import dev.lowerscope.ir.Intrinsic;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.type.Type;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The formats of a typed resource's components. */
public enum ElementFormat {
    I1(1, "bool"),
    I16(2, "int16_t"),
    U16(3, "uint16_t"),
    I32(4, "int32_t"),
    U32(5, "uint32_t"),
    I64(6, "int64_t"),
    U64(7, "uint64_t"),
    F16(8, "half"),
    F32(9, "float"),
    F64(10, "double"),
    SNORM_F16(11, "half"),
    UNORM_F16(12, "half"),
    SNORM_F32(13, "float"),
    UNORM_F32(14, "float"),
    SNORM_F64(15, "double"),
    UNORM_F64(16, "double");

    private static final Map<String, ElementFormat> BY_NAME = Spelling.byKeyword(values());

    private final int code;
    private final String hlsl;

    ElementFormat(int code, String hlsl) {
        this.code = code;
        this.hlsl = hlsl;
    }

    /** The format of a scalar's or a vector's components; null for a type that has none. */
    public static @Nullable ElementFormat of(Type type, boolean signed) {
        String name = Intrinsic.mangle(type.scalar());
        return BY_NAME.get(signed || name.equals("i1") ? name : name.replace('i', 'u'));
    }

    public static Optional<ElementFormat> withCode(long code) {
        return Arrays.stream(values()).filter(format -> format.code == code).findFirst();
    }

    public int code() {
        return code;
    }

    public String hlsl() {
        return hlsl;
    }

    /** A 64-bit component is stored as two words. */
    public ElementFormat stored() {
        return toString().endsWith("64") ? U32 : this;
    }

    @Override
    public String toString() {
        return Spelling.keyword(this);
    }

    public boolean isFloat() {
        return code >= F16.code;
    }
}
