package dev.lowerscope.analysis;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import java.util.regex.Pattern;

/** Whether running an entry point can make any difference. In doubt it can. */
public final class Effects {
    private static final Pattern ONLY_READS = Pattern.compile("\\((?:(?:\\w+: )?(?:none|read)(?:, )?)+\\)");

    private Effects() {}

    public static boolean isEntryPoint(Function function) {
        return function.convention().endsWith("_kernel")
                || function.attributes().function().has("hlsl.shader");
    }

    /** Only a compiler's output is judged: one who writes an empty entry point by hand means it. */
    public static void warnOfIdleEntryPoints(IrModule module, Diagnostics diagnostics) {
        if (module.metadata("llvm.ident").isEmpty()) return;
        CallGraph calls = null;
        for (Function entry : module.definitions()) {
            if (!isEntryPoint(entry) || hasOwn(entry)) continue;
            if (calls == null) calls = new CallGraph(module);
            if (calls.reachableFrom(entry).stream().anyMatch(Effects::hasOwn)) continue;
            diagnostics.warn(
                    Kind.NO_EFFECT,
                    entry.span(),
                    "the entry point " + entry.label() + " has no effect: it writes nothing",
                    "if its source does, the compiler has dropped that; try -O0 or another version");
        }
    }

    private static boolean hasOwn(Function function) {
        return function.instructions().stream().anyMatch(Effects::hasEffect);
    }

    private static boolean hasEffect(Instruction instruction) {
        if (instruction.is(Opcode.STORE))
            // A handle is only put by for later, wherever that is.
            return !(instruction.accessedType() instanceof TargetType
                    || instruction.pointer().is(Opcode.ALLOCA));
        if (!instruction.isCall()) return instruction.is(Opcode.ATOMICRMW) || instruction.is(Opcode.CMPXCHG);
        Function callee = instruction.calledFunction();
        if (callee == null) return true;
        AttributeSet attributes = callee.attributes().function();
        boolean onlyReads = attributes.has("readnone")
                || attributes.has("readonly")
                || ONLY_READS
                        .matcher(requireNonNullElse(attributes.value("memory"), ""))
                        .matches();
        return callee.isDeclaration() && !onlyReads && !Intrinsics.isHint(callee.intrinsic());
    }
}
