package dev.lowerscope.ir;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.constant.Folding;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Inserts instructions at one place and stamps each with one {@link Origin}, so a pass cannot forget it. Like LLVM's, it
 * folds operations on constants.
 */
public final class IrBuilder implements Arithmetic {
    private final IrModule module;
    private final Block block;
    private final @Nullable Instruction following;
    private final Origin origin;
    private final List<Metadata.Attachment> location;
    private String nextName = "";

    /** Inserts before {@code following} what a pass, by one of its rules, makes of {@code source}. */
    public IrBuilder(IrModule module, Instruction following, Instruction source, String pass, String rule) {
        this.module = module;
        this.block = following.block();
        this.following = following;
        this.origin = source.origin().then(pass, rule);
        this.location = source.attachments().isEmpty()
                ? List.of()
                : source.attachments().stream()
                        .filter(attachment -> attachment.kind().equals("dbg"))
                        .toList();
    }

    public IrModule module() {
        return module;
    }

    public Function function() {
        return block.function();
    }

    /** Names the next instruction. Java evaluates arguments after this call, so they must be built already. */
    public IrBuilder named(String name) {
        nextName = name;
        return this;
    }

    /** Inserts an instruction without trying to fold it. */
    public Instruction insert(
            Opcode opcode, Set<Flag> flags, Detail detail, Type type, List<? extends Value> operands) {
        Instruction instruction = new Instruction(opcode, flags, detail, type, operands);
        if (!type.isVoid()) instruction.setName(nextName);
        nextName = "";
        instruction.setOrigin(origin.copy());
        instruction.setAttachments(location);
        block.insert(instruction, following);
        return instruction;
    }

    public Value make(Opcode opcode, Set<Flag> flags, Detail detail, Type type, List<? extends Value> operands) {
        Value folded = Folding.fold(opcode, detail, type, operands);
        return folded == null ? insert(opcode, flags, detail, type, operands) : unnamed(folded);
    }

    private Value make(Opcode opcode, Detail detail, Type type, Value... operands) {
        return make(opcode, Set.of(), detail, type, List.of(operands));
    }

    private Value unnamed(Value existing) {
        nextName = "";
        return existing;
    }

    /** The same operation, flags included, on other operands. */
    public Value like(Operation model, Type type, List<? extends Value> operands) {
        return make(model.opcode(), model.flags(), model.detail(), type, operands);
    }

    @Override
    public Value binary(Opcode opcode, Value left, Value right) {
        return make(opcode, Detail.NONE, left.type(), left, right);
    }

    public Value negate(Value real) {
        return make(Opcode.FNEG, Detail.NONE, real.type(), real);
    }

    public Value compare(Condition condition, Value left, Value right) {
        Opcode opcode = left.scalarType().isFloat() ? Opcode.FCMP : Opcode.ICMP;
        return make(opcode, condition, left.type().withScalar(IntType.I1), left, right);
    }

    public Value compare(Condition condition, Value left, long right) {
        return compare(condition, left, Constant.integer(left.type(), right));
    }

    public Value select(Value condition, Value whenTrue, Value whenFalse) {
        return make(Opcode.SELECT, Detail.NONE, whenTrue.type(), condition, whenTrue, whenFalse);
    }

    @Override
    public Value cast(Opcode opcode, Value value, Type type) {
        return value.type().equals(type) ? unnamed(value) : make(opcode, Detail.NONE, type, value);
    }

    /** Truncates or extends an integer. */
    public Value resize(Value value, Type type, boolean signed) {
        Opcode extension = signed ? Opcode.SEXT : Opcode.ZEXT;
        return cast(type.bits() < value.type().bits() ? Opcode.TRUNC : extension, value, type);
    }

    public Value extractElement(Value vector, Value index) {
        return make(Opcode.EXTRACTELEMENT, Detail.NONE, vector.scalarType(), vector, index);
    }

    public Value extractElement(Value vector, int lane) {
        return extractElement(vector, ConstantInt.i64(lane));
    }

    public Value insertElement(Value vector, Value element, Value index) {
        return make(Opcode.INSERTELEMENT, Detail.NONE, vector.type(), vector, element, index);
    }

    public Value insertElement(Value vector, Value element, int lane) {
        return insertElement(vector, element, ConstantInt.i64(lane));
    }

    /** The lanes of a vector, or the value alone if it is a scalar. */
    public List<Value> lanes(Value value) {
        if (!(value.type() instanceof VectorType vector)) return List.of(value);
        return IntStream.range(0, vector.lanes())
                .mapToObj(lane -> extractElement(value, lane))
                .toList();
    }

    /** The choice that an integer names, by a chain of selects. */
    public Value pick(Value number, List<? extends Value> choices) {
        Value picked = choices.get(0);
        for (int i = 1; i < choices.size(); i++) {
            if (number.asIndex() == i) return choices.get(i);
            if (number.asIndex() < 0) picked = select(compare(Condition.EQ, number, i), choices.get(i), picked);
        }
        return picked;
    }

    /** A vector with the scalar in every lane, or the scalar itself if the type is one. */
    public Value splat(Type type, Value scalar) {
        if (!type.isVector()) return scalar;
        Value first = named(".splatinsert").insertElement(Constant.poison(type), scalar, 0);
        Value mask = Constant.zero(type.withScalar(IntType.I32));
        return named(".splat").make(Opcode.SHUFFLEVECTOR, Detail.NONE, type, first, Constant.poison(type), mask);
    }

    /** A vector of the lanes, or the only one if the type is a scalar. */
    public Value gather(Type type, List<? extends Value> lanes) {
        if (!type.isVector()) return lanes.get(0);
        Value vector = Constant.poison(type);
        for (int i = 0; i < lanes.size(); i++) vector = insertElement(vector, lanes.get(i), i);
        return vector;
    }

    public Value extractValue(Value aggregate, int index) {
        Type type = requireNonNull(aggregate.type().member(index));
        return make(Opcode.EXTRACTVALUE, new Detail.Member(List.of(index)), type, aggregate);
    }

    public Value insertValue(Value aggregate, Value member, int index) {
        return make(Opcode.INSERTVALUE, new Detail.Member(List.of(index)), aggregate.type(), aggregate, member);
    }

    /** A {@code getelementptr}; a constant expression if all its operands are constants. */
    public Value address(Set<Flag> flags, Type source, Value base, List<? extends Value> indices) {
        Detail.Address detail = new Detail.Address(source);
        Type type = detail.resultType(base, indices);
        List<Value> operands = Stream.concat(Stream.of(base), indices.stream()).toList();
        if (!operands.stream().allMatch(Constant.class::isInstance)) {
            return insert(Opcode.GETELEMENTPTR, flags, detail, type, operands);
        }
        return unnamed(new ConstantExpr(Opcode.GETELEMENTPTR, flags, detail, type, operands));
    }

    /** {@code pointer} moved by a number of bytes. */
    public Value offset(Value pointer, long bytes) {
        if (bytes == 0) return unnamed(pointer);
        return address(
                Set.of(Flag.INBOUNDS), IntType.I8, pointing(pointer, IntType.I8), List.of(ConstantInt.i32(bytes)));
    }

    /** The pointer, cast if it is a typed one to something else. */
    public Value pointing(Value pointer, Type pointee) {
        PointerType type = (PointerType) pointer.type();
        if (type.pointee() == null || pointee.equals(type.pointee())) return pointer;
        return insert(Opcode.BITCAST, Set.of(), Detail.NONE, type.to(pointee), List.of(pointer));
    }

    /** {@code incoming} is value, block, value, block, ... */
    public Instruction phi(Type type, List<? extends Value> incoming) {
        return insert(Opcode.PHI, Set.of(), Detail.NONE, type, incoming);
    }

    public Instruction alloca(Type type, long alignment) {
        return insert(
                Opcode.ALLOCA, Set.of(), new Detail.Allocation(type, alignment), module.pointerTo(type, 0), List.of());
    }

    public Instruction load(Type type, Value pointer, long alignment) {
        return insert(Opcode.LOAD, Set.of(), Detail.Access.aligned(alignment), type, List.of(pointer));
    }

    public Instruction store(Value value, Value pointer, long alignment) {
        return insert(
                Opcode.STORE, Set.of(), Detail.Access.aligned(alignment), BasicType.VOID, List.of(value, pointer));
    }

    /** A relaxed {@code atomicrmw} of an integer. */
    public Instruction atomic(String operation, Value pointer, Value operand) {
        Detail access = new Detail.Access(operand.type().bits() / Byte.SIZE, operation, null, List.of("monotonic"));
        return insert(Opcode.ATOMICRMW, Set.of(), access, operand.type(), List.of(pointer, operand));
    }

    public Instruction call(
            Function callee, List<? extends Value> arguments, Set<Flag> flags, AttributeList attributes) {
        List<Value> operands = new ArrayList<>(arguments.size() + 1);
        for (int i = 0; i < arguments.size(); i++) operands.add(arguments.get(i));
        operands.add(callee);
        Type result = callee.signature().result();
        return insert(Opcode.CALL, flags, callee.callSite(attributes), result, operands);
    }

    /** Calls an intrinsic by its name without suffixes, and declares it if need be. */
    public Instruction intrinsic(String name, Type result, List<? extends Value> arguments) {
        return call(declareIntrinsic(name, result, arguments), arguments, Set.of(), AttributeList.EMPTY);
    }

    /** Calls an intrinsic whose result has the type of its first argument. */
    public Instruction intrinsic(String name, Value... arguments) {
        return intrinsic(name, arguments[0].type(), List.of(arguments));
    }

    public Function declareIntrinsic(String name, Type result, List<? extends Value> arguments) {
        return Intrinsics.declare(module, name, FunctionType.taking(result, arguments), declarationOrigin());
    }

    /** The origin of a declaration, which serves many calls and so belongs to no line. */
    public Origin declarationOrigin() {
        return new Origin(Span.NONE, origin.pass(), "declaration");
    }
}
