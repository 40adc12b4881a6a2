package dev.lowerscope.spirv.emit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Operation;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.Legality;
import dev.lowerscope.spirv.kernel.MemoryTypes;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Rule;
import dev.lowerscope.spirv.table.Spv;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Translates what computes a value from its operands alone. */
record OperationEmitter(ValueScope scope) {
    private static final long UNDEFINED_LANE = 0xFFFF_FFFFL;
    private static final Set<String> WITHIN_GENERIC = Set.of("Function", "Workgroup", "CrossWorkgroup");

    Op translate(Operation operation) {
        return switch (operation.opcode()) {
            case GETELEMENTPTR -> address(operation);
            case ADDRSPACECAST ->
                moveToSpace(
                        operation.operand(0),
                        scope.types.storage(operation.type().addressSpace()));
            case TRUNC, ZEXT, SEXT -> resize(operation);
            case SELECT -> select(operation);
            case EXTRACTELEMENT -> extractLane(operation.operand(0), operation.operand(1));
            case INSERTELEMENT -> insertLane(operation.operand(0), operation.operand(1), operation.operand(2));
            case SHUFFLEVECTOR -> shuffle(operation);
            case EXTRACTVALUE -> extract(scope.of(operation.operand(0)), operation.path());
            case INSERTVALUE -> insert(scope.of(operation.operand(0)), operation.operand(1), operation.path());
            case BITCAST ->
                operation.type().isPointer()
                                || operation.type().equals(operation.operand(0).type())
                        ? scope.of(operation.operand(0))
                        : direct(operation);
            default -> direct(operation);
        };
    }

    /** The instruction that the table names. */
    private Op direct(Operation operation) {
        String name = operation.detail() instanceof Condition condition
                ? operation.opcode() + "." + condition
                : operation.opcode().toString();
        Rule.Subject subject = Rule.Subject.of(operation.operand(0).type(), false);
        Entry entry = scope.out.grammar().instruction(name, subject);
        if (entry == null) throw Rejection.unsupported("SPIR-V has no instruction for " + name);
        Op type = scope.typeOf((Value) operation);
        List<Op> operands = new ArrayList<>(2);
        for (Value operand : operation.operands()) operands.add(scope.of(operand));
        return scope.emit(entry, type, operands);
    }

    private Op address(Operation address) {
        if (address.indices().isEmpty()) return scope.of(address.operand(0));
        if (scope.out.isShader()) return logicalAddress(address);
        if (!scope.types.memory.isNatural(address.sourceType())) return addressInSteps(address);
        Op element = elementType(address);
        Op base = scope.fitFor(address.operand(0), element);
        Op target = element;
        for (Value index : address.indices().subList(1, address.indices().size()))
            target = Types.member(target, index.asIndex());
        List<Op> indices = address.indices().stream().map(scope::of).toList();
        return step(address, base, element, target, indices);
    }

    private Op step(Operation address, Op base, Op element, Op target, List<Op> indices) {
        boolean within = address.has(Flag.INBOUNDS);
        // An untyped step may not be over pointers, so it is over integers of their size.
        Op unit = Types.isPointer(element) ? scope.types.of(scope.out.environment.sizeType()) : element;
        if (Types.isUntyped(base.type()))
            return scope.emit(
                    within ? Spv.OpUntypedInBoundsPtrAccessChainKHR : Spv.OpUntypedPtrAccessChainKHR,
                    base.type(),
                    Operand.concat(List.of(unit, base), indices));
        return scope.emit(
                within ? Spv.OpInBoundsPtrAccessChain : Spv.OpPtrAccessChain,
                scope.types.pointer(base.storage(), target),
                Operand.concat(List.of(base), indices));
    }

    /** Where a driver would lay the type out in another way, each index steps over as many bytes as the data layout says. */
    private Op addressInSteps(Operation address) {
        DataLayout layout = scope.out.context.layout();
        Op at = scope.of(address.operand(0));
        String storage = scope.storageOf(address.operand(0));
        Type type = new ArrayType(address.sourceType(), 0);
        for (Value index : address.indices()) {
            boolean isField = type instanceof StructType;
            long stride = isField ? 1 : layout.stride(type);
            Value steps = isField
                    ? ConstantInt.of(scope.out.environment.sizeType(), layout.offset(type, index.asIndex()))
                    : index;
            type = requireNonNull(type.member(index.asIndex()));
            if (stride == 0 || steps.asIndex() == 0) continue;
            Type unit = !isField && scope.types.memory.isNatural(type) ? type : MemoryTypes.bytes(stride);
            Op element = scope.types.of(unit);
            Op pointer =
                    scope.types.areUntyped() ? scope.types.untyped(storage) : scope.types.pointer(storage, element);
            at = step(address, scope.cast(at, pointer), element, element, List.of(scope.of(steps)));
        }
        return at;
    }

    /** In a buffer, a struct has no members for its padding. */
    private Op logicalAddress(Operation address) {
        if (address.indices().get(0).asIndex() != 0)
            throw Rejection.unsupported("Vulkan cannot step from one variable to its neighbour");
        Op base = scope.of(address.operand(0));
        Type type = address.sourceType();
        List<Op> indices = new ArrayList<>();
        for (Value index : address.indices().subList(1, address.indices().size())) {
            boolean renumbered = type instanceof StructType && BufferTypes.isLaidOut(base.storage());
            indices.add(
                    renumbered
                            ? scope.types.constant(BufferTypes.fieldNumber(type, index.asIndex()))
                            : scope.of(index));
            type = requireNonNull(type.member(index.asIndex()));
        }
        return scope.chain(base, indices);
    }

    /** Stepping over pointers needs no cast, whatever they point to. */
    private Op elementType(Operation address) {
        Op actual = scope.of(address.operand(0)).type();
        boolean fits =
                address.sourceType().isPointer() && actual.is(Spv.OpTypePointer) && Types.isPointer(actual.op(1));
        return fits ? actual.op(1) : scope.types.of(address.sourceType());
    }

    private Op moveToSpace(Value pointer, String storage) {
        Op source = scope.of(pointer);
        if (!Types.isPointer(source.type()) || source.storage().equals(storage)) return source;
        Op type = scope.types.movedTo(storage, source.type());
        String from = source.storage();
        if (WITHIN_GENERIC.contains(from) && (storage.equals("Generic") || WITHIN_GENERIC.contains(storage))) {
            source = scope.emit(Spv.OpPtrCastToGeneric, scope.types.movedTo("Generic", source.type()), source);
            if (storage.equals("Generic")) return source;
        }
        if (source.storage().equals("Generic") && WITHIN_GENERIC.contains(storage))
            return scope.emit(Spv.OpGenericCastToPtr, type, source);
        if (from.equals("UniformConstant") || storage.equals("UniformConstant"))
            throw Rejection.unsupported(
                    "a pointer into " + from + " memory cannot become one into " + storage + " memory");
        Op address = scope.emit(Spv.OpConvertPtrToU, scope.types.of(scope.out.environment.sizeType()), source);
        return scope.emit(Spv.OpConvertUToPtr, type, address);
    }

    /** The spare high bits of an odd width hold anything, so an extension sets them. */
    private Op resize(Operation cast) {
        Type from = cast.operand(0).type();
        Op type = scope.typeOf((Value) cast);
        Op value = scope.of(cast.operand(0));
        Op resized = value.type().equals(type) ? value : direct(cast);
        if (cast.opcode() == Opcode.TRUNC || !Legality.isOdd(from)) return resized;
        Type container = Legality.container(cast.type());
        if (cast.opcode() == Opcode.ZEXT)
            return scope.emit(
                    Spv.OpBitwiseAnd, type, resized, scope.of(Constant.integer(container, (1L << from.bits()) - 1)));
        Op spare = scope.of(Constant.integer(container, container.bits() - from.bits()));
        return scope.emit(
                Spv.OpShiftRightArithmetic, type, scope.emit(Spv.OpShiftLeftLogical, type, resized, spare), spare);
    }

    private Op select(Operation select) {
        Op type = scope.typeOf((Value) select);
        Op condition = scope.of(select.operand(0));
        if (type.is(Spv.OpTypeVector) && !condition.type().is(Spv.OpTypeVector)) {
            Op lanes = scope.types.of(select.type().withScalar(IntType.I1));
            condition = scope.emit(
                    Spv.OpCompositeConstruct,
                    lanes,
                    Collections.nCopies(select.type().lanes(), condition));
        }
        return scope.emit(
                Spv.OpSelect, type, condition, scope.as(select.operand(1), type), scope.as(select.operand(2), type));
    }

    private static boolean isOutside(Value index, Value vector) {
        return Blank.isUndefined(index)
                || (index instanceof ConstantInt && (index.asIndex() < 0 || index.asIndex() >= vector.lanes()));
    }

    private Op extractLane(Value vector, Value index) {
        Op whole = scope.of(vector);
        if (isOutside(index, vector))
            return scope.out.shared(Spv.OpUndef, whole.type().op(0));
        return index instanceof ConstantInt
                ? extract(whole, List.of(index.asIndex()))
                : scope.emit(Spv.OpVectorExtractDynamic, whole.type().op(0), whole, scope.of(index));
    }

    private Op insertLane(Value vector, Value lane, Value index) {
        Op whole = scope.of(vector);
        if (isOutside(index, vector)) return scope.out.shared(Spv.OpUndef, whole.type());
        return index instanceof ConstantInt
                ? insert(whole, lane, List.of(index.asIndex()))
                : scope.emit(Spv.OpVectorInsertDynamic, whole.type(), whole, scope.of(lane), scope.of(index));
    }

    private Op shuffle(Operation shuffle) {
        List<Operand> operands = new ArrayList<>(List.of(scope.of(shuffle.operand(0)), scope.of(shuffle.operand(1))));
        for (int i = 0; i < shuffle.type().lanes(); i++) {
            int picked =
                    requireNonNull(((Constant) shuffle.operand(2)).member(i)).asIndex();
            operands.add(Operand.literal(picked < 0 ? UNDEFINED_LANE : picked));
        }
        return scope.emit(Opcode.SHUFFLEVECTOR, scope.typeOf((Value) shuffle), operands);
    }

    private Op extract(Op whole, List<Integer> path) {
        return scope.emit(Opcode.EXTRACTVALUE, typeAt(whole, path), followedBy(path, whole));
    }

    private Op insert(Op whole, Value member, List<Integer> path) {
        return scope.emit(
                Opcode.INSERTVALUE, whole.type(), followedBy(path, scope.as(member, typeAt(whole, path)), whole));
    }

    private static Op typeAt(Op whole, List<Integer> path) {
        Op type = whole.type();
        for (int index : path) type = Types.member(type, index);
        return type;
    }

    private static List<Operand> followedBy(List<Integer> path, Operand... ids) {
        return Operand.concat(List.of(ids), path.stream().map(Operand::literal).toList());
    }
}
