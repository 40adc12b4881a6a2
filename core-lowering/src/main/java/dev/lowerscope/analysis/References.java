package dev.lowerscope.analysis;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.Reachability;
import dev.lowerscope.ir.User;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which globals a global names, in its body or in its first value. */
public final class References {
    private References() {}

    /** The roots and all that they lead to, in the order of their discovery. */
    public static Set<Global> reachableFrom(Collection<? extends Global> roots) {
        return Reachability.<Constant>from(roots, References::named).stream()
                .flatMap(each -> each instanceof Global global ? Stream.of(global) : Stream.empty())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static List<Constant> named(Constant holder) {
        List<Constant> found = new ArrayList<>();
        addOperands(holder, found);
        if (holder instanceof Function function) function.instructions().forEach(each -> addOperands(each, found));
        return found;
    }

    private static void addOperands(User user, List<Constant> found) {
        for (int i = 0; i < user.operandCount(); i++) {
            if (user.operand(i) instanceof Constant constant
                    && (constant instanceof Global || constant.operandCount() > 0)) found.add(constant);
        }
    }
}
