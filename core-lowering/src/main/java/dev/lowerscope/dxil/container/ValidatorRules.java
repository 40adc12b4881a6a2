package dev.lowerscope.dxil.container;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.dxil.memory.Memory;
import dev.lowerscope.dxil.metadata.EntryState;
import dev.lowerscope.dxil.metadata.MetadataWriter;
import dev.lowerscope.dxil.metadata.ResourceTable;
import dev.lowerscope.dxil.profile.EntryPoint;
import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.ShaderStage;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.dxil.resource.ResourceClass;
import dev.lowerscope.dxil.resource.ResourceKind;
import dev.lowerscope.dxil.signature.Element;
import dev.lowerscope.dxil.signature.Signatures;
import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.dxil.table.DxilOp;
import dev.lowerscope.dxil.table.DxilOps;
import dev.lowerscope.hlsl.Derivatives;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.stream.Collectors;

/** The pass {@code dxil-validate}: reports, at its line, what the passes let through and Microsoft's validator would refuse. */
public record ValidatorRules(PassContext context, DxilOps ops, Version model, boolean exactShorts) {
    private static final int MOST_CBUFFER_BYTES = 65_536;

    public static void run(PassContext context, DxilOps ops) {
        IrModule module = context.module();
        ValidatorRules rules =
                new ValidatorRules(context, ops, Profile.of(module).model(), EntryState.hasExactShorts(module));
        context.forEachInstruction(rules::check);
        module.definitions().forEach(rules::checkLoops);
        ResourceTable.rows(module)
                .forEach(row -> context.attempt(row.record().origin().span(), () -> rules.check(row)));
        for (GlobalVariable variable : module.variables()) {
            context.attempt(variable.span(), () -> {
                require(
                        !variable.isDeclaration() || Memory.isGroupShared(variable),
                        "a container cannot link to a variable that is defined elsewhere");
                require(
                        variable.addressSpace() == 0 || Memory.isGroupShared(variable),
                        "DXIL has no variables in address space " + variable.addressSpace());
            });
        }
        context.attempt(Span.NONE, () -> {
            for (Element output : Signatures.of(module).outputs()) {
                if (output.inRegister(output.used()) != output.mask())
                    context.refuse(output.span(), fault("not all of " + output.semantic() + " is written"));
            }
        });
    }

    private static Rejection fault(String rule) {
        return new Rejection(DxilKind.VALIDATOR, rule);
    }

    private static void require(boolean holds, String rule) {
        if (!holds) throw fault(rule);
    }

    private void check(ResourceTable.Row resource) {
        boolean writable = resource.resourceClass() == ResourceClass.UAV;
        require(
                resource.resourceClass() != ResourceClass.CBUFFER || resource.bytes() <= MOST_CBUFFER_BYTES,
                "a cbuffer has at most " + Words.count(MOST_CBUFFER_BYTES, "byte"));
        require(!writable || resource.kind().filter(ResourceKind::isCube).isEmpty(), "a cube cannot be a RW texture");
        require(
                !resource.isOrdered() || Profile.of(context.module()).stage() == ShaderStage.PIXEL,
                "only a pixel shader can have a rasterizer-ordered resource");
    }

    private void check(Instruction at) {
        require(model.atLeast(6, 9) || !at.mentions(Type::isVector), "a vector needs shader model 6.9");
        require(at.isCall() || !at.mentions(IntType.I8::equals), "DXIL cannot compute with bytes");
        if (!exactShorts && at.mentions(type -> type.scalarBits() == 16))
            require(
                    !at.is(Opcode.BITCAST)
                            && Metadata.Attachment.find(at.attachments(), MetadataWriter.PRECISE) == null,
                    "before shader model 6.2 a half is only a least precision, so it has no bits and cannot be precise");
        switch (at.opcode()) {
            case UDIV, SDIV -> require(at.operand(1).asIndex() != 0, "this divides by zero");
            case GETELEMENTPTR -> require(isWithin(at), "this address lies outside its variable");
            case CALL -> checkCall(at);
            default -> {}
        }
    }

    private boolean isWithin(Instruction address) {
        if (!address.indices().stream().allMatch(ConstantInt.class::isInstance)) return true;
        Type type = new ArrayType(address.sourceType(), 1);
        for (Value index : address.indices()) {
            if (index.asIndex() < 0 || index.asIndex() >= type.memberCount()) return false;
            type = requireNonNull(type.member(index.asIndex()));
        }
        return true;
    }

    private void checkCall(Instruction call) {
        DxilOp op = ops.calledBy(call);
        if (op == null) throw fault("a container cannot link to a function that is defined elsewhere");
        if (op.takesDerivatives()) {
            for (EntryPoint entry : EntryPoint.of(context.module())) {
                if (entry.stage() == ShaderStage.COMPUTE) Derivatives.requireQuads(entry.threads(), DxilKind.VALIDATOR);
            }
        }
        require(
                model.atLeast(6, 3)
                        || !op.opClass().startsWith("rawBuffer")
                        || !requireNonNull(call.calledFunction()).label().endsWith("64"),
                "a 64-bit value in a raw buffer needs shader model 6.3");
        if (call.arguments().size() < 2 || !(call.operand(1) instanceof ConstantFloat argument)) return;
        double x = argument.value();
        boolean undefined = switch (op.dxcName()) {
            case "Asin", "Acos" -> Math.abs(x) > 1;
            case "Log" -> Math.copySign(1, x) < 0;
            default -> op.properties().contains(DxilOp.Property.DERIVATIVE) && !Double.isFinite(x);
        };
        require(!undefined, op.name() + " is not defined for " + x);
    }

    /** The block that is reported lies in the loop, since it branches back. */
    private void checkLoops(Function function) {
        Set<Block> ending = function.instructions(Opcode.RET).stream()
                .map(Instruction::block)
                .collect(Collectors.toSet());
        for (Deque<Block> waiting = new ArrayDeque<>(ending); !waiting.isEmpty(); )
            waiting.pop().predecessors().stream().filter(ending::add).forEach(waiting::push);
        function.blocks().stream()
                .filter(block -> !ending.contains(block))
                .reduce((first, later) -> later)
                .ifPresent(block -> context.refuse(block.end(), fault("a loop must have a way out")));
    }
}
