package dev.lowerscope.spirv.emit;

import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.metadata.Metadata.Attachment;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.spirv.calls.Handles;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What clang's {@code !kernel_arg_*} metadata says about a parameter. */
final class KernelArguments {
    private static final Pattern POINTER = Pattern.compile("u?([a-z]+)(2|3|4|8|16|)\\*");

    private KernelArguments() {}

    /** "" if there is no such metadata. */
    static String get(Argument argument, String kind) {
        MetadataNode node = Attachment.find(argument.function().attachments(), "kernel_arg_" + kind);
        return node == null ? "" : node.text(argument.function().arguments().indexOf(argument));
    }

    static @Nullable Type pointee(Argument argument) {
        Matcher name = POINTER.matcher(get(argument, "type"));
        if (!name.matches()) return null;
        Type scalar = switch (name.group(1)) {
            case "char" -> IntType.I8;
            case "short" -> IntType.I16;
            case "int" -> IntType.I32;
            case "long" -> IntType.I64;
            case "half" -> FloatType.HALF;
            case "float" -> FloatType.FLOAT;
            case "double" -> FloatType.DOUBLE;
            default -> null;
        };
        return scalar == null || name.group(2).isEmpty()
                ? scalar
                : new VectorType(scalar, Integer.parseInt(name.group(2)));
    }

    static @Nullable Type handle(Argument argument) {
        String name = get(argument, "base_type");
        if (name.isEmpty()) return null;
        String access = switch (get(argument, "access_qual")) {
            case "write_only" -> "_wo";
            case "read_write" -> "_rw";
            default -> "_ro";
        };
        return Handles.named(name.matches("image\\w+(?<!_ro|_wo|_rw)_t") ? name.replaceFirst("_t$", access) : name);
    }
}
