package dev.lowerscope.transform.legalize;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.Bits;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.Members;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The pass {@code scalarizer}: one operation on a vector becomes one on each lane, loads and stores included. A vector is
 * put together again only for what cannot be split, such as a return or a call.
 */
public final class Scalarizer {
    private static final String RULE = "split by lane";

    private final PassContext context;
    private final Predicate<String> isLaneWise;
    private final Lanes lanes;

    /** The names {@code x.i0}, {@code x.i1} and so on, by their stem. Functions use the same ones over and over, and share them. */
    private final Map<String, List<String>> names;
    /** The instructions that have been split, with their lanes. */
    private final Map<Instruction, List<Value>> split = new LinkedHashMap<>();
    /** What has been replaced by a scalar, with that scalar. It stays until the end, as lanes may still refer to it. */
    private final Map<Instruction, Value> replaced = new LinkedHashMap<>();

    private final Map<Value, Function> scalarForms = new HashMap<>();
    private final List<Instruction> obsolete = new ArrayList<>();

    private Scalarizer(
            PassContext context, Function function, Predicate<String> isLaneWise, Map<String, List<String>> names) {
        this.names = names;
        this.context = context;
        this.isLaneWise = isLaneWise;
        this.lanes = new Lanes(context, new HashSet<>(ControlFlow.reversePostOrder(function)));
    }

    /** Splits all aggregates, and the vectors that are {@code wanted}. {@code isLaneWise} tells whether an intrinsic treats each lane on its own. */
    public static Consumer<Function> start(
            PassContext context, Predicate<String> isLaneWise, Predicate<Instruction> wanted) {
        Predicate<Type> composite = type -> type.isVector() || type.isAggregate();
        Map<String, List<String>> names = new HashMap<>();
        return function -> {
            Aggregates.run(context, function, type -> true);
            if (function.mayMention(composite))
                new Scalarizer(context, function, isLaneWise, names)
                        .run(function, at -> at.mentions(composite) && wanted.test(at));
        };
    }

    /** Splits only the instructions that are {@code wanted}. */
    public static void run(
            PassContext context, Function function, Predicate<String> isLaneWise, Predicate<Instruction> wanted) {
        if (function.instructions().stream().anyMatch(wanted))
            new Scalarizer(context, function, isLaneWise, new HashMap<>()).run(function, wanted);
    }

    private void run(Function function, Predicate<Instruction> wanted) {
        List<Instruction> inOrder = ControlFlow.instructionsInOrder(function);
        context.forEach(inOrder.stream().filter(wanted).toList(), this::visit);
        finish();
    }

    private static boolean isVector(Type type) {
        return type.isVector() && Bits.countLanes(type) > 0;
    }

    private void visit(Instruction instruction) {
        switch (instruction.opcode()) {
            case STORE, LOAD -> access(instruction);
            case EXTRACTELEMENT -> extract(instruction);
            case EXTRACTVALUE -> member(instruction);
            case CALL -> call(instruction);
            case BITCAST -> bitcast(instruction);
            default -> {
                if (isVector(instruction.type())) vectorResult(instruction);
            }
        }
    }

    private void vectorResult(Instruction instruction) {
        switch (instruction.opcode()) {
            case INSERTELEMENT -> insert(instruction);
            case SHUFFLEVECTOR -> shuffle(instruction);
            case PHI -> phi(instruction);
            default -> {
                if (instruction.opcode().isPure()) laneWise(instruction);
            }
        }
    }

    private interface LaneMaker {
        Value make(IrBuilder builder, int lane);
    }

    private void define(Instruction vector, int count, LaneMaker maker) {
        IrBuilder builder = context.before(vector, RULE);
        List<Value> made = new ArrayList<>(count);
        for (int lane = 0; lane < count; lane++) made.add(maker.make(builder, lane));
        split.put(vector, made);
        if (vector.type().isVector()) lanes.define(vector, made, obsolete);
    }

    private List<IntFunction<Value>> lanesOf(List<Value> operands, Instruction user) {
        List<IntFunction<Value>> all = new ArrayList<>(operands.size());
        for (Value operand : operands) all.add(isVector(operand.type()) ? lanes.of(operand, user) : lane -> operand);
        return all;
    }

    private static List<Value> lane(List<IntFunction<Value>> operands, int lane) {
        List<Value> inputs = new ArrayList<>(operands.size());
        for (IntFunction<Value> operand : operands) inputs.add(operand.apply(lane));
        return inputs;
    }

    private IrBuilder named(IrBuilder builder, Value vector, int lane) {
        String stem = vector.derivedName("");
        List<String> known = names.computeIfAbsent(stem, unused -> new ArrayList<>(4));
        while (known.size() <= lane) known.add(stem + ".i" + known.size());
        return builder.named(known.get(lane));
    }

    private void laneWise(Instruction vector) {
        List<IntFunction<Value>> operands = lanesOf(vector.operands(), vector);
        define(vector, vector.lanes(), (builder, i) -> {
            List<Value> inputs = lane(operands, i);
            return named(builder, vector, i).like(vector, vector.scalarType(), inputs);
        });
    }

    private void phi(Instruction phi) {
        List<IntFunction<Value>> operands = IntStream.range(0, phi.operandCount())
                .mapToObj(i -> lanes.of(
                        phi.operand(i), phi.operand(i) instanceof Constant ? ((Block) phi.operand(i + 1)).end() : phi))
                .toList();
        define(phi, phi.lanes(), (builder, i) -> {
            List<Value> inputs = lane(operands, i);
            return named(builder, phi, i).like(phi, phi.scalarType(), inputs);
        });
    }

    private void insert(Instruction insert) {
        IntFunction<Value> old = lanes.of(insert.operand(0), insert);
        Value index = insert.operand(2);
        define(insert, insert.lanes(), (builder, i) -> {
            if (index instanceof ConstantInt) return index.asIndex() == i ? insert.operand(1) : old.apply(i);
            Value hit = isLane(builder, index, i);
            Value kept = old.apply(i);
            return named(builder, insert, i).select(hit, insert.operand(1), kept);
        });
    }

    private static Value isLane(IrBuilder builder, Value index, int lane) {
        boolean representable =
                index.type().bits() >= Integer.SIZE || lane < 1L << index.type().bits();
        return representable
                ? builder.named(index.derivedName("") + ".is." + lane).compare(Condition.EQ, index, lane)
                : ConstantInt.i1(false);
    }

    private void extract(Instruction extract) {
        Type type = extract.operand(0).type();
        IntFunction<Value> source = lanesOf(extract.operands(), extract).get(0);
        Value index = extract.operand(1);
        Value result = Constant.poison(extract.type());
        if (!(index instanceof ConstantInt)) {
            IrBuilder builder = context.before(extract, "select the lane");
            for (int i = 0; i < type.lanes(); i++) {
                Value hit = isLane(builder, index, i);
                Value lane = source.apply(i);
                result = builder.named(extract.derivedName("") + ".upto" + i).select(hit, lane, result);
            }
        } else if (index.asIndex() >= 0 && index.asIndex() < type.lanes()) {
            result = source.apply(index.asIndex());
        }
        replace(extract, result);
    }

    private void replace(Instruction old, Value scalar) {
        old.replaceAllUsesWith(scalar);
        replaced.put(old, scalar);
    }

    private void shuffle(Instruction shuffle) {
        List<IntFunction<Value>> sources = lanesOf(shuffle.operands().subList(0, 2), shuffle);
        int width = shuffle.operand(0).lanes();
        define(shuffle, shuffle.lanes(), (builder, i) -> {
            int picked =
                    requireNonNull(((Constant) shuffle.operand(2)).member(i)).asIndex();
            return picked < 0
                    ? Constant.poison(shuffle.scalarType())
                    : sources.get(picked / width).apply(picked % width);
        });
    }

    private void bitcast(Instruction cast) {
        Type from = cast.operand(0).type();
        Type to = cast.type();
        boolean toVector = isVector(to);
        if (!isVector(from) && !toVector) return;
        IntFunction<Value> source = lanes.of(cast.operand(0), cast);
        LaneMaker maker = (builder, i) -> {
            if (from.lanes() != to.lanes())
                return Bits.slice(builder, source, from.scalar(), i * to.scalarBits(), to.scalar());
            Value input = source.apply(i);
            return named(builder, cast, i).bitcast(input, to.scalar());
        };
        if (toVector) define(cast, to.lanes(), maker);
        else replace(cast, maker.make(context.before(cast, RULE), 0));
    }

    private void access(Instruction access) {
        Type type = access.accessedType();
        long stride = context.layout().size(type.scalar());
        if (!isVector(type) || access.has(Flag.ATOMIC) || type.scalarBits() != stride * 8) return;
        Value first = context.before(access, RULE).pointing(access.pointer(), type.scalar());
        IntFunction<Value> stored = lanes.of(access.operand(0), access);
        define(access, type.lanes(), (builder, i) -> {
            Value address = i == 0
                    ? first
                    : named(builder, first, i).address(Set.of(), type.scalar(), first, List.of(ConstantInt.i32(i)));
            Detail detail = Detail.Access.aligned(
                    DataLayout.commonAlignment(access.access().alignment(), i * stride));
            return access.is(Opcode.LOAD)
                    ? named(builder, access, i)
                            .insert(Opcode.LOAD, access.flags(), detail, type.scalar(), List.of(address))
                    : builder.insert(
                            Opcode.STORE, access.flags(), detail, access.type(), List.of(stored.apply(i), address));
        });
    }

    private void call(Instruction call) {
        if (!isLaneWise.test(call.intrinsic())) return;
        Type type = call.type();
        boolean several = type instanceof StructType
                && !type.parts().isEmpty()
                && type.parts().stream().allMatch(Scalarizer::isVector);
        if (several ? !call.users().stream().allMatch(user -> user.is(Opcode.EXTRACTVALUE)) : !isVector(type)) return;
        Type laneType = several
                ? StructType.literal(type.parts().stream().map(Type::scalar).toList(), false)
                : type.scalar();
        List<IntFunction<Value>> arguments = lanesOf(call.arguments(), call);
        define(call, several ? type.parts().get(0).lanes() : type.lanes(), (builder, i) -> {
            List<Value> inputs = lane(arguments, i);
            Function callee = scalarForms.computeIfAbsent(
                    call.callee(), unused -> builder.declareIntrinsic(call.intrinsic(), laneType, inputs));
            Instruction scalar = named(builder, call, i).call(callee, inputs, call.flags(), AttributeList.EMPTY);
            scalar.keepFlags(Flag::isFastMath);
            scalar.setAttachments(call.attachments());
            return scalar;
        });
    }

    /** A member that was just inserted, or one of the struct of vectors that a split call returns. */
    private void member(Instruction member) {
        Value inserted = Members.inserted(member.operand(0), member.path());
        if (inserted != null) {
            replace(member, inserted);
            return;
        }
        List<Value> structs = member.operand(0) instanceof Instruction call ? split.get(call) : null;
        if (structs == null) return;
        int field = member.path().get(0);
        define(
                member,
                structs.size(),
                (builder, i) ->
                        builder.named(member.derivedName("") + ".elem" + field).extractValue(structs.get(i), field));
    }

    private void finish() {
        obsolete.addAll(split.keySet());
        obsolete.addAll(replaced.keySet());
        Set<Value> doomed = new HashSet<>(obsolete);
        List<Value> maybeDead = new ArrayList<>();
        split.forEach((vector, scalars) -> {
            if (vector.isUsed()) maybeDead.addAll(scalars);
            if (!doomed.containsAll(vector.users())) maybeDead.add(reassemble(vector, scalars));
        });
        for (Instruction instruction : obsolete) maybeDead.addAll(instruction.operands());
        maybeDead.addAll(replaced.values());
        obsolete.forEach(Instruction::erase);
        DeadCode.sweep(maybeDead);
    }

    private Value reassemble(Instruction vector, List<Value> scalars) {
        IrBuilder builder = context.before(
                vector.is(Opcode.PHI) ? vector.block().afterPhis() : vector, vector, "put the lanes together");
        Value whole = Constant.poison(vector.type());
        for (int i = 0; i < scalars.size(); i++)
            whole = builder.named(vector.derivedName("") + ".upto" + i).insertElement(whole, scalars.get(i), i);
        if (whole instanceof Instruction) whole.takeName(vector);
        vector.replaceAllUsesWith(whole);
        return whole;
    }
}
