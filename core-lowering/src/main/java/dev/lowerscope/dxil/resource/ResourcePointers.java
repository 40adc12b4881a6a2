package dev.lowerscope.dxil.resource;

import dev.lowerscope.dxil.memory.Addresses;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Reachability;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Members;
import dev.lowerscope.transform.flow.Merges;
import dev.lowerscope.transform.memory.Offset;
import dev.lowerscope.transform.memory.Pointer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Traces pointers back to the resources that they point into, also through the phis and selects that the optimizer makes. */
public final class ResourcePointers {
    public static final String GET_POINTER = "llvm.dx.resource.getpointer";
    /** The start of a {@code ConstantBuffer<T>}. */
    static final String GET_BASE_POINTER = "llvm.dx.resource.getbasepointer";

    private static final String RULE = "merge resource addresses";

    private final PassContext context;
    private final Merges.Sources sources;
    /** The types of handle that have been met. Their places here are the numbers that {@link #choice} gives. */
    private final List<Type> types = new ArrayList<>();

    private final Merges choices;
    private final List<Merges> indices;
    private final Merges offsets;
    private final Map<Type, Merges> handles = new HashMap<>();

    ResourcePointers(PassContext context) {
        this.context = context;
        this.sources = new Merges.Sources(this::base);
        this.choices = new Merges(context, RULE, IntType.I32, (builder, pointer) -> choice(pointer));
        this.indices = IntStream.range(0, 3)
                .mapToObj(axis -> new Merges(context, RULE, IntType.I32, (builder, pointer) -> index(pointer, axis)))
                .toList();
        this.offsets = new Merges(
                context, RULE, IntType.I32, (builder, at) -> offset(at).build(builder, 1));
    }

    private static boolean makesPointer(String intrinsic) {
        return intrinsic.equals(GET_POINTER) || intrinsic.equals(GET_BASE_POINTER);
    }

    /** The calls that make pointers into resources, and all the pointers that are computed from those. */
    public static Set<Instruction> all(PassContext context) {
        List<Instruction> made = context.module().calls(callee -> makesPointer(callee.intrinsic()));
        return Reachability.from(
                made,
                pointer -> pointer.users().stream()
                        .filter(ResourcePointers::derivesPointer)
                        .toList());
    }

    private static boolean derivesPointer(Instruction user) {
        return user.type().isPointer()
                && (user.is(Opcode.GETELEMENTPTR)
                        || user.is(Opcode.BITCAST)
                        || user.is(Opcode.ADDRSPACECAST)
                        || Merges.isMerge(user));
    }

    private Value base(Value pointer) {
        return Addresses.of(pointer, context.layout()).base();
    }

    /** The types of the handles that the pointer may lead into. The methods below serve only pointers that pass here. */
    List<Type> handleTypes(Value pointer) {
        Set<Type> found = new LinkedHashSet<>();
        for (Value source : sources.of(pointer)) {
            if (!(source instanceof Instruction call) || !makesPointer(call.intrinsic()))
                throw Rejection.unsupported(
                        "this address may lie in a resource or elsewhere",
                        "access the resource and the other memory each in its own branch");
            found.add(call.operand(0).type());
        }
        return List.copyOf(found);
    }

    int numberOf(Type handle) {
        if (!types.contains(handle)) types.add(handle);
        return types.indexOf(handle);
    }

    /** The {@linkplain #numberOf number} of its handle's type, as an {@code i32}. */
    Value choice(Value pointer) {
        Function<Instruction, Value> number =
                call -> ConstantInt.i32(numberOf(call.operand(0).type()));
        return part(pointer, choices, IntType.I32, number);
    }

    /** Its handle, on the paths where that has this type. */
    Value handle(Value pointer, Type type) {
        Merges merges = handles.computeIfAbsent(
                type, unused -> new Merges(context, RULE, type, (builder, input) -> handle(input, type)));
        Value found = part(pointer, merges, type, call -> call.operand(0));
        return found.type().equals(type) ? found : Constant.undef(type);
    }

    /** The argument of {@code getpointer}: an element's number, a byte offset if there are no elements, or one coordinate of a texel. */
    Value index(Value pointer, int axis) {
        Function<Instruction, Value> argument =
                call -> call.calls(GET_POINTER) && axis < call.operand(1).lanes()
                        ? Members.lane(context.before(call, "a coordinate"), call.operand(1), axis)
                        : ConstantInt.i32(0);
        return part(pointer, indices.get(axis), IntType.I32, argument);
    }

    /** How far it lies from what {@code getpointer} gave. */
    Offset offset(Value pointer) {
        Offset own = Addresses.of(pointer, context.layout()).offset();
        return own.plus(part(pointer, offsets, IntType.I32, call -> ConstantInt.i32(0)), 1);
    }

    private Value part(Value pointer, Merges merges, Type type, Function<Instruction, Value> ofCall) {
        Value base = base(pointer);
        if (Merges.isMerge(base)) return merges.of(base);
        return base instanceof Instruction call ? ofCall.apply(call) : Constant.undef(type);
    }

    /** The type of the variable, stack slot or resource element that the pointer leads into; null if it has none. */
    public static @Nullable Type objectType(Pointer pointer) {
        if (!(pointer.base() instanceof Instruction call) || !makesPointer(call.intrinsic()))
            return pointer.objectType();
        HandleType resource = HandleType.of(call.operand(0).type());
        boolean hasElements = resource.kind() != ResourceKind.RAW_BUFFER && resource.kind() != ResourceKind.CBUFFER;
        return hasElements || call.calls(GET_BASE_POINTER) ? resource.element() : null;
    }
}
