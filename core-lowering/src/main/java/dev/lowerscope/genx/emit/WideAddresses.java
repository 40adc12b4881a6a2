package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.genx.table.Category;
import dev.lowerscope.genx.table.Field;
import dev.lowerscope.genx.table.GenxOp;
import dev.lowerscope.genx.table.OpCall;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Xe3P's mode in which a message names its surface by a 64-bit address, and has a policy for three caches. IGC calls it
 * "efficient 64b". It holds for a whole module, moves the kernels' inputs, and has no binding table.
 */
final class WideAddresses {
    private static final Pattern OLDER = Pattern.compile("\\b(bti|bss|ss)\\(|raw_send(?!g)");
    private static final Set<Category> INDEXED =
            Set.of(Category.SURFACE, Category.SAMPLER, Category.PREDEF_SURFACE, Category.PREDEF_SAMPLER);

    private WideAddresses() {}

    /** Whether a message of the module needs the mode. Those that the mode lacks are then refused. */
    static boolean areNeeded(GenxContext context) {
        if (!context.platform().has(Feature.SURFACE_STATES)) return false;
        List<Instruction> calls = context.module().calls(callee -> context.ops().named(callee.intrinsic()) != null);
        List<Instruction> causes = new ArrayList<>();
        context.pass().forEach(calls, at -> {
            if (needs(requireNonNull(context.callOf(at)))) causes.add(at);
        });
        if (causes.isEmpty()) return false;
        context.pass().forEach(calls, at -> {
            if (isLacking(requireNonNull(context.ops().named(at.intrinsic()))))
                throw new Rejection(
                        GenxKind.PLATFORM,
                        "the 64-bit mode, which " + causes.get(0).intrinsic() + " needs here, does not have "
                                + at.intrinsic());
        });
        return true;
    }

    private static boolean needs(OpCall call) {
        Field policies = call.op().field(Category.CACHEOPTS);
        return call.op().needs() == Feature.SURFACE_STATES
                || (policies != null
                        && call.value(policies).lanes() == 3
                        && !Constants.isSplatOf(call.value(policies), 0));
    }

    private static boolean isLacking(GenxOp op) {
        return op.fields().stream().anyMatch(field -> INDEXED.contains(field.category()))
                || op.syntaxes().stream()
                        .anyMatch(syntax -> OLDER.matcher(syntax.template()).find());
    }
}
