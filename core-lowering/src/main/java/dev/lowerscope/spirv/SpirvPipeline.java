package dev.lowerscope.spirv;

import dev.lowerscope.ir.Function;
import dev.lowerscope.pass.Pass;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.builtin.BuiltinLowering;
import dev.lowerscope.spirv.emit.EntryPoints;
import dev.lowerscope.spirv.kernel.KernelInlining;
import dev.lowerscope.spirv.kernel.Kernels;
import dev.lowerscope.spirv.kernel.LocalMemory;
import dev.lowerscope.spirv.kernel.MemoryLegalization;
import dev.lowerscope.spirv.passes.DecorationPass;
import dev.lowerscope.spirv.passes.IntrinsicExpansion;
import dev.lowerscope.spirv.passes.Legalization;
import dev.lowerscope.spirv.passes.Regularizer;
import dev.lowerscope.spirv.structure.Structurizer;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.vulkan.EntryInlining;
import dev.lowerscope.spirv.vulkan.EntrySetup;
import dev.lowerscope.spirv.vulkan.ImplicitBindings;
import dev.lowerscope.spirv.vulkan.LogicalPointers;
import dev.lowerscope.spirv.vulkan.Resources;
import dev.lowerscope.spirv.vulkan.ShaderLegalization;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.flow.Structors;
import dev.lowerscope.transform.flow.Traps;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The passes before {@code spirv-emit}, under LLVM's names where LLVM has the step. */
record SpirvPipeline(java.util.function.Function<PassContext, Environment> environments) {
    static List<Pass> of(java.util.function.Function<PassContext, Environment> environments) {
        return new SpirvPipeline(environments).passes();
    }

    private List<Pass> passes() {
        return List.of(
                Pass.ofModule(
                        "unreachableblockelim",
                        "Removes the blocks that nothing reaches",
                        context -> context.module().definitions().forEach(DeadCode::removeUnreachableBlocks)),
                pass(
                        "spirv-regularizer",
                        "Unfolds constant expressions, and drops hints and debug records",
                        Regularizer::run),
                pass(
                        "spirv-lower-ctor-dtor",
                        "Has the module's constructors and destructors run",
                        SpirvPipeline::structors),
                pass(
                        "spirv-inline",
                        "Inlines into the entry points: everything in a shader, and in a kernel what cannot stay a call",
                        (context, environment) -> {
                            if (environment.isShader()) EntryInlining.run(context);
                            else KernelInlining.run(context);
                        }),
                pass(
                        "spirv-lower-traps",
                        "Makes a trap a return from the entry point",
                        (context, environment) ->
                                Traps.run(context, function -> EntryPoints.isEntry(function, environment))),
                pass(
                        "spirv-entry-setup",
                        "Gives workgroup memory its first values, and declares a shader's execution modes",
                        (context, environment) -> {
                            if (environment.isShader()) EntrySetup.run(context, environment);
                            else new LocalMemory(context, environment).initialize();
                        }),
                shaders(
                        "spirv-cbuffer-access",
                        "Turns cbuffer members into pointers into their buffer",
                        Resources::addressMembers),
                shaders(
                        "spirv-forward-handles",
                        "Frees the pointers and handles that are kept in memory",
                        Resources::forwardHandles),
                shaders(
                        "spirv-legalize-implicit-binding",
                        "Gives bindings to resources and counters that have none",
                        ImplicitBindings::run),
                pass(
                        "spirv-emit-intrinsics",
                        "Attaches rounding, saturation and other decorations",
                        DecorationPass::run),
                pass(
                        "spirv-legalize-memory",
                        "Kernels only. Splits the loads and stores of types that SPIR-V lays out in another way",
                        MemoryLegalization::run),
                pass(
                        "spirv-prepare-functions",
                        "Expands intrinsics that no instruction matches",
                        IntrinsicExpansion::run),
                pass("spirv-legalize", "Replaces odd widths, odd vectors and arithmetic on i1", Legalization::run),
                shaders(
                        "spirv-legalize-shader",
                        "Replaces what SPIR-V has, but Vulkan forbids or leaves undefined",
                        ShaderLegalization::run),
                shaders(
                        "spirv-legalize-pointers",
                        "Gives every access a typed path from its variable",
                        LogicalPointers::run),
                pass(
                        "spirv-lower-builtins",
                        "Turns builtins, intrinsics and atomics into SPIR-V's instructions",
                        BuiltinLowering::run),
                shaders(
                        "spirv-structurizer",
                        "Gives every branch and loop a block where its paths merge",
                        Structurizer::run));
    }

    private static void structors(PassContext context, Environment environment) {
        if (environment.isShader())
            Structors.callInEachThread(
                    context,
                    context.module().definitions().stream()
                            .filter(function -> EntryPoints.isEntry(function, environment))
                            .toList());
        else Kernels.addInitializerAndFinalizer(context, environment);
    }

    private Pass shaders(String name, String summary, Consumer<PassContext> body) {
        return shaders(name, summary, (context, environment) -> body.accept(context));
    }

    private Pass shaders(String name, String summary, BiConsumer<PassContext, Environment> body) {
        return pass(name, "Vulkan only. " + summary, (context, environment) -> {
            if (environment.isShader()) body.accept(context, environment);
        });
    }

    /** Also removes the declarations whose last call the pass has replaced. */
    private Pass pass(String name, String summary, BiConsumer<PassContext, Environment> body) {
        return Pass.ofModule(name, summary, context -> {
            List<Function> called = context.module().functions().stream()
                    .filter(function -> function.isDeclaration() && function.isUsed())
                    .toList();
            body.accept(context, environments.apply(context));
            called.stream()
                    .filter(function -> !function.isUsed()
                            && function.equals(context.module().global(function.label())))
                    .forEach(context.module()::remove);
        });
    }
}
