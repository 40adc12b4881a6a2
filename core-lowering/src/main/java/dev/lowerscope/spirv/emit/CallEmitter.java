package dev.lowerscope.spirv.emit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.InlineAsm;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.structure.Merges;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.Signature;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.spirv.table.Spv;
import dev.lowerscope.spirv.vulkan.Binding;
import dev.lowerscope.spirv.vulkan.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Translates calls: of functions, of the names that spell an instruction, and of the few intrinsics that the passes leave. */
record CallEmitter(FunctionBody body, Assembler out) {
    @Nullable
    Op translate(Instruction call) {
        if (call.callee() instanceof InlineAsm) throw Rejection.unsupported("inline assembly is not lowered");
        Function callee = call.calledFunction();
        if (callee == null) return indirect(call);
        if (!callee.intrinsic().isEmpty()) return intrinsic(call);
        Optional<Entry> entry = out.spelledBy(callee);
        return callee.isDeclaration() && entry.isPresent() ? instruction(entry.get(), call) : direct(callee, call);
    }

    private @Nullable Op intrinsic(Instruction call) {
        if (call.intrinsic().startsWith("llvm.spv.resource.") && !out.isShader())
            throw new Rejection(SpirvKind.RESOURCE, "a kernel has no Vulkan resources", "choose a Vulkan environment");
        if (ResourceEmitter.handles(call.intrinsic())) return new ResourceEmitter(body).translate(call);
        return switch (call.intrinsic()) {
            case Calls.POINTER_CAST -> {
                if (isTexel(call.operand(0))) yield body.of(call.operand(0));
                Type pointee = Calls.pointeeOf(call);
                if (pointee != null) yield body.pointingTo(call.operand(0), body.types.of(pointee));
                // A symbol of SPIR 1.2 leaves out an image's access, so the handle's own type is the better one.
                boolean isHandle = !(call.operand(0) instanceof Blank)
                        && !Types.isPointer(body.of(call.operand(0)).type());
                yield isHandle ? body.of(call.operand(0)) : body.as(call.operand(0), body.typeOf(call));
            }
            case Calls.DECORATION -> {
                // A constant is shared by all its users, so it cannot carry what was meant for one instruction.
                if (!(call.operand(0) instanceof Constant))
                    body.globals.decorations.fromMetadata(body.of(call.operand(0)), Calls.nodeOf(call));
                yield null;
            }
            case Binding.EXPLICIT -> body.globals.descriptors.handle(call, body);
            case Resources.NON_UNIFORM -> body.of(call.operand(0));

            case Merges.LOOP ->
                body.emit(
                        Spv.OpLoopMerge,
                        null,
                        Operand.concat(
                                List.of(body.of(Merges.block(call, 0)), body.of(Merges.block(call, 1))),
                                LoopControls.operands(out, call)));
            case Merges.SELECTION -> {
                int hint = call.arguments().size() > 1 ? call.operand(1).asIndex() : 0;
                yield served(
                        call,
                        body.of(Merges.block(call, 0)),
                        out.enumerant("SelectionControl", hint == 1 ? "DontFlatten" : hint == 2 ? "Flatten" : "None"));
            }
            case "llvm.stacksave", "llvm.stackrestore" -> new MemoryEmitter(body).markStack(call);
            case "llvm.memcpy" -> new MemoryEmitter(body).copy(call);
            case "llvm.lifetime.start", "llvm.lifetime.end" -> lifetime(call);
            default ->
                throw Rejection.unsupported(
                        call.intrinsic() + " has no lowering to " + (out.isShader() ? "Vulkan's " : "") + "SPIR-V");
        };
    }

    private boolean isTexel(Value pointer) {
        return pointer instanceof Instruction && body.of(pointer).is(Spv.OpImageTexelPointer);
    }

    /** The instruction whose row serves the intrinsic. */
    private Op served(Instruction call, Operand... operands) {
        return body.emit(out.grammar().serving(call.intrinsic()), null, List.of(operands));
    }

    private @Nullable Op lifetime(Instruction call) {
        Value object = call.operand(call.arguments().size() - 1);
        return object.is(Opcode.ALLOCA) && body.of(object).is(Spv.OpVariable)
                ? served(call, body.of(object), Operand.literal(0))
                : null;
    }

    private Op direct(Function callee, Instruction call) {
        Globals.Head head = body.globals.head(callee);
        boolean asAnother = !callee.signature().equals(call.callSite().type());
        if (asAnother && out.environment.allows(out.grammar().op(Spv.OpFunctionPointerCallINTEL)))
            return indirect(call);
        if (asAnother)
            throw Rejection.unsupported("@" + callee.label() + " has the type " + callee.signature()
                    + ", and SPIR-V cannot call it as another");
        List<Op> operands = new ArrayList<>(List.of(head.function()));
        for (int i = 0; i < head.parameters().size(); i++)
            operands.add(body.as(call.operand(i), head.parameters().get(i).type()));
        return body.emit(Spv.OpFunctionCall, head.function().type(), operands);
    }

    private Op indirect(Instruction call) {
        Entry entry = out.grammar().op(Spv.OpFunctionPointerCallINTEL);
        if (!out.environment.allows(entry))
            throw Environment.missing("a call through a pointer", entry.needs().extensions());
        List<Op> arguments = call.arguments().stream().map(body::of).toList();
        Op type = body.types.function(
                body.typeOf(call), arguments.stream().map(Op::type).toList());
        return body.emit(
                entry, body.typeOf(call), Operand.concat(List.of(body.pointingTo(call.callee(), type)), arguments));
    }

    private Op instruction(Entry entry, Instruction call) {
        if (entry.is(Spv.OpSpecConstant)) return specialization(call);
        if (!entry.isExtended() && (!entry.isCore() || !Calls.isCallable(entry)))
            throw new Rejection(SpirvKind.BUILTIN, entry.title() + " cannot be called");
        if ((entry.is(Spv.OpKill) || entry.is(Spv.OpAbortKHR))
                && !requireNonNull(call.next()).is(Opcode.UNREACHABLE))
            throw new Rejection(
                    SpirvKind.BUILTIN, entry.name() + " ends its block, so unreachable must follow its call");
        if (entry.is(Spv.OpAbortKHR)) {
            if (call.arguments().size() != 1)
                throw new Rejection(SpirvKind.BUILTIN, entry.name() + " takes one message");
            return body.emit(entry, null, List.of(body.of(call.operand(0)).type(), body.of(call.operand(0))));
        }
        boolean hasValue = entry.signature().defines() == Signature.Defines.VALUE;
        if (entry.isCore() && hasValue == call.type().isVoid())
            throw new Rejection(
                    SpirvKind.BUILTIN,
                    entry.name() + (hasValue ? " has a result, but the call is void" : " has no result"));
        List<Operand> operands = new OperandReader(
                        out,
                        SpirvKind.BUILTIN,
                        value ->
                                value instanceof Function block && entry.group().endsWith("Enqueue")
                                        ? body.globals.head(block).function()
                                        : body.of(value))
                .read(entry, call.arguments());
        if (entry.isExtended()) {
            operands.addAll(0, List.of(out.instructionSet(entry.section()), out.enumerant(entry)));
            Op result = body.emit(Spv.OpExtInst, body.typeOf(call), operands);
            if (entry.is("Fma") && !out.environment.hasFloatControls2()) out.decorate(result, "NoContraction");
            return result;
        }
        if (entry.is(Spv.OpAccessChain)
                && body.types.areUntyped()
                && body.globals.pointees.typeOf(call.operand(0)) instanceof PointerType base
                && body.globals.pointees.typeOf(call) instanceof PointerType result) {
            operands.set(0, body.as(call.operand(0), body.types.typed(base)));
            return body.emit(entry, body.types.typed(result), operands);
        }
        Op type = hasValue ? resultType(entry, call) : null;
        if (entry.group().equals("Atomic") && isTexel(call.operand(0)))
            return ImageEmitter.atomic(body, entry, operands, type);
        return entry.group().equals("Constant-Creation")
                ? constant(entry, type, operands)
                : body.emit(entry, type, operands);
    }

    /** Where the result's type follows from an operand's, that is more exact than what the call says. */
    private Op resultType(Entry entry, Instruction call) {
        if (entry.is(Spv.OpSampledImage))
            return out.shared(
                    Spv.OpTypeSampledImage, null, body.of(call.operand(0)).type());
        if (entry.group().equals("Conversion")
                && call.type() instanceof PointerType pointer
                && Types.isPointer(body.of(call.operand(0)).type()))
            return body.types.movedTo(
                    body.types.storage(pointer.addressSpace()),
                    body.of(call.operand(0)).type());
        return body.typeOf(call);
    }

    private Op constant(Entry entry, @Nullable Op type, List<Operand> operands) {
        for (Operand operand : operands) {
            if (operand instanceof Op member
                    && !member.is(Spv.OpUndef)
                    && !member.entry().group().equals(entry.group()))
                throw new Rejection(SpirvKind.BUILTIN, "the members of " + entry.name() + " must be constants");
        }
        return out.shared(entry, type, operands);
    }

    /** {@code __spirv_SpecConstant(id, default)}. */
    private Op specialization(Instruction call) {
        boolean isBool = call.type().equals(IntType.I1);
        if (call.arguments().size() != 2
                || !(call.operand(0) instanceof ConstantInt id)
                || !(call.operand(1) instanceof ConstantInt || call.operand(1) instanceof ConstantFloat)
                || !(isBool || call.operand(1).type().equals(call.type())))
            throw new Rejection(
                    SpirvKind.BUILTIN,
                    "__spirv_SpecConstant takes a constant id, and a constant of its own type as the default");
        Op value = body.of(isBool ? ConstantInt.i1(!((Constant) call.operand(1)).isZero()) : call.operand(1));
        Spv code = !isBool
                ? Spv.OpSpecConstant
                : value.is(Spv.OpConstantTrue) ? Spv.OpSpecConstantTrue : Spv.OpSpecConstantFalse;
        Op op = out.declare(out.make(out.grammar().op(code), value.type(), value.operands()));
        out.decorate(op, "SpecId", Operand.literal(id.unsigned()));
        return op;
    }
}
