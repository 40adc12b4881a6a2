package dev.lowerscope.dxil.resource;

import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.dxil.table.OpCalls;
import dev.lowerscope.dxil.table.OpTypes;
import dev.lowerscope.hlsl.HandleForwarding;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.Members;
import dev.lowerscope.transform.memory.Pointer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The part of {@code dxil-op-lower} that turns resource intrinsics into operations on {@code %dx.types.Handle}. */
public final class ResourceLowering {
    private static final Type VOID = BasicType.VOID;
    private static final int MAX_LANES = 4;

    private final PassContext context;
    private final OpCalls ops;
    private final Version model;
    /** The new handle for each call that made an old one. */
    private final Map<Instruction, Value> handles = new LinkedHashMap<>();

    /** The type of each one's resource, which may say more than its own. */
    private final Map<Value, HandleType> types = new HashMap<>();

    /** The calls of {@code getpointer} that are left. An error about what uses them says more than one about them. */
    private final List<Instruction> pointers = new ArrayList<>();

    private final NonUniformity nonUniformity;

    /** Lowers the calls that make handles. The old ones stay until {@link #finish}. */
    public ResourceLowering(PassContext context, OpCalls ops) {
        this.context = context;
        this.ops = ops;
        this.model = Profile.of(context.module()).model();
        this.nonUniformity = new NonUniformity(context);
        for (Resources.Resource resource : Resources.withHeaps(context)) {
            boolean hasCounter = !resource.counterUpdates().isEmpty();
            context.forEach(
                    resource.creations(), creation -> handles.put(creation, create(creation, resource, hasCounter)));
        }
    }

    private Value create(Instruction creation, Resources.Resource resource, boolean hasCounter) {
        IrBuilder builder = context.before(creation, "make a handle");
        Binding binding = resource.binding();
        types.put(creation, binding.type());
        Value resourceClass = ConstantInt.i8(binding.type().resourceClass().code());
        Value nonUniform = ConstantInt.i1(nonUniformity.mayVary(creation));
        Value register = binding.first() == 0 ? creation.operand(3) : builder.add(creation.operand(3), binding.first());
        builder.named(creation.derivedName(""));
        creation.setName("");
        Value id = ConstantInt.i32(resource.id());
        if (!model.atLeast(6, 6) && !binding.isHeap())
            return ops.call(builder, "CreateHandle", VOID, List.of(resourceClass, id, register, nonUniform));
        Value first = ConstantInt.i32(binding.first());
        Value last = ConstantInt.i32(binding.last());
        List<Value> range = List.of(first, last, ConstantInt.i32(binding.space()), resourceClass);
        Value ofSamplers = ConstantInt.i1(binding.type().kind() == ResourceKind.SAMPLER);
        Value bare = binding.isHeap()
                ? ops.call(builder, "CreateHandleFromHeap", VOID, List.of(register, ofSamplers, nonUniform))
                : ops.call(
                        builder,
                        "CreateHandleFromBinding",
                        VOID,
                        List.of(struct("ResBind", range), register, nonUniform));
        List<Long> words = binding.type().annotation(context.layout(), hasCounter);
        Value properties = struct(
                "ResourceProperties", words.stream().map(ConstantInt::i32).toList());
        return ops.call(builder, "AnnotateHandle", VOID, List.of(bare, properties));
    }

    private Value struct(String name, List<? extends Value> members) {
        Aggregate struct = new Aggregate(OpTypes.resolve(context.module(), name, VOID), members);
        return struct.isZero() ? Constant.zero(struct.type()) : struct;
    }

    /** Lowers a call of a resource intrinsic, and tells whether it was one. */
    public boolean lower(Instruction call) {
        switch (call.intrinsic()) {
            case Binding.EXPLICIT -> {}
            case Binding.IMPLICIT ->
                throw new Rejection(
                        DxilKind.BINDING,
                        "this resource has no register yet",
                        "run dxil-resource-implicit-binding first");
            case ResourcePointers.GET_POINTER, ResourcePointers.GET_BASE_POINTER -> pointers.add(call);
            case NonUniformity.MARK -> call.replaceWith(call.operand(0));
            case Storage.LOAD_TYPED, Storage.LOAD_RAW -> load(call);
            case Storage.STORE_TYPED, Storage.STORE_RAW -> store(call);
            case Storage.LOAD_ROW + 2, Storage.LOAD_ROW + 4, Storage.LOAD_ROW + 8 -> loadRow(call);
            case Resources.UPDATE_COUNTER -> updateCounter(call);
            case "llvm.dx.resource.getdimensions.x",
                    "llvm.dx.resource.getdimensions.xy",
                    "llvm.dx.resource.getdimensions.levels.xy" -> getDimensions(call);
            case ResourceAtomics.BINARY, ResourceAtomics.COMPARE_EXCHANGE -> atomic(call);
            default -> {
                return new TextureLowering(context, ops, model, this).lower(call);
            }
        }
        return true;
    }

    private void updateCounter(Instruction call) {
        Predicate<HandleType> counts =
                type -> type.kind() == ResourceKind.STRUCTURED_BUFFER && type.resourceClass() == ResourceClass.UAV;
        List<Value> arguments = List.of(handle(call, counts, "a RWStructuredBuffer"), call.operand(1));
        context.replace(call, "UpdateCounter", builder -> ops.call(builder, "BufferUpdateCounter", VOID, arguments));
    }

    /** The operation gives the lengths along three axes, and then the number of levels. */
    private void getDimensions(Instruction call) {
        boolean planar = call.type().isVector();
        Value handle = handle(
                call,
                type -> type.kind().isTexture() || (!planar && type.kind().isBuffer()),
                planar ? "a texture" : "a buffer or a texture");
        ResourceKind kind = HandleType.of(call.operand(0).type()).kind();
        Value level = call.arguments().size() > 1 ? call.operand(1) : ConstantInt.i32(0);
        IrBuilder builder = context.before(call, "GetDimensions");
        Value sizes = ops.call(
                builder,
                "GetDimensions",
                VOID,
                List.of(handle, kind.isBuffer() || kind.isMultisampled() ? Constant.undef(IntType.I32) : level));
        if (planar) Members.replace(builder, call, lane -> builder.extractValue(sizes, lane == 2 ? 3 : lane));
        else call.replaceWith(builder.extractValue(sizes, 0));
    }

    private void atomic(Instruction call) {
        boolean binary = call.calls(ResourceAtomics.BINARY);
        List<Value> arguments = new ArrayList<>(call.arguments());
        arguments.set(
                0,
                handle(
                        call,
                        type -> type.resourceClass() == ResourceClass.UAV
                                && !type.kind().isMultisampled(),
                        "a RW resource with one sample"));
        // LLVM's first form of compare.exchange has two coordinates.
        if (arguments.size() == 5) arguments.add(3, Constant.undef(IntType.I32));
        arguments.replaceAll(each -> Blank.isUndefined(each) ? Constant.undef(each.type()) : each);
        if (call.type().bits() == Long.SIZE && !model.atLeast(6, 6))
            throw Profile.needs("a 64-bit atomic", new Version(6, 6));
        String op = binary ? "AtomicBinOp" : "AtomicCompareExchange";
        context.replace(call, op, builder -> ops.call(builder, op, call.type(), arguments));
    }

    private Value handle(Instruction call, Predicate<HandleType> fits, String expected) {
        return handle(call, 0, fits, expected);
    }

    /** The new handle for an argument, which must be of a type that {@code expected} describes. */
    Value handle(Instruction call, int argument, Predicate<HandleType> fits, String expected) {
        Value old = call.operand(argument);
        HandleType type = types.getOrDefault(old, HandleType.of(old.type()));
        if (!fits.test(type))
            throw new Rejection(DxilKind.RESOURCE, call.intrinsic() + " takes " + expected + ", not a " + type.label());
        Value handle = old instanceof Instruction creation ? handles.get(creation) : null;
        if (handle != null) return handle;
        // The handle's own failure is the one to report, and it is reported once.
        throw HandleForwarding.untraceable(DxilKind.RESOURCE)
                .at(old instanceof Instruction source ? source.span() : Span.NONE);
    }

    /** The handle and the two coordinates. */
    private List<Value> address(Instruction call, boolean raw) {
        Value handle = raw
                ? handle(call, type -> type.kind().isRaw(), "a raw buffer")
                : handle(call, type -> type.kind() == ResourceKind.TYPED_BUFFER, "a typed buffer");
        Value offset = raw && !Blank.isUndefined(call.operand(2)) ? call.operand(2) : Constant.undef(IntType.I32);
        return new ArrayList<>(List.of(handle, call.operand(1), offset));
    }

    private static Value mask(int lanes) {
        return ConstantInt.i8((1L << lanes) - 1);
    }

    private Value alignment(Type data) {
        return ConstantInt.i32(context.layout().preferredAlignment(data.scalar()));
    }

    private void load(Instruction call) {
        boolean raw = call.calls(Storage.LOAD_RAW);
        Type data = call.type().parts().get(0);
        if (raw && movesWhole(data)) {
            loadWhole(call, data);
            return;
        }
        if (data.lanes() > MAX_LANES)
            throw new Rejection(DxilKind.RESOURCE, "Buffer load data must have at most 4 elements");
        List<Value> arguments = address(call, raw);
        String op = raw && model.atLeast(6, 2) ? "RawBufferLoad" : "BufferLoad";
        if (op.startsWith("Raw")) arguments.addAll(List.of(mask(data.lanes()), alignment(data)));
        IrBuilder builder = context.before(call, op);
        Instruction result = ops.call(builder, op, data.scalar(), arguments);
        result.takeName(call);
        List<Value> vectors = new ArrayList<>();
        Members.replace(builder, call, member -> {
            if (member == 1) return isMapped(builder, result);
            if (!data.isVector()) return builder.extractValue(result, 0);
            // A stand-in, so that the vector's own users can be told apart in turn.
            vectors.add(builder.insert(Opcode.FREEZE, Set.of(), Detail.NONE, data, List.of(Constant.poison(data))));
            return vectors.get(0);
        });
        for (Value vector : vectors) {
            IrBuilder atVector = context.before((Instruction) vector, op);
            Members.replace(atVector, (Instruction) vector, lane -> atVector.extractValue(result, lane));
        }
    }

    private Value isMapped(IrBuilder builder, Instruction loaded) {
        Value status = builder.extractValue(loaded, (int) loaded.type().memberCount() - 1);
        return ops.call(builder, "CheckAccessFullyMapped", IntType.I32, List.of(status));
    }

    private boolean movesWhole(Type data) {
        return data.lanes() > 1 && Profile.hasFlag(context.module(), Profile.NATIVE_VECTORS);
    }

    private void loadWhole(Instruction call, Type data) {
        List<Value> arguments = address(call, true);
        arguments.add(alignment(data));
        IrBuilder builder = context.before(call, "RawBufferVectorLoad");
        Instruction result = ops.call(builder, "RawBufferVectorLoad", data, arguments);
        result.takeName(call);
        Members.replace(
                builder, call, member -> member == 0 ? builder.extractValue(result, 0) : isMapped(builder, result));
    }

    private void store(Instruction call) {
        boolean raw = call.calls(Storage.STORE_RAW);
        Value data = call.operand(raw ? 3 : 2);
        int lanes = data.lanes();
        boolean whole = raw && movesWhole(data.type());
        if (lanes > MAX_LANES && !whole)
            throw new Rejection(DxilKind.RESOURCE, "Buffer store data must have at most 4 elements");
        List<Value> arguments = address(call, raw);
        HandleType.of(call.operand(0).type()).requireWritable();
        if (whole) {
            arguments.addAll(List.of(data, alignment(data.type())));
            ops.call(context.before(call, "RawBufferVectorStore"), "RawBufferVectorStore", data.type(), arguments);
            DeadCode.eraseWithOperands(call);
            return;
        }
        String op = raw && model.atLeast(6, 2) ? "RawBufferStore" : "BufferStore";
        IrBuilder builder = context.before(call, op);
        List<Value> values = IntStream.range(0, lanes)
                .mapToObj(lane -> Members.lane(builder, data, lane))
                .toList();
        arguments.addAll(values);
        // A typed store must write all four components, so the first stands in for the missing ones.
        arguments.addAll(
                Collections.nCopies(MAX_LANES - lanes, raw ? Constant.undef(data.scalarType()) : values.get(0)));
        arguments.add(mask(raw ? lanes : MAX_LANES));
        if (op.startsWith("Raw")) arguments.add(alignment(data.type()));
        ops.call(builder, op, data.scalarType(), arguments);
        DeadCode.eraseWithOperands(call);
    }

    private void loadRow(Instruction call) {
        List<Type> fields = call.type().parts();
        if (fields.stream().distinct().count() != 1 || fields.get(0).bits() * fields.size() != 128)
            throw new Rejection(
                    DxilKind.OPERATION,
                    "Type mismatch between intrinsic and DXIL op",
                    "a row of a cbuffer is 16 bytes of one type");
        Value handle = handle(call, type -> type.kind() == ResourceKind.CBUFFER, "a cbuffer");
        IrBuilder builder = context.before(call, "CBufferLoadLegacy");
        Members.retarget(
                builder, call, ops.call(builder, "CBufferLoadLegacy", fields.get(0), List.of(handle, call.operand(1))));
    }

    /** Removes the old handles, the variables that held them and the strings that named them. */
    public void finish() {
        refuseUnlessFailed(
                pointers,
                "a pointer into a resource can only be loaded from and stored to",
                "dxil-resource-access lowers those, and must run first");
        Set<Value> leftovers = new LinkedHashSet<>();
        context.forEach(List.copyOf(handles.keySet()), creation -> {
            for (Instruction user : creation.users()) {
                if (!user.is(Opcode.STORE)) continue;
                Value holder = Pointer.of(user.pointer(), context.layout()).base();
                if ((holder instanceof GlobalVariable || holder.is(Opcode.ALLOCA))
                        && DeadCode.eraseIfOnlyWritten(holder)) leftovers.add(holder);
            }
            if (creation.isUsed()) {
                refuseUnlessFailed(
                        creation.users(),
                        "a handle can only be used to access its resource",
                        "inline what it is passed to, or compile with -O1 or higher");
                return;
            }
            if (creation.operand(4) instanceof GlobalVariable name
                    && name.linkage().isLocal()) leftovers.add(name);
            creation.erase();
        });
        DeadCode.sweep(leftovers);
        for (Value leftover : leftovers) {
            if (leftover instanceof GlobalVariable variable && !variable.isUsed())
                context.module().remove(variable);
        }
    }

    /** After another error, what is left over is most likely its consequence. */
    private void refuseUnlessFailed(List<Instruction> left, String message, String remedy) {
        if (context.diagnostics().hasErrors()) return;
        context.forEach(left, instruction -> context.refuse(instruction, Rejection.unsupported(message, remedy)));
    }
}
