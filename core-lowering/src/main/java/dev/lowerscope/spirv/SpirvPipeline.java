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
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** The passes before {@code spirv-emit}, under LLVM's names where LLVM has the step. */
record SpirvPipeline(java.util.function.Function<PassContext, Environment> environments) {
    static List<Pass> of(java.util.function.Function<PassContext, Environment> environments) {
        return new SpirvPipeline(environments).passes();
    }

    private List<Pass> passes() {
        return List.of(
                // Calls and entry points
                Pass.ofFunction(
                        "unreachableblockelim",
                        "Removes the blocks that nothing reaches",
                        context -> DeadCode::removeUnreachableBlocks),
                ofModule(
                        "spirv-regularizer",
                        "Unfolds constant expressions, and drops hints and debug records",
                        Regularizer::run),
                ofModule(
                        "spirv-lower-ctor-dtor",
                        "Has the module's constructors and destructors run",
                        SpirvPipeline::structors),
                ofModule(
                        "spirv-inline",
                        "Inlines into the entry points: everything in a shader, and in a kernel what cannot stay a call",
                        SpirvPipeline::inline),
                ofModule("spirv-lower-traps", "Makes a trap a return from the entry point", SpirvPipeline::lowerTraps),
                ofModule(
                        "spirv-entry-setup",
                        "Gives workgroup memory its first values, and declares a shader's execution modes",
                        SpirvPipeline::setUpEntries),
                // Resources
                ofShader(
                        "spirv-cbuffer-access",
                        "Turns cbuffer members into pointers into their buffer",
                        Resources::addressMembers),
                ofShader(
                        "spirv-forward-handles",
                        "Frees the pointers and handles that are kept in memory",
                        Resources::forwardHandles),
                ofShader(
                        "spirv-legalize-implicit-binding",
                        "Gives bindings to resources and counters that have none",
                        ImplicitBindings::run),
                // Arithmetic and types
                ofFunction(
                        "spirv-emit-intrinsics",
                        "Attaches rounding, saturation and other decorations",
                        (context, environment) -> new DecorationPass(context, environment)::run),
                ofModule(
                        "spirv-legalize-memory",
                        "Kernels only. Splits the loads and stores of types that SPIR-V lays out in another way",
                        MemoryLegalization::run),
                ofModule(
                        "spirv-prepare-functions",
                        "Expands intrinsics that no instruction matches",
                        IntrinsicExpansion::run),
                ofFunction(
                        "spirv-legalize",
                        "Replaces odd widths, odd vectors and arithmetic on i1",
                        (context, environment) -> new Legalization(context, environment)::run),
                // SPIR-V's own form
                ofShader(
                        "spirv-legalize-shader",
                        "Replaces what SPIR-V has, but Vulkan forbids or leaves undefined",
                        ShaderLegalization::run),
                ofShader(
                        "spirv-legalize-pointers",
                        "Gives every access a typed path from its variable",
                        LogicalPointers::run),
                ofModule(
                        "spirv-lower-builtins",
                        "Turns builtins, intrinsics and atomics into SPIR-V's instructions",
                        BuiltinLowering::run),
                ofFunction(
                        "spirv-structurizer",
                        "Vulkan only. Gives every branch and loop a block where its paths merge",
                        SpirvPipeline::structurize));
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

    private static void inline(PassContext context, Environment environment) {
        if (environment.isShader()) EntryInlining.run(context);
        else KernelInlining.run(context);
    }

    private static void lowerTraps(PassContext context, Environment environment) {
        Traps.run(context, function -> EntryPoints.isEntry(function, environment));
    }

    private static void setUpEntries(PassContext context, Environment environment) {
        if (environment.isShader()) EntrySetup.run(context, environment);
        else new LocalMemory(context, environment).initialize();
    }

    private static Consumer<Function> structurize(PassContext context, Environment environment) {
        return environment.isShader() ? function -> Structurizer.run(context, function) : function -> {};
    }

    private Pass ofShader(String name, String summary, Consumer<PassContext> body) {
        return ofShader(name, summary, (context, environment) -> body.accept(context));
    }

    private Pass ofShader(String name, String summary, BiConsumer<PassContext, Environment> body) {
        return ofModule(name, "Vulkan only. " + summary, (context, environment) -> {
            if (environment.isShader()) body.accept(context, environment);
        });
    }

    private Pass ofModule(String name, String summary, BiConsumer<PassContext, Environment> body) {
        return tidy(Pass.ofModule(name, summary, context -> body.accept(context, environments.apply(context))));
    }

    private Pass ofFunction(
            String name, String summary, BiFunction<PassContext, Environment, Consumer<Function>> start) {
        return tidy(Pass.ofFunction(name, summary, context -> start.apply(context, environments.apply(context))));
    }

    /** A pass removes the declarations that it found in use and has left unused. */
    private static Pass tidy(Pass pass) {
        return pass.droppingSpent(function ->
                function.isDeclaration() && !function.origin().pass().equals(pass.name()));
    }
}
