package dev.lowerscope.ir;

import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an operation holds besides its opcode, flags and operands. An alignment of 0 was not written. */
public sealed interface Detail
        permits Condition,
                Detail.None,
                Detail.Address,
                Detail.Member,
                Detail.Allocation,
                Detail.Access,
                Detail.CallSite,
                Detail.Clauses,
                Detail.Unwind,
                Detail.DebugRecord {

    Detail NONE = new None();

    record None() implements Detail {}

    /** Of {@code getelementptr}. {@code inRange} is the whole {@code inrange(a, b)}, or empty. */
    record Address(Type source, String inRange) implements Detail {
        public Address(Type source) {
            this(source, "");
        }

        /** The type that the indices lead to, or null if they lead nowhere. */
        public @Nullable Type target(List<? extends Value> indices) {
            Type type = source;
            for (int i = 1; i < indices.size() && type != null; i++) {
                Value index =
                        indices.get(i) instanceof Constant lanes && lanes.type().isVector()
                                ? lanes.member(0)
                                : indices.get(i);
                type = type.member(index instanceof ConstantInt constant ? constant.signed() : -1);
            }
            return type;
        }

        public Type resultType(Value base, List<? extends Value> indices) {
            Type target = target(indices);
            Type pointer =
                    base.scalarType() instanceof PointerType p && target != null ? p.to(target) : base.scalarType();
            Type shape = base.type();
            for (Value index : indices) {
                if (index.type().isVector()) shape = index.type();
            }
            return shape.withScalar(pointer);
        }
    }

    /** Of {@code extractvalue} and {@code insertvalue}. */
    record Member(List<Integer> path) implements Detail {
        public @Nullable Type in(Type aggregate) {
            Type type = aggregate;
            for (int index : path) {
                if (type == null || !type.isAggregate() || index >= type.memberCount()) return null;
                type = type.member(index);
            }
            return type;
        }
    }

    /** Of {@code alloca}. */
    record Allocation(Type allocated, long alignment) implements Detail {}

    /** Of loads, stores, fences and atomics. {@code operation} is that of an {@code atomicrmw}, else empty. */
    record Access(
            long alignment, String operation, @Nullable String scope, List<String> orderings) implements Detail {
        public static Access aligned(long alignment) {
            return new Access(alignment, "", null, List.of());
        }

        public Access withAlignment(long newAlignment) {
            return new Access(newAlignment, operation, scope, orderings);
        }
    }

    /** Of {@code call}, {@code invoke} and {@code callbr}. */
    record CallSite(
            FunctionType type, String convention, AttributeList attributes, int argumentCount, List<Bundle> bundles)
            implements Detail {
        public CallSite(FunctionType type, AttributeList attributes) {
            this(type, "", attributes, type.parameters().size(), List.of());
        }

        public CallSite withAttributes(AttributeList newAttributes) {
            return new CallSite(type, convention, newAttributes, argumentCount, bundles);
        }
    }

    record Bundle(String tag, int operandCount) {}

    /** Of {@code landingpad}: {@code catch} or {@code filter} for each operand. */
    record Clauses(boolean cleanup, List<String> kinds) implements Detail {}

    /** Of {@code catchswitch} and {@code cleanupret}. Unless to the caller, they unwind to their last operand. */
    record Unwind(boolean toCaller) implements Detail {}

    /** {@code kind} is what follows {@code #}, such as {@code dbg_value}. */
    record DebugRecord(String kind) implements Detail {}
}
