package dev.lowerscope.spirv.builtin;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.calls.Handles;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Rule;
import dev.lowerscope.spirv.table.Spellings;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.spirv.table.Spv;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls of an instruction by its own name, such as {@code __spirv_AtomicIAdd}. Their pointers get the pointees that it demands. */
final class InstructionCalls {
    private InstructionCalls() {}

    static @Nullable Value lower(BuiltinCall site) {
        Entry entry = Spellings.entry(site.environment().grammar(), site.name());
        if (entry == null)
            throw new Rejection(
                    SpirvKind.BUILTIN,
                    site.name() + " names no instruction of SPIR-V",
                    "lowerscope ops --target spirv lists them");
        if (entry.section().equals("BuiltIn")) return WorkItems.read(entry, site);
        List<Value> arguments = new ArrayList<>(site.arguments());
        if (entry.is(Spv.OpGenericCastToPtrExplicit) && site.name().contains("_To")) return namedCast(entry, site);
        if (entry.is(Spv.OpGenericCastToPtr)) return call(entry, site.type(), List.of(site.pointer(0)), site);
        // It left SPIR-V with version 1.6.
        if (entry.is(Spv.OpLessOrGreater)) entry = site.environment().grammar().op(Spv.OpFOrdNotEqual);
        // C++ has no vector of bools, so SYCL passes and returns vectors of bytes.
        if (entry.is(Spv.OpAny) || entry.is(Spv.OpAll)) arguments.replaceAll(site::truth);
        if (entry.rules().stream().anyMatch(Rule::yieldsBool))
            return site.result(call(entry, site.type().withScalar(IntType.I1), arguments, site));
        Type returned = site.inMemory(0, "sret");
        if (entry.group().equals("Non-Uniform") || entry.group().equals("Group")) {
            for (int i = 0; i < arguments.size(); i++) {
                Type passed = site.inMemory(i, "byval");
                if (passed != null) arguments.set(i, site.load(i, unwrapped(passed, site)));
            }
            if (returned != null) returned = unwrapped(returned, site);
        }
        if (returned == null) return call(entry, site.type(), arguments, site);
        return site.store(call(entry, returned, arguments.subList(1, arguments.size()), site), 0);
    }

    /** SYCL wraps a half in a struct, and an instruction of a group takes only numbers and vectors. */
    private static Type unwrapped(Type type, BuiltinCall site) {
        if (type.isAggregate() && type.memberCount() == 1)
            return unwrapped(type.parts().get(0), site);
        if (type.bits() == 0) throw site.fault("takes a number or a vector, not " + type);
        return type;
    }

    /** {@code _ToGlobal}, {@code _ToLocal} or {@code _ToPrivate} in the name overrides the operand. */
    private static Value namedCast(Entry entry, BuiltinCall site) {
        String storage = site.name().endsWith("Global")
                ? "CrossWorkgroup"
                : site.name().endsWith("Local") ? "Workgroup" : "Function";
        return call(entry, site.type(), List.of(site.pointer(0), site.calls().constant("StorageClass", storage)), site);
    }

    static Value call(Entry entry, Type type, List<Value> arguments, BuiltinCall site) {
        Calls calls = site.calls();
        List<Value> typed = new ArrayList<>();
        for (Value argument : arguments) {
            Type pointee = argument.type().isPointer() ? pointee(entry, type, arguments, typed.size(), site) : null;
            typed.add(pointee == null ? argument : calls.pointing(argument, pointee));
        }
        Type handle = type.isPointer() ? handleFrom(entry) : null;
        return calls.retype(calls.call(entry, requireNonNullElse(handle, type), typed), type);
    }

    private static @Nullable Type handleFrom(Entry entry) {
        return switch (entry.code()) {
            case OpGroupAsyncCopy -> Handles.EVENT;
            case OpConstantSampler -> Handles.SAMPLER;
            case OpCreateUserEvent -> Handles.named("clk_event_t");
            case OpGetDefaultQueue -> Handles.named("queue_t");
            default -> null;
        };
    }

    /** Null where any pointee will do. */
    private static @Nullable Type pointee(
            Entry entry, Type result, List<Value> arguments, int position, BuiltinCall site) {
        Value last = arguments.get(arguments.size() - 1);
        if (entry.group().equals("Atomic"))
            return position > 0
                    ? null
                    : entry.name().contains("Flag") ? IntType.I32 : result.isVoid() ? last.type() : result;
        return switch (entry.code()) {
            case OpLoad -> result;
            case OpStore ->
                position == 0 && arguments.size() > 1 ? arguments.get(1).type() : null;
            case OpGroupWaitEvents -> Handles.EVENT;
            case OpEnqueueMarker -> Handles.named("clk_event_t");
            default ->
                switch (entry.name()) {
                    case "fract", "modf", "sincos" -> result;
                    case "frexp", "lgamma_r", "remquo" -> result.withScalar(IntType.I32);
                    case "vloadn" -> result.scalar();
                    case "vstoren" -> arguments.get(0).scalarType();
                    case "printf" -> position == 0 ? IntType.I8 : null;
                    default ->
                        entry.name().contains("_half") ? FloatType.HALF : mangledPointee(arguments.get(position), site);
                };
        };
    }

    private static @Nullable Type mangledPointee(Value argument, BuiltinCall site) {
        int index = site.call().arguments().indexOf(argument);
        Prototype.Parameter pointee =
                index < 0 ? null : site.prototype().parameter(index).pointee();
        return pointee == null ? null : pointee.type();
    }
}
