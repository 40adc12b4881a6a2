package dev.lowerscope.dxil;

import dev.lowerscope.analysis.CallGraph;
import dev.lowerscope.dxil.profile.EntryPoint;
import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.resource.HandleType;
import dev.lowerscope.ir.Aggregate;
import dev.lowerscope.ir.AttributeList;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.VectorType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Inliner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The pass {@code dxil-inline}: gets rid of the calls that DXIL cannot make, and of those that nothing would make for it. */
final class Inlining {
    private static final String RULE = "run the module's constructors and destructors";

    private Inlining() {}

    static void run(PassContext context) {
        IrModule module = context.module();
        boolean library = Profile.of(module).isLibrary();
        // A library keeps its lists for the linker.
        if (!library) {
            for (EntryPoint entry : EntryPoint.of(module)) callListed(context, entry.function());
            Stream.of("llvm.global_ctors", "llvm.global_dtors")
                    .map(module::global)
                    .filter(Objects::nonNull)
                    .forEach(module::remove);
        }
        Set<Function> trapping =
                Traps.in(module).stream().map(Instruction::function).collect(Collectors.toSet());
        List<Instruction> impossible = module.calls(
                callee -> !callee.isDeclaration() && (trapping.contains(callee) || mustBeInlined(callee, library)));
        if (impossible.isEmpty()) return;
        CallGraph graph = new CallGraph(module);
        Set<Function> callers = impossible.stream().map(Instruction::function).collect(Collectors.toSet());
        for (Function root : module.definitions()) {
            boolean visible = !root.linkage().isLocal()
                    || EntryPoint.isMarked(root)
                    || root.users().isEmpty();
            if (visible && !Collections.disjoint(callers, graph.reachableFrom(root)))
                Inliner.flatten(context, root, graph);
        }
    }

    /** A handle or an address can be traced only within one function, and only a library's functions take vectors. */
    private static boolean mustBeInlined(Function callee, boolean library) {
        List<Type> types = new ArrayList<>(callee.signature().parameters());
        if (!callee.signature().result().isVoid()) types.add(callee.signature().result());
        return types.stream()
                        .anyMatch(type ->
                                type.bits() == 0 || (!library && (type instanceof VectorType || type.bits() % 16 > 1)))
                || (callee.mayMention(HandleType::isHandle)
                        && callee.instructions().stream()
                                .anyMatch(access -> access.detail() instanceof Detail.Access
                                        && access.mentions(HandleType::isHandle)));
    }

    /** Each thread has variables of its own, so each runs the constructors. */
    private static void callListed(PassContext context, Function entry) {
        Instruction first = entry.entry().afterPhis();
        listed(context.module(), "llvm.global_ctors").forEach(callee -> call(context, first, callee));
        List<Function> destructors = listed(context.module(), "llvm.global_dtors");
        Collections.reverse(destructors);
        for (Block block : entry.blocks()) {
            if (block.end().is(Opcode.RET)) destructors.forEach(callee -> call(context, block.end(), callee));
        }
    }

    private static void call(PassContext context, Instruction following, Function callee) {
        if (!callee.signature().parameters().isEmpty())
            throw new Rejection(
                    Kind.TYPE, callee.origin().span(), "a constructor or destructor of a module takes no arguments");
        context.before(following, RULE).call(callee, List.of(), Set.of(), AttributeList.EMPTY);
    }

    /** By rising priority. */
    private static List<Function> listed(IrModule module, String name) {
        if (!(module.global(name) instanceof GlobalVariable list) || !(list.initializer() instanceof Aggregate rows))
            return new ArrayList<>();
        return rows.operands().stream()
                .filter(row -> row instanceof Aggregate fields
                        && fields.operandCount() > 1
                        && fields.operand(1) instanceof Function)
                .map(Aggregate.class::cast)
                .sorted(Comparator.comparingInt(row -> row.operand(0).asIndex()))
                .map(row -> (Function) row.operand(1))
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
