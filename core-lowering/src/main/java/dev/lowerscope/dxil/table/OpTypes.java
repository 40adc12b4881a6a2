package dev.lowerscope.dxil.table;

import dev.lowerscope.ir.Intrinsic;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types that the table's signatures name. */
public final class OpTypes {
    private static final Type I32 = IntType.I32;
    private static final Map<String, Type> SCALARS = Stream.<Type>of(
                    BasicType.VOID,
                    FloatType.HALF,
                    FloatType.FLOAT,
                    FloatType.DOUBLE,
                    IntType.I1,
                    IntType.I8,
                    IntType.I16,
                    I32,
                    IntType.I64)
            .collect(Collectors.toUnmodifiableMap(Type::toString, type -> type));
    private static final Map<String, List<Type>> STRUCTS = Map.ofEntries(
            Map.entry("ResBind", List.of(I32, I32, I32, IntType.I8)),
            Map.entry("ResourceProperties", List.of(I32, I32)),
            Map.entry("NodeInfo", List.of(I32, I32)),
            Map.entry("NodeRecordInfo", List.of(I32, I32)),
            Map.entry("Dimensions", List.of(I32, I32, I32, I32)),
            Map.entry("SamplePos", List.of(FloatType.FLOAT, FloatType.FLOAT)),
            Map.entry("splitdouble", List.of(I32, I32)),
            Map.entry("twoi32", List.of(I32, I32)),
            Map.entry("fouri32", List.of(I32, I32, I32, I32)),
            Map.entry("i32c", List.of(I32, IntType.I1)));
    private static final Set<String> HANDLES = Set.of("Handle", "NodeHandle", "NodeRecordHandle", "HitObject");
    private static final Pattern OVERLOADED = Pattern.compile("T\\d?\\*?|lane|\\w+<T>");
    /** Types that only operations without a lowering use. They can be shown, but not built. */
    private static final Pattern OTHERS = Pattern.compile("T\\d\\*?|float\\*|int2|vec[49]<T>");

    private OpTypes() {}

    static boolean isKnown(String name) {
        return SCALARS.containsKey(name)
                || STRUCTS.containsKey(name)
                || HANDLES.contains(name)
                || List.of("T", "lane", "i1s", "i32s", "ResRet<T>", "CBufRet<T>")
                        .contains(name)
                || OTHERS.matcher(name).matches();
    }

    public static boolean isOverloaded(DxilOp.Signature signature) {
        return OVERLOADED.matcher(signature.result()).matches()
                || signature.parameters().stream()
                        .anyMatch(parameter ->
                                OVERLOADED.matcher(parameter.type()).matches());
    }

    /** The scalar type of that name, or null if the name is another type's. */
    static @Nullable Type scalar(String name) {
        return SCALARS.get(name);
    }

    /** The type in a module, for an overload. Structs are added to the module. */
    public static Type resolve(IrModule module, String name, Type overload) {
        Type scalar = scalar(name);
        if (scalar != null) return scalar;
        List<Type> fields = HANDLES.contains(name) ? List.of(module.pointerTo(IntType.I8, 0)) : STRUCTS.get(name);
        if (fields != null) return struct(module, name, fields);
        String suffix = "." + Intrinsic.mangle(overload);
        return switch (name) {
            case "T" -> overload;
            case "lane" -> overload.scalar();
            case "i1s" -> overload.withScalar(IntType.I1);
            case "i32s" -> overload.withScalar(I32);
            case "ResRet<T>" ->
                struct(
                        module,
                        "ResRet" + suffix,
                        overload.isVector()
                                ? List.of(overload, I32)
                                : List.of(overload, overload, overload, overload, I32));
            case "CBufRet<T>" ->
                struct(
                        module,
                        "CBufRet" + suffix + (overload.bits() == 16 ? ".8" : ""),
                        Collections.nCopies((int) (128 / overload.bits()), overload));
            default -> throw Rejection.unsupported("cannot make a call with a value of type " + name);
        };
    }

    private static Type struct(IrModule module, String name, List<Type> fields) {
        return module.struct("dx.types." + name, fields, false);
    }
}
