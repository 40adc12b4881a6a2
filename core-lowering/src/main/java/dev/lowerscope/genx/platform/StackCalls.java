package dev.lowerscope.genx.platform;

import dev.lowerscope.analysis.References;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.InlineAsm;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.attribute.Attribute;
import dev.lowerscope.ir.attribute.AttributeSet;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A stack call runs a function with variables of its own. Any other call runs a subroutine, which shares its caller's. */
public final class StackCalls {
    private static final String MARK = "CMStackCall";

    private StackCalls() {}

    public static boolean isMarked(Function function) {
        AttributeSet attributes = function.attributes().function();
        return attributes.has(MARK) || attributes.has("VCStackCall") || isExported(function);
    }

    /** Whether another module may call it by its name. */
    public static boolean isExported(Function function) {
        return function.attributes().function().has("referenced-indirectly");
    }

    public static void mark(Function function) {
        if (!isMarked(function)) function.setAttribute(Attribute.quoted(MARK, ""));
    }

    public static boolean isAddressTaken(Function function) {
        return function.uses().stream()
                .anyMatch(user -> !(user instanceof Instruction call)
                        || call.calledFunction() != function
                        || call.arguments().contains(function));
    }

    /** Whether it calls through a pointer, or what the module does not define. */
    public static boolean hasUnknownCallee(Instruction at) {
        Function callee = at.calledFunction();
        return at.is(Opcode.CALL)
                && (callee == null
                        ? !(at.callee() instanceof InlineAsm)
                        : callee.isDeclaration() && !callee.isIntrinsic() && !Composition.isCallable(callee));
    }

    /** The functions with a body among these, and all that they call or take the address of, be it by way of a variable. */
    public static Set<Function> reachableFrom(Collection<? extends Global> roots) {
        return References.reachableFrom(roots).stream()
                .flatMap(each -> each instanceof Function function && !function.isDeclaration()
                        ? Stream.of(function)
                        : Stream.empty())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
