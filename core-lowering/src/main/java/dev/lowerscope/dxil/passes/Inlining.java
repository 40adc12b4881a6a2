package dev.lowerscope.dxil.passes;

import dev.lowerscope.analysis.CallGraph;
import dev.lowerscope.dxil.profile.EntryPoint;
import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.resource.HandleType;
import dev.lowerscope.hlsl.Shader;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.flow.Inliner;
import dev.lowerscope.transform.flow.Structors;
import dev.lowerscope.transform.flow.Traps;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The passes that inline into entry points: the calls that DXIL cannot make, constructors, and functions that may trap. */
public final class Inlining {

    private Inlining() {}

    /** The pass {@code dxil-inline}. */
    public static void run(PassContext context) {
        IrModule module = context.module();
        boolean library = Profile.of(module).isLibrary();
        // A library keeps its lists for the linker.
        if (!library)
            Structors.callInEachThread(
                    context,
                    EntryPoint.of(module).stream().map(EntryPoint::function).toList());

        List<Instruction> impossible =
                module.calls(callee -> !callee.isDeclaration() && mustBeInlined(callee, library));
        if (impossible.isEmpty()) return;
        CallGraph graph = new CallGraph(module);
        Set<Function> callers = impossible.stream().map(Instruction::function).collect(Collectors.toSet());
        for (Function root : module.definitions()) {
            boolean visible = !root.linkage().isLocal()
                    || Shader.isEntry(root)
                    || root.users().isEmpty();
            if (visible && !Collections.disjoint(callers, graph.reachableFrom(root)))
                Inliner.flatten(context, root, graph);
        }
    }

    /** The pass {@code dxil-lower-traps}. An exported function cannot end its caller's thread, and DXIL has no endless loop. */
    public static void lowerTraps(PassContext context) {
        List<Instruction> traps = Traps.in(context.module());
        if (traps.isEmpty()) return;
        CallGraph graph = new CallGraph(context.module());
        Set<Function> exported = new HashSet<>();
        for (Function function : context.module().definitions()) {
            if (!function.linkage().isLocal() && !Shader.isEntry(function))
                exported.addAll(graph.reachableFrom(function));
        }
        context.forEach(traps, trap -> {
            if (exported.contains(trap.function()))
                throw Rejection.unsupported("DXIL has no trap, and only an entry point can end its thread");
        });
        Traps.run(context, Shader::isEntry);
    }

    /** A handle or an address can be traced only within one function, and only a library's functions take vectors. */
    private static boolean mustBeInlined(Function callee, boolean library) {
        Predicate<Type> cannotPass =
                type -> type.bits() == 0 || (!library && (type.isVector() || type.bits() % 16 > 1));
        if (callee.signature().parts().stream().filter(type -> !type.isVoid()).anyMatch(cannotPass)) return true;
        return callee.mayMention(HandleType::isHandle)
                && callee.instructions().stream().anyMatch(Inlining::keepsHandleInMemory);
    }

    private static boolean keepsHandleInMemory(Instruction access) {
        return access.detail() instanceof Detail.Access && access.mentions(HandleType::isHandle);
    }
}
