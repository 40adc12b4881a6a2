package dev.lowerscope.spirv.emit;

import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.attribute.DenormalMode;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.ExecutionModes;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.SpirvKind;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What flags, attributes and metadata say about how a kernel's floats are rounded, fused and flushed. */
final class FloatControls {
    static final String DEFAULT_MODE = "FPFastMathDefault";

    private static final Map<Flag, String> FAST_MATH =
            Map.of(Flag.NNAN, "NotNaN", Flag.NINF, "NotInf", Flag.NSZ, "NSZ", Flag.ARCP, "AllowRecip");
    private static final List<Integer> WIDTHS = List.of(16, 32, 64);

    /** The kernels whose {@code FPFastMathDefault} stands in for {@code ContractionOff} and {@code Fast}, and forbids both. */
    private final Set<Value> withDefaults = new HashSet<>();

    private final boolean mayContract;

    /** Whether each instruction says all that it allows, as it can with {@code SPV_KHR_float_controls2}. */
    private final boolean spelledOut;

    FloatControls(IrModule module, Environment environment) {
        spelledOut = environment.hasFloatControls2();
        long number = environment.grammar().get("ExecutionMode", DEFAULT_MODE).number();
        for (MetadataNode mode : ExecutionModes.of(module)) {
            if (mode.number(1, -1) == number) withDefaults.add(mode.value(0));
        }
        this.mayContract = module.namedMetadata().containsKey("opencl.enable.FP_CONTRACT")
                && module.instructions(Opcode.FMUL, Opcode.FADD, Opcode.FSUB).stream()
                        .allMatch(each -> each.has(Flag.CONTRACT) || each.has(Flag.FAST));
    }

    /** A driver fuses products and sums unless it is told not to, and LLVM only those that allow it. */
    boolean forbidsContraction(Function kernel) {
        return !mayContract && !spelledOut && !withDefaults.contains(kernel);
    }

    /** Whether the entry point must say that an instruction without flags allows nothing. */
    boolean needsDefaults(Function entry) {
        return spelledOut && !withDefaults.contains(entry);
    }

    /** The bits of {@code FPFastMathMode}, joined by {@code |}. */
    String fastMathMode(Instruction instruction) {
        StringJoiner names = new StringJoiner("|");
        FAST_MATH.forEach((flag, name) -> {
            if (instruction.has(flag) || instruction.has(Flag.FAST)) names.add(name);
        });
        boolean contracts = instruction.has(Flag.CONTRACT);
        boolean reassociates = instruction.has(Flag.REASSOC);
        if (instruction.has(Flag.FAST))
            names.add(withDefaults.isEmpty() && !spelledOut ? "Fast" : "AllowContract|AllowReassoc|AllowTransform");
        else if (spelledOut && (contracts || reassociates))
            names.add(!reassociates ? "AllowContract" : !contracts ? "AllowReassoc" : "AllowContract|AllowReassoc");
        return names.toString();
    }

    /** Gives {@code mode} each execution mode that the kernel's attributes ask for, with its width. */
    static void forEachMode(Function kernel, BiConsumer<String, Integer> mode) {
        ControlWord word = ControlWord.of(kernel);
        AttributeSet attributes = kernel.attributes().function();

        for (int width : WIDTHS) {
            if (word != null) {
                mode.accept(
                        "RoundingMode" + word.rounding() + (word.rounding().matches("RT[PN]") ? "INTEL" : ""), width);
                mode.accept("Denorm" + word.denormals(width), width);
                if (word.operation().equals("ALT")) mode.accept("FloatingPointModeALTINTEL", width);
            } else if (flushes(
                    width == Float.SIZE ? DenormalMode.ofFloat(attributes) : DenormalMode.ofOthers(attributes))) {
                mode.accept("DenormFlushToZero", width);
            }
        }
    }

    /** Results may always be kept, but operands must be flushed if the mode says so. */
    private static boolean flushes(@Nullable DenormalMode mode) {
        if (mode == null || mode.operands().equals("ieee") || mode.operands().equals("dynamic")) return false;
        if (mode.operands().equals("preserve-sign") && mode.results().equals("preserve-sign")) return true;
        throw Rejection.unsupported("SPIR-V has no denormal mode " + mode, "use ieee or preserve-sign");
    }

    /** Decorates a function that is no entry point with what its control word says. */
    static void decorate(Assembler out, Function function, Op op) {
        ControlWord word = ControlWord.of(function);
        if (word == null) return;
        List<Integer> widths = WIDTHS.stream()
                .filter(width ->
                        function.mayMention(type -> type.scalar() instanceof FloatType real && real.bits() == width))
                .toList();
        if (widths.size() > 1)
            throw new Rejection(
                    SpirvKind.DECORATION,
                    "a function can have float controls for only one width, and @" + function.label() + " uses "
                            + Spelling.list(widths),
                    "give the kernel the controls");
        int width = widths.isEmpty() ? Float.SIZE : widths.get(0);
        Operand bits = Operand.literal(width);
        out.decorate(op, "FunctionRoundingModeINTEL", bits, out.enumerant("FPRoundingMode", word.rounding()));
        out.decorate(op, "FunctionDenormModeINTEL", bits, out.enumerant("FPDenormMode", word.denormals(width)));
        out.decorate(op, "FunctionFloatingPointModeINTEL", bits, out.enumerant("FPOperationMode", word.operation()));
    }

    /** The attribute in which Intel's front ends give a function the bits of the GPU's control register. */
    private record ControlWord(int bits) {
        static @Nullable ControlWord of(Function function) {
            for (String attribute : List.of("VCFloatControl", "CMFloatControl")) {
                String text = function.attributes().function().value(attribute);
                if (text == null) continue;
                if (!text.matches("0|[1-9]\\d{0,8}|0x\\p{XDigit}{1,7}"))
                    throw new Rejection(SpirvKind.DECORATION, attribute + " must be a number, not \"" + text + "\"");
                return new ControlWord(Integer.decode(text));
            }
            return null;
        }

        String rounding() {
            return List.of("RTE", "RTP", "RTN", "RTZ").get(bits >> 4 & 3);
        }

        String denormals(int width) {
            int keeping = width == Double.SIZE ? 6 : width == Float.SIZE ? 7 : 10;
            return (bits >> keeping & 1) == 0 ? "FlushToZero" : "Preserve";
        }

        String operation() {
            return (bits & 1) == 0 ? "IEEE" : "ALT";
        }
    }
}
