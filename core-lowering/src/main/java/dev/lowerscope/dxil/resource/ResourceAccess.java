package dev.lowerscope.dxil.resource;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Branching;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.Leaf;
import dev.lowerscope.transform.Offset;
import java.util.List;
import java.util.Set;

/** The pass {@code dxil-resource-access}: loads and stores through resource pointers become calls of buffer intrinsics. */
public final class ResourceAccess {
    private static final Set<Long> SCALAR_WIDTHS = Set.of(1L, 8L, 16L, 32L, 64L);

    private final PassContext context;
    private final ResourcePointers pointers;

    private ResourceAccess(PassContext context) {
        this.context = context;
        this.pointers = new ResourcePointers(context);
    }

    public static void run(PassContext context) {
        context.droppingSpentIntrinsics(() -> {
            context.forEach(ResourcePointers.accesses(context), new ResourceAccess(context)::rewrite);
            DeadCode.sweep(context.callsOf(ResourcePointers.GET_POINTER));
        });
    }

    private void rewrite(Instruction access) {
        ResourcePointers.Place place = pointers.resolve(access.pointer());
        List<Leaf> leaves = Leaf.of(access.accessedType(), context.layout());
        place.handles().forEach(handle -> check(HandleType.of(handle.type()), access, leaves));
        List<java.util.function.Function<IrBuilder, Value>> handles = place.merged()
                ? place.handles().stream()
                        .map(handle -> ResourcePointers.handleAt(access, handle))
                        .toList()
                : List.of(builder -> place.handles().get(0));
        Branching.Arm arm = (builder, number) -> move(
                builder,
                access,
                storage(builder, handles.get(number).apply(builder), place.index(), access),
                leaves,
                place.offset());
        List<Value> operands = List.copyOf(access.operands());
        String rule = access.is(Opcode.LOAD) ? "read a resource" : "write a resource";
        if (handles.size() > 1) Branching.replaceWithSwitch(context, access, rule, place.choice(), handles.size(), arm);
        else context.replace(access, rule, builder -> arm.build(builder, 0));
        DeadCode.sweep(operands);
    }

    private static void check(HandleType type, Instruction access, List<Leaf> leaves) {
        if (access.is(Opcode.STORE)) type.requireWritable();
        if (type.kind() != ResourceKind.TYPED_BUFFER
                && type.kind() != ResourceKind.CBUFFER
                && !type.kind().isRaw()) {
            throw new Rejection(Kind.UNSUPPORTED, "access to a " + type.kind().hlsl() + " has no lowering");
        }
        for (Leaf leaf : leaves) {
            if (!SCALAR_WIDTHS.contains(leaf.type().scalar().bits()))
                throw new Rejection(Kind.DXIL_RESOURCE, "a resource cannot hold " + leaf.type());
            if (type.kind().isTyped()) TypedStorage.check(type.element(), leaf.type());
        }
    }

    private static Storage storage(IrBuilder builder, Value handle, Value index, Instruction access) {
        HandleType type = HandleType.of(handle.type());
        if (type.kind().isTyped()) return new TypedStorage(builder, handle, type.element(), index);
        if (type.kind().isRaw())
            return new RawStorage(builder, handle, type.kind() == ResourceKind.STRUCTURED_BUFFER, index);
        return new CBufferStorage(builder, handle, Offset.ZERO.plus(index, 1), access.derivedName(""));
    }

    /** An array or a struct moves leaf by leaf. The result is what a load gives. */
    private static Value move(
            IrBuilder builder, Instruction access, Storage storage, List<Leaf> leaves, Offset offset) {
        Value result = Constant.poison(access.type());
        for (Leaf leaf : leaves) {
            Offset at = offset.plus(leaf.offset());
            if (access.is(Opcode.STORE)) storage.write(leaf.extractFrom(builder, access.operand(0)), at);
            else result = leaf.insertInto(builder, result, storage.read(leaf.type(), at));
        }
        return result;
    }
}
