package dev.lowerscope.dxil.memory;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Operation;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.Operands;
import dev.lowerscope.transform.memory.Initializers;
import dev.lowerscope.transform.memory.Pointer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The pass {@code dxil-flatten-arrays}: an array of arrays becomes one array, and each address in a variable or a stack slot
 * becomes one {@code getelementptr} over that object's own type, in place of a chain or of byte offsets.
 */
public final class FlattenArrays {
    private static final String RULE = "one index from the start";

    private final PassContext context;
    private final DataLayout layout;

    private FlattenArrays(PassContext context) {
        this.context = context;
        this.layout = context.layout();
    }

    public static void run(PassContext context) {
        Memory.reshape(
                context,
                "one dimension",
                FlattenArrays::flat,
                (initializer, type) -> new Aggregate(type, elements(initializer).toList()));
        if (context.module().variables().isEmpty()
                && context.module().instructions(Opcode.ALLOCA).isEmpty()) return;
        FlattenArrays pass = new FlattenArrays(context);
        Map<Value, Value> rebuilt = new HashMap<>();
        context.forEachInstruction(user -> {
            if (user.is(Opcode.GETELEMENTPTR) || user.is(Opcode.BITCAST) || DeadCode.isLifetimeMarker(user)) return;
            for (Value operand : List.copyOf(user.operands())) {
                boolean accessed = user.detail() instanceof Detail.Access
                        && operand == user.pointer()
                        && !user.accessedType().isAggregate();
                if (operand.is(Opcode.GETELEMENTPTR) || accessed) pass.readdress(user, operand, rebuilt);
            }
        });
        DeadCode.sweep(rebuilt.keySet());
    }

    private static Type flat(Type type) {
        return type instanceof ArrayType outer && flat(outer.element()) instanceof ArrayType inner
                ? new ArrayType(inner.element(), outer.length() * inner.length())
                : type;
    }

    private static Stream<Value> elements(Value constant) {
        if (!(constant.type() instanceof ArrayType array)) return Stream.of(constant);
        return IntStream.range(0, (int) array.length())
                .mapToObj(i -> Initializers.member(constant, i))
                .flatMap(FlattenArrays::elements);
    }

    private void readdress(Instruction user, Value address, Map<Value, Value> rebuilt) {
        Pointer pointer = Pointer.of(address, layout);
        Type object = pointer.objectType();
        Path path = object == null ? null : Path.of(object, pointer.offset(), layout);
        if (object == null || path == null) return;
        if (path.steps().isEmpty()) {
            dropEmptySteps(user, address, pointer.base());
            return;
        }
        if (isInForm(address, pointer, object, path)) return;
        Set<Flag> flags = isInBounds(address) ? Set.of(Flag.INBOUNDS) : Set.of();
        Type pointee = requireNonNullElse(((PointerType) address.type()).pointee(), path.target());
        java.util.function.Function<IrBuilder, Value> build = builder ->
                builder.pointing(builder.address(flags, object, pointer.base(), path.indices(builder)), pointee);
        if (!(address instanceof Instruction old) || old == pointer.base()) {
            Operands.replace(context, user, address, RULE, build);
            return;
        }
        Value fresh = rebuilt.computeIfAbsent(old, unused -> build.apply(context.before(old, RULE)));
        if (fresh instanceof Instruction && old.name() != null) fresh.takeName(old);
        Operands.replace(context, user, address, RULE, builder -> fresh);
    }

    /** A scalar has no parts, and is its own address. */
    private void dropEmptySteps(Instruction user, Value address, Value scalar) {
        if (address == scalar || !address.type().equals(scalar.type())) return;
        Operands.replace(context, user, address, RULE, builder -> scalar);
        DeadCode.sweep(List.of(address));
    }

    private static boolean isInForm(Value address, Pointer pointer, Type object, Path path) {
        return address instanceof Operation step
                && step.opcode() == Opcode.GETELEMENTPTR
                && step.operand(0) == pointer.base()
                && step.sourceType().equals(object)
                && step.indices().size() == path.steps().size() + 1
                && step.indices().get(0).asIndex() == 0
                && step.indices().stream().allMatch(index -> index.type().equals(IntType.I32));
    }

    private static boolean isInBounds(Value address) {
        Value at = address;
        while (at instanceof Operation step && step.opcode() == Opcode.GETELEMENTPTR) {
            if (!step.has(Flag.INBOUNDS)) return false;
            at = step.operand(0);
        }
        return true;
    }
}
