package dev.lowerscope.dxil.resource;

import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.flow.Branching;
import dev.lowerscope.transform.flow.Merges;
import dev.lowerscope.transform.memory.Leaf;
import dev.lowerscope.transform.memory.Offset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The pass {@code dxil-resource-access}: loads and stores through resource pointers become calls of buffer intrinsics. */
public final class ResourceAccess {
    private final PassContext context;
    private final ResourcePointers pointers;
    private final Map<Type, ElementLayout> layouts = new HashMap<>();
    private final Map<Instruction, Value> guards = new LinkedHashMap<>();

    private ResourceAccess(PassContext context) {
        this.context = context;
        this.pointers = new ResourcePointers(context);
    }

    public static void run(PassContext context) {
        context.droppingSpentIntrinsics(() ->
                context.forEach(context.callsOf(ResourcePointers.GET_POINTER), call -> narrowIndex(context, call)));
        Set<Instruction> pointers = ResourcePointers.all(context);
        if (pointers.isEmpty()) return;
        ResourceAccess pass = new ResourceAccess(context);
        context.droppingSpentIntrinsics(() -> {
            context.forEachInstruction(user -> {
                if (!pointers.contains(user) && user.operands().stream().anyMatch(pointers::contains))
                    pass.rewrite(user);
            });
            DeadCode.sweepCycles(pointers);
            pass.guards.forEach(
                    (store, condition) -> Branching.guard(context, store, "padding is not written", condition));
        });
    }

    /** From LLVM 23 on, it may have any width. */
    private static void narrowIndex(PassContext context, Instruction call) {
        Value index = call.operand(1);
        if (!index.scalarType().isInteger() || index.scalarType().equals(IntType.I32)) return;
        IrBuilder builder = context.before(call, "an index has 32 bits");
        List<Value> arguments =
                List.of(call.operand(0), builder.resize(index, index.type().withScalar(IntType.I32), false));
        call.replaceWith(builder.intrinsic(ResourcePointers.GET_POINTER, call.type(), arguments));
    }

    private void rewrite(Instruction user) {
        if (user.detail() instanceof Detail.Access && !user.accessedType().isPointer()) access(user);
        // Another intrinsic is refused under its own name, unless the table has it.
        else if (user.intrinsic().isEmpty())
            throw Rejection.unsupported("a pointer into a resource can only be loaded from and stored to");
    }

    private void access(Instruction access) {
        if (access.has(Flag.VOLATILE) && !access.isAtomic())
            throw Rejection.unsupported("DXIL has no volatile " + access.opcode() + " on a resource");
        Value pointer = access.pointer();
        List<Type> types = pointers.handleTypes(pointer);
        List<Leaf> leaves = Leaf.of(access.accessedType(), context.layout());
        types.forEach(type -> check(HandleType.of(type), access, leaves));
        int axes = types.stream()
                .mapToInt(type -> HandleType.of(type).kind().coordinates())
                .max()
                .orElse(1);
        List<Value> place = IntStream.range(0, axes)
                .mapToObj(axis -> pointers.index(pointer, axis))
                .toList();
        Offset offset = pointers.offset(pointer);
        if (types.size() == 1) checkRange(HandleType.of(types.get(0)), offset.plus(place.get(0), 1));
        List<Value> handles =
                types.stream().map(type -> pointers.handle(pointer, type)).toList();
        List<Integer> labels = types.stream().map(pointers::numberOf).toList();
        List<Value> operands = List.copyOf(access.operands());
        Merges.choose(
                context,
                access,
                access.is(Opcode.LOAD) ? "read a resource" : "write a resource",
                pointers.choice(pointer),
                labels,
                (builder, i) -> {
                    Value handle = handles.get(i);
                    Storage storage = storage(builder, handle, place, access);
                    // Nothing else writes what is read-only.
                    if (!access.isAtomic() || HandleType.of(handle.type()).resourceClass() != ResourceClass.UAV)
                        return move(builder, access, storage, leaves, offset);
                    return ResourceAtomics.build(
                            builder, access, handle, storage.coordinates(access.accessedType(), offset));
                });
        DeadCode.sweep(operands);
    }

    private static void check(HandleType type, Instruction access, List<Leaf> leaves) {
        if (access.is(Opcode.STORE)) type.requireWritable();
        if (access.isAtomic()) ResourceAtomics.check(type, access);
        if (type.kind() == ResourceKind.SAMPLER || type.kind().isCube())
            throw new Rejection(DxilKind.RESOURCE, "a " + type.kind().hlsl() + " has no elements to point at");
        for (Leaf leaf : leaves) {
            long bits = leaf.type().scalarBits();
            if (bits == 0 || (bits % 8 != 0 && leaf.type().isVector()))
                throw Rejection.unsupported("a resource cannot hold " + leaf.type());
            if (type.kind().isTyped()) TypedStorage.check(type.element(), leaf.type());
            else if (access.is(Opcode.STORE) && bits % 16 != 0) throw RawStorage.storeOfByte();
        }
    }

    private void checkRange(HandleType type, Offset offset) {
        if (type.kind() != ResourceKind.CBUFFER) return;
        long size = type.size(context.layout());
        if (offset.isConstant() && (offset.constant() < 0 || offset.constant() >= size))
            throw new Rejection(
                    DxilKind.RESOURCE,
                    "byte " + offset.constant() + " lies outside this cbuffer of " + Words.count(size, "byte"),
                    "clang 22 makes such addresses for a struct that has a three-lane vector; clang 23 does not");
    }

    private Storage storage(IrBuilder builder, Value handle, List<Value> place, Instruction access) {
        Value index = place.get(0);
        HandleType type = HandleType.of(handle.type());
        long alignment = access.access().alignment();
        if (type.kind().isTyped())
            return new TypedStorage(
                    builder,
                    handle,
                    type.element(),
                    place.subList(0, type.kind().coordinates()));
        if (type.kind() == ResourceKind.RAW_BUFFER)
            return new RawStorage(builder, handle, 0, index, alignment, store -> {});
        if (type.kind() == ResourceKind.STRUCTURED_BUFFER) {
            ElementLayout layout =
                    layouts.computeIfAbsent(type.element(), element -> new ElementLayout(element, context.layout()));
            return layout.movesBytes()
                    ? new RelaidStorage(builder, handle, index, layout, guards)
                    : new RawStorage(builder, handle, layout.stride(), index, alignment, store -> {});
        }
        return new CBufferStorage(builder, handle, Offset.ZERO.plus(index, 1), alignment, access.derivedName(""));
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
