package dev.lowerscope.analysis;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Linkage;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.List;

/** Checks that a global's linkage, type and definition fit one another. */
final class GlobalRules {
    private GlobalRules() {}

    static void check(Global global) {
        boolean external = global.linkage() == Linkage.EXTERNAL || global.linkage() == Linkage.EXTERN_WEAK;
        if (global.isDeclaration() && !external)
            throw new Rejection(Kind.STRUCTURE, "a declaration cannot have " + global.linkage() + " linkage");
        if (global.linkage() == Linkage.COMMON && !isZeroedVariable(global))
            throw new Rejection(Kind.STRUCTURE, "only a writable variable that starts as zero can have common linkage");
        if (global.isUsed() && global.name() != null && global.name().matches("llvm\\.global_[cd]tors"))
            throw new Rejection(Kind.STRUCTURE, "nothing may refer to @" + global.name());
        if (global instanceof Function function) checkFunction(function);
        if (global instanceof GlobalVariable variable) checkInitializer(variable);
    }

    private static boolean isZeroedVariable(Global global) {
        return global instanceof GlobalVariable variable
                && !variable.isConstant()
                && variable.initializer() instanceof Constant initial
                && initial.isZero();
    }

    private static void checkFunction(Function function) {
        if (!function.isDeclaration() && !function.intrinsic().isEmpty())
            throw new Rejection(
                    Kind.INTRINSIC, "an intrinsic cannot have a body", "names that start with llvm. are reserved");
        for (Type type : function.intrinsic().isEmpty() ? function.signature().parts() : List.<Type>of()) {
            if (type == BasicType.TOKEN || type == BasicType.METADATA)
                throw new Rejection(Kind.TYPE, "only an intrinsic can take or return " + type);
        }

        if (!function.signature().result().isVoid()
                && function.attributes().parameters().stream().anyMatch(set -> set.has("sret")))
            throw new Rejection(Kind.TYPE, "a function with an sret parameter must return void");
    }

    private static void checkInitializer(GlobalVariable variable) {
        Value initializer = variable.initializer();
        if (initializer != null && !initializer.type().equals(variable.valueType()))
            throw new Rejection(Kind.TYPE, "the initializer does not have the variable's type");
    }
}
