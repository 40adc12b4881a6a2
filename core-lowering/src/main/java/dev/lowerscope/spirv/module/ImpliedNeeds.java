package dev.lowerscope.spirv.module;

import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.Extensions;
import dev.lowerscope.spirv.table.Grammar;
import dev.lowerscope.spirv.table.Needs;
import dev.lowerscope.spirv.table.Spv;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The entries whose needs an instruction has: its own, its operands', and those that the specification gives only in prose. */
record ImpliedNeeds(Environment environment) {
    /** {@code need} gets each entry, with the words for what needs it, or null where that is the entry itself. */
    void of(Op op, BiConsumer<Entry, @Nullable String> need) {
        BiConsumer<String, String> capability =
                (name, by) -> need.accept(environment.grammar().capability(name), by);
        switch (op.entry().code()) {
            case OpTypeInt -> {
                if (op.number(0) != 32) capability.accept("Int" + op.number(0), "i" + op.number(0));
            }
            case OpTypeFloat -> {
                if (op.number(0) == 64) capability.accept("Float64", "double");
                if (isHalf(op)) capability.accept(environment.isShader() ? "Float16" : "Float16Buffer", "half");
            }
            case OpTypeVector -> {
                if (op.number(1) > 4) capability.accept("Vector16", "a vector of " + op.number(1));
            }
            case OpTypeImage -> image(op, capability);
            case OpTypeSampler -> {
                if (!environment.isShader()) capability.accept("ImageBasic", "a sampler");
            }
            case OpExecutionMode -> {
                // The grammar gives these the capability of the rounding modes, and the extension's text this one.
                if (op.enumerant(1).startsWith("FloatingPointMode"))
                    capability.accept("FloatingPointModeINTEL", "ExecutionMode " + op.enumerant(1));
            }
            case OpTypePointer -> narrowStorage(op, capability);
            case OpTypeCooperativeMatrixKHR -> {
                if (isBfloat(op.op(0)))
                    capability.accept("BFloat16CooperativeMatrixKHR", "a cooperative matrix of bfloat");
            }
            case OpDot -> {
                if (isBfloat(op.type()))
                    capability.accept("BFloat16DotProductKHR", op.entry().name() + " of bfloat");
            }
            case OpExtInst -> {
                if (op.enumerant(1).equals("printf")
                        && op.operandCount() > 2
                        && !isConstantMemory(op.op(2).type()))
                    need.accept(extension(Grammar.RELAXED_PRINTF), "printf with a format outside constant memory");
            }
            case OpExtInstImport -> {
                if (op.text(0).startsWith("NonSemantic."))
                    need.accept(
                            Entry.blank(
                                    Extensions.NON_SEMANTIC,
                                    0,
                                    "",
                                    new Needs(List.of(), List.of(Extensions.NON_SEMANTIC), Needs.NEWEST, Needs.NEVER)),
                            "debug info");
            }
            case OpDecorate -> {
                if (op.enumerant(1).equals("FPRoundingMode")
                        && isDivideOrRoot(op.op(0))
                        && environment.extensions().contains("SPV_INTEL_rounded_divide_sqrt"))
                    capability.accept("RoundedDivideSqrtINTEL", "a rounding mode on a division or a square root");
            }
            case OpSelect -> {
                if (op.type().is(Spv.OpTypeStruct) || op.type().is(Spv.OpTypeArray))
                    need.accept(version(4), "a select of aggregates");
            }
            case OpGroupNonUniformBroadcast, OpGroupNonUniformQuadBroadcast -> {
                if (!op.op(2).is(Spv.OpConstant))
                    need.accept(version(5), "a broadcast from a lane that is no constant");
            }
            case OpImageQueryLevels -> {
                if (!environment.isShader())
                    capability.accept("ImageMipmap", op.entry().name());
            }
            case OpImageRead, OpImageWrite -> {
                if (op.operands().stream()
                        .anyMatch(operand -> operand instanceof Operand.Named mask
                                && mask.entries().get(0).is("Lod")))
                    capability.accept("ImageMipmap", op.entry().name() + " at a level");
                if (environment.isShader() && op.op(0).type().number(6) == 0)
                    capability.accept(
                            "StorageImage" + (op.is(Spv.OpImageRead) ? "Read" : "Write") + "WithoutFormat",
                            op.entry().name() + " without a format");
            }
            case OpSDot, OpUDot, OpSUDot, OpSDotAccSat, OpUDotAccSat, OpSUDotAccSat ->
                capability.accept(
                        op.op(0).type().is(Spv.OpTypeVector) ? "DotProductInputAll" : "DotProductInput4x8BitPacked",
                        op.entry().name());
            default -> {
                if (op.entry().group().equals("Atomic")) atomic(op, capability);
            }
        }
        if (computesWithBfloat(op))
            throw new Rejection(
                    Kind.UNSUPPORTED,
                    (op.is(Spv.OpExtInst) ? op.enumerant(1) : op.entry().name()) + " cannot compute with bfloat",
                    "convert to float first");
        if (op.hasType() && isHalf(op.type().scalar())) capability.accept("Float16", "a value of type half");
        need.accept(op.entry(), op.entry().name());
        for (int i = 0; i < op.operandCount(); i++) {
            if (op.operand(i) instanceof Operand.Named named) {
                for (Entry entry : named.entries()) need.accept(entry, null);
            }
        }
    }

    /** Stands for a rule that came with a version. */
    private static Entry version(int minor) {
        return Entry.blank("version", minor, "", new Needs(List.of(), List.of(), minor, Needs.NEVER));
    }

    /** Stands for a rule that came with an extension. */
    private static Entry extension(String name) {
        return Entry.blank(name, 0, "", new Needs(List.of(), List.of(name), Needs.NEVER, Needs.NEVER));
    }

    private static boolean isDivideOrRoot(Op op) {
        return op.is(Spv.OpFDiv) || (op.is(Spv.OpExtInst) && op.enumerant(1).equals("sqrt"));
    }

    private static boolean isHalf(Op type) {
        return type.is(Spv.OpTypeFloat) && type.number(0) == 16 && type.operandCount() == 1;
    }

    private static boolean isBfloat(Op type) {
        return type.is(Spv.OpTypeFloat) && type.number(0) == 16 && !isHalf(type);
    }

    private static boolean computesWithBfloat(Op op) {
        if (!op.hasType() || !isBfloat(op.type().scalar())) return false;
        String name = op.entry().bareName();
        return op.is(Spv.OpExtInst) || name.matches("(Atomic|Group\\w*)?F(Add|Sub|Mul|Div|Rem|Mod|Negate|Min|Max).*");
    }

    private static boolean isConstantMemory(Op pointer) {
        return (pointer.is(Spv.OpTypePointer) || pointer.is(Spv.OpTypeUntypedPointerKHR))
                && pointer.enumerant(0).equals("UniformConstant");
    }

    private void image(Op type, BiConsumer<String, String> capability) {
        if (environment.isShader()) {
            String dimension = type.enumerant(1);
            boolean layered = type.number(3) != 0;
            boolean storage = type.number(5) == 2;
            if (type.op(0).is(Spv.OpTypeInt) && type.op(0).number(0) == 64)
                capability.accept("Int64ImageEXT", "an image of 64-bit integers");
            if (storage && dimension.equals("Buffer")) capability.accept("ImageBuffer", "a writable texel buffer");
            if (storage && dimension.equals("1D")) capability.accept("Image1D", "a writable 1D texture");
            if (layered && dimension.equals("Cube"))
                capability.accept(storage ? "ImageCubeArray" : "SampledCubeArray", "an array of cubes");
            if (storage && type.number(4) != 0)
                capability.accept("StorageImageMultisample", "a writable multisampled texture");
            if (storage && type.number(4) != 0 && layered)
                capability.accept("ImageMSArray", "a writable array of multisampled textures");
        } else {
            capability.accept(type.enumerant(7).equals("ReadWrite") ? "ImageReadWrite" : "ImageBasic", "an image");
        }
    }

    /** Vulkan asks separately for narrow types in what the host or another stage sees. */
    private void narrowStorage(Op pointer, BiConsumer<String, String> capability) {
        if (!environment.isShader()) return;
        for (long bits : List.of(8L, 16L)) {
            String name = switch (pointer.enumerant(0)) {
                case "StorageBuffer" -> "StorageBuffer" + bits + "BitAccess";
                case "Uniform" -> "UniformAndStorageBuffer" + bits + "BitAccess";
                case "PushConstant" -> "StoragePushConstant" + bits;
                case "Input", "Output" -> bits == 16 ? "StorageInputOutput16" : "";
                default -> "";
            };
            if (!name.isEmpty() && holds(pointer.op(1), bits))
                capability.accept(name, bits + "-bit data in " + pointer.enumerant(0));
        }
    }

    private static boolean holds(Op type, long bits) {
        if (type.is(Spv.OpTypeInt) || type.is(Spv.OpTypeFloat)) return type.number(0) == bits;
        return type.operands().stream()
                .anyMatch(operand -> operand instanceof Op part && !part.hasType() && holds(part, bits));
    }

    private static void atomic(Op op, BiConsumer<String, String> capability) {
        Op pointer = op.op(0).type();
        if (!pointer.is(Spv.OpTypePointer)) return;
        Op value = pointer.op(1);
        if (value.is(Spv.OpTypeInt) && value.number(0) == 64)
            capability.accept("Int64Atomics", "a 64-bit " + op.entry().name());
        if (value.is(Spv.OpTypeFloat) && op.entry().name().endsWith("EXT"))
            capability.accept(
                    "AtomicFloat" + value.number(0) + (op.is(Spv.OpAtomicFAddEXT) ? "AddEXT" : "MinMaxEXT"),
                    op.entry().name());
    }
}
