package dev.lowerscope.ir;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The signature of an intrinsic, as a row of {@code intrinsics.table} gives it. That file explains the notation of
 * {@code result} and {@code parameters}.
 */
public record Intrinsic(String name, List<String> result, List<String> parameters, AttributeSet attributes) {
    private static final String IMMEDIATE = "!";
    private static final Map<String, Type> FIXED = Stream.of(
                    IntType.I1,
                    IntType.I8,
                    IntType.I16,
                    IntType.I32,
                    IntType.I64,
                    FloatType.HALF,
                    FloatType.FLOAT,
                    FloatType.DOUBLE,
                    BasicType.METADATA,
                    new VectorType(IntType.I32, 2),
                    new VectorType(IntType.I32, 3),
                    new VectorType(IntType.I32, 4))
            .collect(toMap(type -> type.isVector() ? mangle(type) : type.toString(), type -> type));

    /** Whether the argument must be a literal constant. */
    public boolean isImmediate(int index) {
        return index < parameters.size() && parameters.get(index).endsWith(IMMEDIATE);
    }

    /** The types that the signature is overloaded on, in the order of the name's suffixes; null if it does not fit. */
    public @Nullable List<Type> match(FunctionType signature) {
        Type returned = signature.result();
        if (result.size() > 1 && !(returned instanceof StructType)) return null;
        List<Type> results = returned.isVoid() ? List.of() : result.size() > 1 ? returned.parts() : List.of(returned);
        if (signature.variadic()
                || results.size() != result.size()
                || signature.parameters().size() != parameters.size()) {
            return null;
        }
        List<Type> types =
                Stream.concat(results.stream(), signature.parameters().stream()).toList();
        List<String> patterns = Stream.concat(result.stream(), parameters.stream())
                .map(p -> p.replace(IMMEDIATE, ""))
                .toList();
        List<Type> overloads = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            if (isOverloaded(patterns.get(i))) overloads.add(types.get(i));
        }
        for (int i = 0; i < types.size(); i++) {
            if (!fits(patterns.get(i), types.get(i), overloads)) return null;
        }
        return overloads;
    }

    private static boolean isOverloaded(String pattern) {
        return pattern.startsWith("any");
    }

    private static boolean fits(String pattern, Type type, List<Type> overloads) {
        return switch (pattern) {
            case "any" -> true;
            case "anyint" -> type.scalar().isInteger();
            case "anyfloat" -> type.scalar().isFloat();
            case "anyintvector" -> type.isVector() && type.scalar().isInteger();
            case "anyfloatvector" -> type.isVector() && type.scalar().isFloat();
            case "anyptr", "ptr" -> type.isPointer();
            case "T" -> type.equals(overloads.get(0));
            case "lane" -> type.equals(overloads.get(0).scalar());
            default ->
                pattern.endsWith("s")
                        ? type.equals(overloads
                                .get(0)
                                .withScalar(requireNonNull(FIXED.get(pattern.substring(0, pattern.length() - 1)))))
                        : type.equals(FIXED.get(pattern));
        };
    }

    /** The full name for a signature that fits. */
    public String mangledName(List<Type> overloads) {
        return name + overloads.stream().map(type -> "." + mangle(type)).collect(joining());
    }

    /** A type as it is spelled in an intrinsic's name. */
    public static String mangle(Type type) {
        String parts = type.parts().isEmpty() || (type instanceof StructType struct && struct.name() != null)
                ? ""
                : type.parts().stream()
                        .map(part -> (type instanceof TargetType ? "_" : "") + mangle(part))
                        .collect(joining());
        if (type instanceof PointerType pointer) return "p" + pointer.addressSpace() + parts;
        if (type instanceof ArrayType array) return "a" + array.length() + parts;
        if (type instanceof VectorType vector) return (vector.scalable() ? "nxv" : "v") + vector.lanes() + parts;
        if (type instanceof StructType struct)
            return (struct.name() == null ? "sl_" + parts : "s_" + struct.name()) + "s";
        if (type instanceof FunctionType function) return "f_" + parts + (function.variadic() ? "varargf" : "f");
        if (type instanceof TargetType target) {
            return "t" + target.name() + parts
                    + target.numbers().stream().map(n -> "_" + n).collect(joining()) + "t";
        }
        if (type == FloatType.BFLOAT) return "bf16";
        if (type == FloatType.PPC_FP128) return "ppcf128";
        if (type.isFloat()) return "f" + type.bits();
        return type.isVoid() ? "isVoid" : type.toString();
    }

    /** The signature for a message, such as {@code T (T, i1), where T is an integer or a vector of integers}. */
    public String describe() {
        List<String> all = Stream.concat(result.stream(), parameters.stream()).toList();
        List<String> overloaded = all.stream().filter(Intrinsic::isOverloaded).toList();
        UnaryOperator<String> word = pattern -> {
            String bare = pattern.replace(IMMEDIATE, "");
            if (isOverloaded(bare))
                return overloaded.size() == 1 ? "T" : "any " + bare.substring(3).replace("vector", " vector");
            if (bare.equals("lane")) return "T's element";
            return bare.endsWith("s") ? bare.substring(0, bare.length() - 1) + " per lane of T" : bare;
        };
        String returned =
                Spelling.list(result.stream().map(word).map(String::strip).toList());
        String text = (result.isEmpty() ? "void" : result.size() == 1 ? returned : "{ " + returned + " }") + " ("
                + Spelling.list(parameters.stream().map(word).map(String::strip).toList()) + ")";
        if (overloaded.size() != 1) return text;
        return text + ", where T is "
                + switch (overloaded.get(0)) {
                    case "anyint" -> "an integer or a vector of integers";
                    case "anyfloat" -> "a float or a vector of floats";
                    case "anyintvector" -> "a vector of integers";
                    case "anyfloatvector" -> "a vector of floats";
                    case "anyptr" -> "a pointer";
                    default -> "any type";
                };
    }
}
