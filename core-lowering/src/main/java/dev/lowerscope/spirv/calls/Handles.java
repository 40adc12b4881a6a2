package dev.lowerscope.spirv.calls;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.source.Words;
import dev.lowerscope.spirv.table.Entry;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** OpenCL's opaque types. LLVM spells them as target extension types today, and as pointers before version 17. */
public final class Handles {
    public static final TargetType SAMPLER = plain("Sampler");
    public static final TargetType EVENT = plain("Event");

    /** An image with a sampler, for motion estimation. It has the parameters of that image. */
    public static final String VME_IMAGE = "spirv.VmeImageINTEL";

    private static final String AVC = "intel_sub_group_avc_";
    private static final Pattern IMAGE =
            Pattern.compile("image([123])d(_buffer)?(_array)?(_msaa)?(_depth)?(_ro|_wo|_rw)?");
    private static final Pattern TRIMMINGS = Pattern.compile("^(ocl_|opencl\\.)|(_t)?(\\.\\d+)?$");

    /** The dimensionality of a texel buffer. */
    public static final long BUFFER = 5;

    private Handles() {}

    private static TargetType plain(String name) {
        return new TargetType("spirv." + name, List.of(), List.of());
    }

    /** Whether a type's instruction is one that LLVM has no type of its own for. */
    public static boolean isOpaque(Entry type) {
        return switch (type.code()) {
            case OpTypeVoid, OpTypeBool, OpTypeInt, OpTypeFloat -> false;
            case OpTypeVector, OpTypeArray, OpTypeStruct, OpTypeOpaque -> false;
            case OpTypePointer, OpTypeForwardPointer, OpTypeFunction -> false;
            default -> true;
        };
    }

    /** The type that {@code ocl_image2d_ro}, {@code opencl.sampler_t}, {@code event_t} and the like name. */
    public static @Nullable TargetType named(String name) {
        String bare = TRIMMINGS.matcher(name).replaceAll("");
        if (bare.equals(name) && !name.startsWith("image")) return null;
        Matcher image = IMAGE.matcher(bare);
        if (image.matches()) {
            long dimension = image.group(2) != null ? BUFFER : Long.parseLong(image.group(1)) - 1;
            long access = List.of("_ro", "_wo", "_rw").indexOf(requireNonNullElse(image.group(6), "_ro"));
            List<Long> numbers = List.of(dimension, has(image, 5), has(image, 3), has(image, 4), 0L, 0L, access);
            return new TargetType("spirv.Image", List.of(BasicType.VOID), numbers);
        }
        if (bare.startsWith(AVC)) return plain("Avc" + Words.camelCase(bare.substring(AVC.length())) + "INTEL");
        return switch (bare) {
            case "sampler" -> SAMPLER;
            case "event" -> EVENT;
            case "clk_event", "clkevent" -> plain("DeviceEvent");
            case "queue" -> plain("Queue");
            case "reserve_id", "reserveid" -> plain("ReserveId");
            case "pipe_ro", "pipe_wo" ->
                new TargetType("spirv.Pipe", List.of(), List.of(bare.endsWith("ro") ? 0L : 1L));
            default -> null;
        };
    }

    private static long has(Matcher image, int group) {
        return image.group(group) == null ? 0 : 1;
    }

    /** The type that a typed pointer such as {@code %opencl.sampler_t addrspace(2)*} stands for. */
    public static @Nullable TargetType behind(PointerType pointer) {
        if (!(pointer.pointee() instanceof StructType struct) || struct.name() == null) return null;
        return struct.name().startsWith("opencl.") ? named(struct.name()) : null;
    }
}
