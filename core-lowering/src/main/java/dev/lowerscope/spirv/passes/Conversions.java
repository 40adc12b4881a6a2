package dev.lowerscope.spirv.passes;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.builtin.Demangler;
import dev.lowerscope.spirv.builtin.Prototype;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.calls.Legality;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.spirv.table.Spv;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lowers OpenCL's {@code convert_*}, the spellings {@code __spirv_Convert*_R*}, and LLVM's saturating conversions. */
record Conversions(PassContext context, Environment environment) {
    private static final String SUFFIXES = "(?<sat>_sat)?(?:_(?<mode>rt[ezpn]))?";
    private static final Pattern OPENCL =
            Pattern.compile("convert_(?<unsigned>u?)(?:char|short|int|long|half|float|double)\\d*" + SUFFIXES);
    private static final Pattern SPELLED = Pattern.compile(
            "__spirv_(?<op>Convert(?:FTo[SU]|[SU]ToF)|[SUF]Convert|SatConvert(?:SToU|UToS))(?:_R[a-zDP]\\w*?)??"
                    + SUFFIXES);

    void lower(Instruction call) {
        if (call.calls("llvm.fptosi.sat") || call.calls("llvm.fptoui.sat")) {
            requireOneNumber(call);
            // Vulkan has no such decoration, and no instruction has a wider result. Those are expanded later.
            if (environment.isShader() || call.scalarBits() > Long.SIZE) return;
            IrBuilder b = context.before(call, "saturating conversion");
            boolean signed = call.calls("llvm.fptosi.sat");
            call.replaceWith(DecorationPass.wholeOrByLane(
                    b, environment, call.type(), call.arguments(), (type, in) -> saturate(b, in.get(0), type, signed)));
            return;
        }
        Function callee = call.calledFunction();
        if (callee == null || !callee.isDeclaration() || !callee.label().contains("onvert")) return;
        Prototype prototype = Demangler.read(callee.label());
        Matcher opencl = OPENCL.matcher(prototype.name());
        Matcher name = prototype.isMangled() && opencl.matches() ? opencl : SPELLED.matcher(prototype.name());
        if (!name.matches()) return;
        if (call.type() instanceof TargetType && call.arguments().size() == 1 && !name.equals(opencl)) {
            context.replace(
                    call,
                    prototype.name(),
                    b -> convert(
                            b,
                            Spv.valueOf("Op" + name.group("op")),
                            call.operand(0),
                            call.type(),
                            name.group("sat") != null,
                            Rounding.named(name.group("mode"))));
            return;
        }
        requireOneNumber(call);
        Value x = call.operand(0);
        Type type = call.type();
        boolean saturated = name.group("sat") != null;
        boolean spelled = !name.equals(opencl);
        boolean toUnsigned = !spelled && name.group("unsigned").equals("u");
        Spv op = spelled
                ? Spv.valueOf("Op" + name.group("op"))
                : choose(x.type(), prototype.parameter(0).unsigned(), type, toUnsigned, saturated);
        requireKinds(op, call);
        boolean oneSign = op == Spv.OpSConvert || op == Spv.OpUConvert;
        if (!spelled && saturated && oneSign && type.bits() < x.type().bits())
            context.replace(call, prototype.name() + " within one sign", b -> narrow(b, x, type, op == Spv.OpSConvert));
        else
            context.replace(
                    call,
                    prototype.name(),
                    b -> convert(b, op, x, type, saturated, Rounding.named(name.group("mode"))));
    }

    private static void requireOneNumber(Instruction call) {
        boolean fits = call.arguments().size() == 1
                && call.type().bits() > 0
                && call.operand(0).type().bits() > 0
                && call.lanes() == call.operand(0).lanes();
        if (!fits)
            throw new Rejection(
                    SpirvKind.BUILTIN, "a conversion takes one number or vector, and returns one with as many lanes");
    }

    private static void requireKinds(Spv op, Instruction call) {
        boolean fromFloat = op == Spv.OpFConvert || op == Spv.OpConvertFToS || op == Spv.OpConvertFToU;
        boolean toFloat = op == Spv.OpFConvert || op == Spv.OpConvertSToF || op == Spv.OpConvertUToF;
        if (fromFloat != isFloat(call.operand(0).type()) || toFloat != isFloat(call.type()))
            throw new Rejection(
                    SpirvKind.BUILTIN, op + " cannot convert " + call.operand(0).type() + " to " + call.type());
    }

    private static boolean isFloat(Type type) {
        return (type instanceof TargetType && !type.parts().isEmpty()
                        ? type.parts().get(0)
                        : type.scalar())
                .isFloat();
    }

    private static Spv choose(Type from, boolean fromUnsigned, Type to, boolean toUnsigned, boolean saturated) {
        if (isFloat(from)) return isFloat(to) ? Spv.OpFConvert : toUnsigned ? Spv.OpConvertFToU : Spv.OpConvertFToS;
        if (isFloat(to)) return fromUnsigned ? Spv.OpConvertUToF : Spv.OpConvertSToF;
        if (saturated && fromUnsigned != toUnsigned) return fromUnsigned ? Spv.OpSatConvertUToS : Spv.OpSatConvertSToU;
        return fromUnsigned ? Spv.OpUConvert : Spv.OpSConvert;
    }

    private Value convert(IrBuilder b, Spv op, Value x, Type type, boolean saturated, @Nullable Rounding mode) {
        Calls calls = new Calls(b, environment);
        if (x.type().equals(type) && op != Spv.OpSatConvertSToU && op != Spv.OpSatConvertUToS)
            return calls.op(Spv.OpCopyObject, type, x);
        Value converted = calls.op(op, type, x);
        if (saturated && !isFloat(type)) calls.decorate(converted, "SaturatedConversion");
        if (mode != null && (isFloat(type) || isFloat(x.type()))) mode.attachTo(calls, converted);
        return converted;
    }

    /**
     * LLVM picks the instruction by the result's sign alone, and so misreads a source whose top bit is set. This is its
     * instruction, on a value whose top bit is clear.
     */
    private Value narrow(IrBuilder b, Value x, Type type, boolean signed) {
        long top = x.scalarBits() - 1;
        if (!signed) {
            Value positive = b.intrinsic("llvm.umin", x, Constant.integer(x.type(), (1L << top) - 1));
            return convert(b, Spv.OpSatConvertSToU, positive, type, true, null);
        }
        Value sign = b.ashr(x, top);
        Value magnitude = convert(b, Spv.OpSatConvertUToS, b.xor(x, sign), type, true, null);
        return b.xor(magnitude, b.resize(sign, type, true));
    }

    /** An odd width saturates in its container, and is then clamped. */
    private Value saturate(IrBuilder b, Value x, Type type, boolean signed) {
        Type container = Legality.container(type);
        Value converted = convert(b, signed ? Spv.OpConvertFToS : Spv.OpConvertFToU, x, container, true, null);
        if (container.equals(type)) return converted;
        long greatest = (1L << (type.scalarBits() - (signed ? 1 : 0))) - 1;
        Value clamped =
                b.intrinsic(signed ? "llvm.smin" : "llvm.umin", converted, Constant.integer(container, greatest));
        if (signed) clamped = b.intrinsic("llvm.smax", clamped, Constant.integer(container, ~greatest));
        return b.resize(clamped, type, signed);
    }
}
