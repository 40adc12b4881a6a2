package dev.lowerscope.dxil.run;

import dev.lowerscope.dxil.profile.EntryPoint;
import dev.lowerscope.dxil.resource.ElementLayout;
import dev.lowerscope.dxil.resource.HandleType;
import dev.lowerscope.dxil.table.DxilOp;
import dev.lowerscope.dxil.table.DxilOps;
import dev.lowerscope.dxil.table.OpChecker;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Rounding;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.llvm.Call;
import dev.lowerscope.run.llvm.ShaderDialect;
import dev.lowerscope.run.machine.Api;
import dev.lowerscope.run.machine.Arrangement;
import dev.lowerscope.run.machine.Declaration;
import dev.lowerscope.run.machine.FloatMode;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.machine.RootBindings;
import dev.lowerscope.run.pipeline.Format;
import dev.lowerscope.run.pipeline.ResourceKind;
import dev.lowerscope.source.Rejection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The meaning of a module for Direct3D at any stage: from clang's intrinsics to the operations of DXC's disassembly. */
public final class DxilDialect extends ShaderDialect {
    private static final Api DIRECT3D = new Api("Direct3D", true, true);

    private final DxilOps ops;
    private final Handles handles;
    private final Map<Function, Start> starts = new HashMap<>();
    private final Map<Type, Arrangement> arrangements = new HashMap<>();

    /** {@code ops} is the bundled table, since an opcode means what it does whatever a user's rows call it. */
    public DxilDialect(IrModule module, DataLayout layout, DxilOps ops) {
        super(module, layout, DIRECT3D, "llvm.dx.");
        this.ops = ops;
        this.handles = new Handles(module);
        for (EntryPoint entry : EntryPoint.of(module))
            starts.put(entry.function(), start(String.valueOf(entry.stage()), entry.threads(), entry.waveSize()));
    }

    @Override
    public Start start(Function function) {
        return starts.getOrDefault(function, Start.FUNCTION);
    }

    @Override
    public List<Declaration> declarations() {
        return Stream.concat(super.declarations().stream(), handles.declarations())
                .toList();
    }

    @Override
    public RootBindings root() {
        return RootReader.of(module);
    }

    @Override
    public boolean takesDerivatives() {
        return super.takesDerivatives()
                || module.calls(OpChecker::isOperation).stream()
                        .map(call -> ops.withOpcode(call.operand(0).asIndex()))
                        .anyMatch(op -> op != null && op.takesDerivatives());
    }

    /** Clang writes zeros for groupshared memory, which HLSL leaves undefined. */
    @Override
    public @Nullable Value firstValue(GlobalVariable variable) {
        Value value = super.firstValue(variable);
        return variable.addressSpace() == GROUP_SPACE && value instanceof Constant constant && constant.isZero()
                ? null
                : value;
    }

    @Override
    public @Nullable FloatMode mode(Function function) {
        boolean flushes = "ftz".equals(function.attributes().function().value("fp32-denorm-mode"));
        return flushes ? new FloatMode(Rounding.NEAREST_EVEN, Set.of(FloatType.FLOAT)) : super.mode(function);
    }

    @Override
    protected View view(Type handle) {
        HandleType type = HandleType.of(handle);
        Type scalar = type.element().scalar();
        Format format =
                type.kind().isTyped() ? Format.of(scalar, (int) scalar.bits() / 8, type.signed()) : Format.HEX32;
        return Handles.view(type.resourceClass().code(), type.kind().code(), format);
    }

    @Override
    protected Reg field(Coder code, Reg handle, StructType struct, int field) {
        return code.bytesOf(handle, code.i32(layout.offset(struct, field)));
    }

    @Override
    public @Nullable Reg call(Call call) {
        if (!call.name().startsWith(DxilOp.FUNCTION_PREFIX)) return super.call(call);
        DxilOp op = ops.withOpcode(Integer.toUnsignedLong(call.literal(0)));
        if (op == null) throw Rejection.unsupported("cannot run opcode " + call.literal(0));
        Reg result = new ResourceOperations(call, handles).compile(op.name());
        if (result == null)
            result = Operations.compile(
                    call.code(), op.name(), call.type(), call.arguments().subList(1, call.count()));
        if (result == null) throw Rejection.unsupported("cannot run " + op.title());
        return result;
    }

    @Override
    protected @Nullable Reg intrinsic(Call call, String name) {
        Coder code = call.code();
        String operation = Operations.OF_INTRINSIC.get(name);
        if (operation != null) return Operations.compile(code, operation, call.type(), call.arguments());
        if (name.equals("load.input") || name.equals("store.output")) return StageValues.ofIntrinsic(call);
        return name.startsWith("resource.") && !name.equals("resource.nonuniformindex")
                ? resource(call, name.substring("resource.".length()))
                : null;
    }

    private @Nullable Reg resource(Call call, String name) {
        Coder code = call.code();
        Reg handle = call.argument(0);
        Type result = call.type();
        Reg mapped = code.constant(IntType.I1, 1);
        return switch (name) {
            case "getbasepointer" -> code.startOf(result, handle);
            case "getpointer" -> pointer(code, handle, call.argument(1));
            case "updatecounter" -> code.updateCounter(code.counterOf(handle.type(), handle), call.argument(1));
            case "getdimensions.x" ->
                HandleType.of(handle.type()).kind().isRaw() ? code.lengthOf(handle, Math.max(1, stride(handle))) : null;
            case "load.typedbuffer" ->
                code.pair(result, code.loadTexel(result.parts().get(0), handle, call.argument(1), code.i32(0)), mapped);
            case "store.typedbuffer" -> code.storeTexel(handle, call.argument(1), code.i32(0), call.argument(2));
            case "load.rawbuffer" -> {
                Reg address = rawAddress(call);
                yield code.pair(
                        result,
                        code.load(Layout.packed(result.parts().get(0)), address),
                        ResourceOperations.isMapped(code, handle, address));
            }
            case "store.rawbuffer" ->
                code.store(Layout.packed(call.argument(3).type()), rawAddress(call), call.argument(3));
            case "atomic.binop" ->
                code.atomic(
                        ResourceOperations.ATOMICS.get(call.literal(1)),
                        Layout.packed(result),
                        atomicAddress(call, call.vector(2, 3)),
                        call.argument(5));
            case "atomic.compare.exchange" ->
                code.compareExchange(
                        Layout.packed(result),
                        atomicAddress(call, call.vector(1, call.count() - 3)),
                        call.argument(call.count() - 2),
                        call.argument(call.count() - 1));
            case "load.cbufferrow.2", "load.cbufferrow.4", "load.cbufferrow.8" ->
                ResourceOperations.row(code, result, handle, call.argument(1));
            default -> null;
        };
    }

    /** 0 for a byte-address buffer. */
    private long stride(Reg handle) {
        HandleType type = HandleType.of(handle.type());
        return view(handle.type()).kind() == ResourceKind.STRUCTURED ? type.size(layout) : 0;
    }

    private Reg rawAddress(Call call) {
        Reg handle = call.argument(0);
        return ResourceOperations.rawAddress(
                call.code(), handle, call.code().i32(stride(handle)), call.argument(1), call.argument(2));
    }

    private Reg atomicAddress(Call call, Reg coordinates) {
        Coder code = call.code();
        Reg handle = call.argument(0);
        return view(handle.type()).kind().hasTexels()
                ? code.texel(PointerType.PTR, handle, call.type(), coordinates, code.i32(0))
                : ResourceOperations.rawAddress(
                        code, handle, code.i32(stride(handle)), coordinates.lane(0), coordinates.lane(1));
    }

    private Reg pointer(Coder code, Reg handle, Reg index) {
        Type element = HandleType.of(handle.type()).element();
        ResourceKind kind = view(handle.type()).kind();
        Reg narrow = code.resize(index, IntType.I32, false);
        if (kind.hasTexels()) return code.texel(PointerType.PTR, handle, element.scalar(), narrow, code.i32(0));
        if (kind != ResourceKind.STRUCTURED) return code.bytesOf(handle, narrow);
        Arrangement arrangement =
                arrangements.computeIfAbsent(element, unused -> new ElementLayout(element, layout).arrangement());
        return code.element(PointerType.PTR, handle, arrangement, narrow);
    }
}
