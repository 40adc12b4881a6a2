package dev.lowerscope.spirv.run;

import dev.lowerscope.ir.constant.Rounding;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.Library;
import dev.lowerscope.run.machine.Collective;
import dev.lowerscope.run.machine.Reg;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An instruction as it is being compiled. Its literals and enumerants are constants among its operands. */
record Operands(Coder code, Type type, List<Reg> all) {
    Operands(Coder code, Type type, Reg... all) {
        this(code, type, List.of(all));
    }

    Reg get(int index) {
        return all.get(index);
    }

    Reg last() {
        return all.get(all.size() - 1);
    }

    int literal(int index) {
        return code.literal(all.get(index));
    }

    int count() {
        return all.size();
    }

    Reg library(String function) {
        return new Library(code).call(function, type, all);
    }

    /** What an operand that is a scope says. */
    Collective.Scope scope(int index) {
        return literal(index) <= GroupInstructions.WORKGROUP ? Collective.Scope.GROUP : Collective.Scope.WAVE;
    }

    /** By the number of an {@code FPRoundingMode}. */
    static Rounding rounding(long number) {
        return List.of(Rounding.NEAREST_EVEN, Rounding.TOWARD_ZERO, Rounding.UP, Rounding.DOWN)
                .get((int) number);
    }

    /** By a suffix of OpenCL's, such as {@code rtz}; null for none. */
    static @Nullable Rounding rounding(@Nullable String suffix) {
        return suffix == null ? null : rounding("ezpn".indexOf(suffix.charAt(2)));
    }
}
