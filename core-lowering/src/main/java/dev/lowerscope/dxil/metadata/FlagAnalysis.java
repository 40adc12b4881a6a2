package dev.lowerscope.dxil.metadata;

import dev.lowerscope.dxil.memory.Memory;
import dev.lowerscope.dxil.profile.EntryPoint;
import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.ShaderStage;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.dxil.resource.Binding;
import dev.lowerscope.dxil.resource.HandleType;
import dev.lowerscope.dxil.resource.ResourceAtomics;
import dev.lowerscope.dxil.resource.ResourceClass;
import dev.lowerscope.dxil.resource.ResourceKind;
import dev.lowerscope.dxil.resource.Resources;
import dev.lowerscope.dxil.resource.Storage;
import dev.lowerscope.dxil.signature.Signatures;
import dev.lowerscope.dxil.signature.SystemValue;
import dev.lowerscope.dxil.table.DxilOp;
import dev.lowerscope.dxil.table.DxilOps;
import dev.lowerscope.hlsl.Heaps;
import dev.lowerscope.hlsl.TextureCall;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.transform.DeadCode;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Finds the features that code needs of the device. It runs before the intrinsics are lowered. */
final class FlagAnalysis {
    private static final Set<Opcode> DOUBLE_EXTENSIONS =
            EnumSet.of(Opcode.FDIV, Opcode.UITOFP, Opcode.SITOFP, Opcode.FPTOUI, Opcode.FPTOSI);
    private static final Map<Type, ShaderFlag> FLAG_OF_TYPE = Map.ofEntries(
            Map.entry(IntType.I64, ShaderFlag.INT64),
            Map.entry(IntType.I16, ShaderFlag.LOW_PRECISION),
            Map.entry(FloatType.HALF, ShaderFlag.LOW_PRECISION),
            Map.entry(FloatType.DOUBLE, ShaderFlag.DOUBLES));
    private static final Map<SystemValue, Set<ShaderFlag>> OF_INPUT = Map.of(
            SystemValue.SHADING_RATE,
            Set.of(ShaderFlag.SHADING_RATE),
            SystemValue.BARYCENTRICS,
            Set.of(ShaderFlag.BARYCENTRICS));
    private static final Map<SystemValue, Set<ShaderFlag>> OF_OUTPUT = Map.of(
            SystemValue.SHADING_RATE,
            Set.of(ShaderFlag.SHADING_RATE),
            SystemValue.STENCIL_REF,
            Set.of(ShaderFlag.STENCIL_REF),
            SystemValue.LAYER,
            Set.of(ShaderFlag.VIEWPORT_INDEX),
            SystemValue.VIEWPORT,
            Set.of(ShaderFlag.VIEWPORT_INDEX));
    private static final int FMA = 47;
    private static final int PLAIN_UAV_SLOTS = 8;

    private final IrModule module;
    private final DxilOps ops;
    private final Profile profile;
    private final Version validator;
    private final List<Binding> uavs;
    private final List<Instruction> telltaleCalls;

    FlagAnalysis(IrModule module, DxilOps ops, List<Resources.Resource> resources) {
        this.module = module;
        this.ops = ops;
        this.telltaleCalls = module.calls(this::isTelltale);
        this.profile = Profile.of(module);
        this.validator = Profile.validator(module).orElse(new Version(0, 0));
        this.uavs = resources.stream()
                .map(Resources.Resource::binding)
                .filter(binding -> binding.type().resourceClass() == ResourceClass.UAV)
                .toList();
    }

    long maskOf(Collection<Function> functions) {
        Set<ShaderFlag> flags = ofModule();
        for (Function function : functions) {
            if (function.mayMention(type -> mayTellMore(type.scalar(), flags)))
                function.instructions().forEach(instruction -> addForTypes(instruction, Type::scalar, flags));
        }
        Set<Function> callers = new HashSet<>(functions);
        for (Instruction call : telltaleCalls) {
            if (callers.contains(call.function())) addForCall(call, flags);
        }
        return ShaderFlag.mask(flags);
    }

    /**
     * The flags of a lowered shader, which the validator wants to the bit. Lowering may have split or added values of a type, and only
     * now are the signatures known. The validator looks at scalars alone.
     */
    static long ofFinished(IrModule module, Signatures signatures) {
        Set<ShaderFlag> flags = EnumSet.noneOf(ShaderFlag.class);
        for (Instruction instruction : module.instructions()) {
            if (!instruction.is(Opcode.EXTRACTELEMENT) && !instruction.is(Opcode.INSERTELEMENT))
                addForTypes(instruction, type -> type, flags);
        }
        signatures.inputs().forEach(input -> flags.addAll(OF_INPUT.getOrDefault(input.kind(), Set.of())));
        signatures.outputs().forEach(output -> flags.addAll(OF_OUTPUT.getOrDefault(output.kind(), Set.of())));
        Set<ShaderFlag> ofTypes = EnumSet.of(ShaderFlag.DOUBLE_EXTENSIONS, ShaderFlag.ATOMIC_INT64_GROUPSHARED);
        ofTypes.addAll(FLAG_OF_TYPE.values());
        return (EntryState.flagsOf(module) & ~ShaderFlag.mask(ofTypes)) | ShaderFlag.mask(flags);
    }

    private Set<ShaderFlag> ofModule() {
        Set<ShaderFlag> flags = EnumSet.noneOf(ShaderFlag.class);
        if (EntryPoint.of(module).stream()
                .anyMatch(entry -> entry.function().attributes().function().has("optnone")))
            flags.add(ShaderFlag.DISABLE_OPTIMIZATIONS);
        if (Profile.hasFlag(module, Memory.EXACT_SHORTS) && profile.model().atLeast(6, 2))
            flags.add(ShaderFlag.NATIVE_LOW_PRECISION);
        if (Profile.hasFlag(module, "dx.allresourcesbound")) flags.add(ShaderFlag.ALL_RESOURCES_BOUND);
        if (uavs.isEmpty()) return flags;
        long slots = validator.atLeast(1, 6)
                ? uavs.stream().mapToLong(Binding::count).sum()
                : uavs.size();
        if (slots > PLAIN_UAV_SLOTS) flags.add(ShaderFlag.MANY_UAVS);
        if (needsUavsAtEveryStage()) flags.add(ShaderFlag.UAVS_AT_EVERY_STAGE);
        if (uavs.stream().anyMatch(uav -> uav.type().ordered())) flags.add(ShaderFlag.ORDERED_VIEWS);
        if (mayPromiseNoAliasing() && !validator.atLeast(1, 8)) flags.add(ShaderFlag.RESOURCES_DO_NOT_ALIAS);
        return flags;
    }

    private boolean needsUavsAtEveryStage() {
        ShaderStage stage = profile.stage();
        return stage != null
                && switch (stage) {
                    case PIXEL, COMPUTE -> false;
                    case VERTEX, GEOMETRY, HULL, DOMAIN -> true;
                    default -> !validator.atLeast(1, 8);
                };
    }

    private boolean mayPromiseNoAliasing() {
        return profile.model().atLeast(6, 7) && !Profile.hasFlag(module, "dx.resmayalias");
    }

    private static boolean mayTellMore(Type scalar, Set<ShaderFlag> flags) {
        if (scalar.equals(IntType.I64)) return !flags.contains(ShaderFlag.ATOMIC_INT64_GROUPSHARED);
        ShaderFlag flag = scalar == FloatType.DOUBLE ? ShaderFlag.DOUBLE_EXTENSIONS : FLAG_OF_TYPE.get(scalar);
        return flag != null && !flags.contains(flag);
    }

    private static boolean hasFlag(Type type) {
        return type != FloatType.FLOAT && FLAG_OF_TYPE.containsKey(type.scalar());
    }

    private static void addForTypes(Instruction instruction, UnaryOperator<Type> seen, Set<ShaderFlag> flags) {
        if (!instruction.mentions(FlagAnalysis::hasFlag) || DeadCode.isLifetimeMarker(instruction)) return;
        FLAG_OF_TYPE.forEach((scalar, flag) -> {
            if (instruction.mentions(type -> seen.apply(type).equals(scalar))) flags.add(flag);
        });
        boolean atomic = instruction.is(Opcode.ATOMICRMW) || instruction.is(Opcode.CMPXCHG);
        if (atomic && instruction.accessedType().equals(IntType.I64)) flags.add(ShaderFlag.ATOMIC_INT64_GROUPSHARED);
        boolean extended =
                DOUBLE_EXTENSIONS.contains(instruction.opcode()) || instruction.calls("llvm.fma") || isFma(instruction);
        if (extended && instruction.mentions(type -> seen.apply(type) == FloatType.DOUBLE))
            flags.add(ShaderFlag.DOUBLE_EXTENSIONS);
    }

    private static boolean isFma(Instruction call) {
        Function callee = call.calledFunction();
        return callee != null
                && callee.label().startsWith("dx.op.tertiary.")
                && call.operand(0).asIndex() == FMA;
    }

    private boolean isTelltale(Function callee) {
        DxilOps.Rule rule = ops.ruleFor(callee.intrinsic());
        return callee.intrinsic().startsWith("llvm.dx.resource.")
                || (rule != null && !rule.op().properties().isEmpty());
    }

    private void addForCall(Instruction instruction, Set<ShaderFlag> flags) {
        DxilOps.Rule rule = ops.ruleFor(instruction.intrinsic());
        Collection<DxilOp.Property> properties =
                rule == null ? List.of() : rule.op().properties();
        if (properties.contains(DxilOp.Property.WAVE)) flags.add(ShaderFlag.WAVE_OPS);
        if (isMeshStage() && properties.contains(DxilOp.Property.DERIVATIVE)) flags.add(ShaderFlag.MESH_DERIVATIVES);
        if (instruction.intrinsic().startsWith("llvm.dx.resource.")) addForResource(instruction, flags);
    }

    private void addForResource(Instruction call, Set<ShaderFlag> flags) {
        boolean creation = call.calls(Binding.EXPLICIT);
        HandleType type = HandleType.find((creation ? call : call.operand(0)).type());
        if (type == null) return;
        boolean uav = type.resourceClass() == ResourceClass.UAV;
        if (creation) {
            if (isFromHeap(call))
                flags.add(type.kind() == ResourceKind.SAMPLER ? ShaderFlag.SAMPLER_HEAP : ShaderFlag.RESOURCE_HEAP);
            else if (type.kind().isRaw()) flags.add(ShaderFlag.RAW_AND_STRUCTURED_BUFFERS);
            if (uav && mayPromiseNoAliasing()) flags.add(ShaderFlag.RESOURCES_DO_NOT_ALIAS);
            if (uav && type.kind().isMultisampled()) flags.add(ShaderFlag.WRITABLE_MULTISAMPLED);
            return;
        }
        if (call.intrinsic().startsWith("llvm.dx.resource.load.")
                && uav
                && type.kind().isTyped()
                && type.components() > 1) flags.add(ShaderFlag.TYPED_UAV_LOAD_FORMATS);
        if ((call.calls(Storage.LOAD_TYPED) || call.calls(Storage.LOAD_RAW))
                && call.users().stream()
                        .anyMatch(user ->
                                user.is(Opcode.EXTRACTVALUE) && user.path().get(0) == 1))
            flags.add(ShaderFlag.TILED_RESOURCES);
        if (ResourceAtomics.isIntrinsic(call.intrinsic()) && call.type().bits() == Long.SIZE) {
            if (type.kind().isTyped()) flags.add(ShaderFlag.ATOMIC_INT64_TYPED);
            if (isFromHeap(call.operand(0))) flags.add(ShaderFlag.ATOMIC_INT64_HEAP);
        }
        if (TextureCall.is(call.intrinsic())) addForTexture(TextureCall.of(call), flags);
    }

    private static boolean isFromHeap(Value handle) {
        return handle instanceof Instruction made
                && made.calls(Binding.EXPLICIT)
                && made.operand(0) instanceof ConstantInt space
                && space.unsigned() == Heaps.SPACE;
    }

    private void addForTexture(TextureCall site, Set<ShaderFlag> flags) {
        if (site.has(TextureCall.Role.CLAMP)
                && validator.atLeast(1, 8)
                && !(site.get(TextureCall.Role.CLAMP) instanceof Constant least && least.isZero()))
            flags.add(ShaderFlag.TILED_RESOURCES);
        if (!site.isLoad() && !site.isGather() && site.isShifted() && !site.hasImmediateOffset())
            flags.add(ShaderFlag.ADVANCED_TEXTURE_OPS);
        if (isMeshStage() && TextureCall.needsDerivatives(site.call.intrinsic()))
            flags.add(ShaderFlag.MESH_DERIVATIVES);
    }

    private boolean isMeshStage() {
        return profile.stage() == ShaderStage.MESH || profile.stage() == ShaderStage.AMPLIFICATION;
    }
}
