package dev.lowerscope.spirv.vulkan;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.hlsl.HandleForwarding;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.transform.Members;
import dev.lowerscope.transform.flow.Merges;
import dev.lowerscope.transform.memory.Offset;
import dev.lowerscope.transform.memory.Pointer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Traces pointers and handles to their {@link Place}, also through phis and selects, and around loops. */
final class Places {
    private static final String RULE = "merge addresses as integers";

    private final PassContext context;
    private final Map<Value, Place> known = new HashMap<>();

    Places(PassContext context) {
        this.context = context;
    }

    Place of(Value value) {
        Pointer pointer = Pointer.of(value, context.layout());
        return base(pointer.base()).plus(pointer.offset());
    }

    private Place base(Value base) {
        if (!known.containsKey(base)) {
            if (Merges.isMerge(base)) new Web((Instruction) base).resolve();
            else known.put(base, source(base));
        }
        return requireNonNull(known.get(base));
    }

    /** A null pointer is somewhere, because it can be compared. */
    private static boolean isNowhere(Value base) {
        return Blank.isUndefined(base) || (base instanceof Blank && Binding.isHandle(base.type()));
    }

    private Place source(Value base) {
        Type object = new Pointer(base, Offset.ZERO).objectType();
        if (object != null) return Place.start(new Place.Variable(base, object), Place.ZERO);
        if (base instanceof Blank && base.type().isPointer())
            return Place.start(new Place.Variable(base, new ArrayType(IntType.I8, 0)), Place.ZERO);
        if (base instanceof Instruction made) {
            if (made.is(Opcode.ADDRSPACECAST)) return of(made.operand(0));
            if (made.calls(Resources.GET_POINTER)) return element(made);
            if (made.calls(Resources.GET_BASE_POINTER)) return of(made.operand(0));
            if (made.calls(Binding.EXPLICIT))
                return Place.start(new Place.Resource(Binding.of(made), 0), made.operand(3));
        }
        if (Binding.isHandle(base.type())) throw HandleForwarding.untraceable(SpirvKind.RESOURCE);
        throw Rejection.unsupported(
                "cannot tell which variable this pointer leads into, and Vulkan has no other pointers",
                "keep pointers out of memory and out of integers");
    }

    private Place element(Instruction call) {
        Place handle = of(call.operand(0));

        if (!Binding.isHandle(call.operand(0).type()))
            throw new Rejection(SpirvKind.RESOURCE, "this is no handle of a resource");
        Value given = call.operand(1);
        int count =
                call.operand(0).type() instanceof TargetType type && Image.is(type) ? new Image(type).coordinates() : 1;
        if (call.operand(0).type().parts().isEmpty()
                || !given.scalarType().isInteger()
                || given.lanes() != count
                || count > Place.ORIGIN.size())
            throw new Rejection(SpirvKind.RESOURCE, "the index into this resource is " + Words.count(count, "integer"));
        IrBuilder atCall = context.before(call, "an index has 32 bits");
        List<Value> coordinates = new ArrayList<>(Place.ORIGIN);
        for (int i = 0; i < count; i++)
            coordinates.set(i, atCall.resize(Members.lane(atCall, given, i), IntType.I32, false));
        Value index = coordinates.get(0);
        if (Binding.isOfBytes(call.operand(0).type())) {
            IrBuilder builder = context.before(call, "bytes as words");
            return handle.plus(
                    Offset.ZERO.plus(builder.lshr(index, 2), Integer.BYTES).plus(builder.and(index, 3), 1));
        }
        if (call.operand(0).type().parts().get(0) instanceof StructType struct) {
            if (struct.member(index.asIndex()) == null)
                throw new Rejection(
                        SpirvKind.RESOURCE, "the index must be the constant number of a member of " + struct);
            Offset start = Offset.ZERO.plus(context.layout().offset(struct, index.asIndex()));
            return new Place(
                    handle.roots(), handle.choice(), handle.descriptor(), Place.ORIGIN, index.asIndex(), start);
        }
        long texelBytes = call.callSite().attributes().result().number("dereferenceable");
        List<Place.Root> roots = handle.roots().stream()
                .map(root -> root instanceof Place.Resource resource
                                && resource.binding().holdsTexels()
                        ? new Place.Resource(resource.binding(), texelBytes)
                        : root)
                .toList();
        return new Place(roots, handle.choice(), handle.descriptor(), coordinates, -1, Offset.ZERO);
    }

    /** Phis and selects that feed each other. They share their roots, and their offsets are all {@code start + step * n}. */
    private final class Web {
        private final Set<Instruction> merges = new LinkedHashSet<>();
        private final List<Place> sources = new ArrayList<>();
        private final List<Place.Root> roots = new ArrayList<>();
        private long step;

        Web(Instruction first) {
            Deque<Instruction> waiting = new ArrayDeque<>(List.of(first));
            while (!waiting.isEmpty()) {
                Instruction merge = waiting.pop();
                if (!merges.add(merge)) continue;
                for (int i : inputs(merge)) {
                    Pointer input = Pointer.of(merge.operand(i), context.layout());
                    if (Merges.isMerge(input.base()) && !known.containsKey(input.base())) {
                        waiting.add((Instruction) input.base());
                        allow(input.offset());
                    } else if (!isNowhere(input.base())) {
                        sources.add(of(merge.operand(i)));
                    }
                }
            }
            if (sources.isEmpty()) throw Rejection.unsupported("this pointer leads into no variable");
            sources.forEach(source -> allow(source.offset().plus(-start())));
            sources.stream()
                    .flatMap(source -> source.roots().stream())
                    .distinct()
                    .forEach(roots::add);
        }

        private long start() {
            return sources.get(0).offset().constant();
        }

        private void allow(Offset distance) {
            step = Offset.gcd(step, distance.constant());
            distance.terms().forEach(term -> step = Offset.gcd(step, term.scale()));
        }

        private static int[] inputs(Instruction merge) {
            return merge.is(Opcode.SELECT)
                    ? new int[] {1, 2}
                    : IntStream.range(0, merge.operandCount() / 2)
                            .map(i -> 2 * i)
                            .toArray();
        }

        void resolve() {
            boolean indexesResources =
                    sources.stream().anyMatch(source -> source.descriptor().asIndex() != 0);
            IntPredicate indexes = axis -> sources.stream()
                    .anyMatch(source -> source.coordinates().get(axis).asIndex() != 0);
            for (Instruction merge : merges) {
                Value choice = twin(merge, roots.size() > 1);
                Value descriptor = twin(merge, indexesResources);
                List<Value> coordinates = IntStream.range(0, Place.ORIGIN.size())
                        .mapToObj(axis -> twin(merge, indexes.test(axis)))
                        .toList();
                Offset offset =
                        new Offset(start(), step == 0 ? List.of() : List.of(new Offset.Term(twin(merge, true), step)));
                known.put(merge, new Place(roots, choice, descriptor, coordinates, -1, offset));
            }
            merges.forEach(this::feed);
        }

        /** The same merge for an integer, with its inputs still to come. */
        private Value twin(Instruction merge, boolean needed) {
            if (!needed) return Place.ZERO;
            List<Value> operands = new ArrayList<>(merge.operands());
            for (int i : inputs(merge)) operands.set(i, Place.ZERO);
            return context.before(merge, RULE).insert(merge.opcode(), Set.of(), Detail.NONE, IntType.I32, operands);
        }

        private void feed(Instruction merge) {
            Place whole = base(merge);
            Value steps = step == 0 ? Place.ZERO : whole.offset().terms().get(0).value();
            List<Value> twins = parts(whole, whole.choice(), steps);
            Instruction firstTwin = twins.stream()
                    .filter(Instruction.class::isInstance)
                    .map(Instruction.class::cast)
                    .findFirst()
                    .orElse(merge);
            Map<Value, List<Value>> byEdge = new HashMap<>();
            for (int i : inputs(merge)) {
                if (isNowhere(Pointer.of(merge.operand(i), context.layout()).base())) continue;
                boolean phi = merge.is(Opcode.PHI);
                IrBuilder builder = context.before(phi ? ((Block) merge.operand(i + 1)).end() : firstTwin, merge, RULE);
                List<Value> numbers = byEdge.computeIfAbsent(
                        merge.operand(phi ? i + 1 : i), unused -> numbers(builder, of(merge.operand(i))));
                for (int part = 0; part < twins.size(); part++) {
                    if (twins.get(part) instanceof Instruction twin) twin.setOperand(i, numbers.get(part));
                }
            }
        }

        private List<Value> numbers(IrBuilder builder, Place place) {
            Stream<Value> numbers = place.roots().stream().map(root -> ConstantInt.i32(roots.indexOf(root)));
            Value choice =
                    place.roots().equals(roots) ? place.choice() : builder.pick(place.choice(), numbers.toList());
            Value steps = step == 0 ? Place.ZERO : place.offset().plus(-start()).build(builder, step);
            return parts(place, choice, steps);
        }

        private static List<Value> parts(Place place, Value choice, Value steps) {
            return Stream.of(List.of(choice, place.descriptor()), place.coordinates(), List.of(steps))
                    .flatMap(List::stream)
                    .toList();
        }
    }
}
