package dev.lowerscope.dxil.resource;

import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The pass {@code dxil-resource-implicit-binding}: gives each resource without a register the first free ones. */
public final class ImplicitBindings {
    private ImplicitBindings() {}

    public static void run(PassContext context) {
        List<Binding> taken = new ArrayList<>(
                Resources.of(context).stream().map(Resources.Resource::binding).toList());
        Map<Long, List<Instruction>> byOrder = new TreeMap<>();
        context.forEach(
                context.callsOf(Binding.IMPLICIT),
                call -> byOrder.computeIfAbsent(Binding.of(call).first(), unused -> new ArrayList<>())
                        .add(call));
        Map<Binding, Binding> placed = new HashMap<>();
        List<Instruction> calls =
                byOrder.values().stream().flatMap(List::stream).toList();
        context.droppingSpentIntrinsics(() -> context.forEach(calls, call -> {
            Binding binding = placed.computeIfAbsent(Binding.of(call), wanted -> place(wanted, taken));
            Value register = ConstantInt.i32(binding.first());
            List<Value> arguments =
                    List.of(call.operand(1), register, call.operand(2), call.operand(3), call.operand(4));
            IrBuilder builder = context.before(call, "bind to the first free register");
            call.replaceWith(builder.intrinsic(Binding.EXPLICIT, call.type(), arguments));
        }));
    }

    private static Binding place(Binding wanted, List<Binding> taken) {
        Binding candidate = at(wanted, 0);
        for (Binding other : taken.stream()
                .filter(wanted::sharesRegistersWith)
                .sorted(Comparator.comparingLong(Binding::first))
                .toList()) {
            if (other.first() <= candidate.last() && candidate.first() <= other.last())
                candidate = at(wanted, other.last() + 1);
        }
        if (candidate.first() > Binding.UNBOUNDED || candidate.last() > Binding.UNBOUNDED)
            throw new Rejection(
                    DxilKind.BINDING,
                    "resource " + wanted.label() + " cannot be allocated: space " + wanted.space()
                            + " has no room for it",
                    "put it, or the unbounded array there, in another space");
        taken.add(candidate);
        return candidate;
    }

    private static Binding at(Binding wanted, long register) {
        return new Binding(wanted.type(), wanted.name(), wanted.space(), register, wanted.count());
    }
}
