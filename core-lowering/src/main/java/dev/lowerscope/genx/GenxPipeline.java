package dev.lowerscope.genx;

import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.passes.Baling;
import dev.lowerscope.genx.passes.BindingTable;
import dev.lowerscope.genx.passes.Conformance;
import dev.lowerscope.genx.passes.Emulation;
import dev.lowerscope.genx.passes.IntrinsicExpansion;
import dev.lowerscope.genx.passes.Legalization;
import dev.lowerscope.genx.passes.Lowering;
import dev.lowerscope.genx.passes.MemoryLowering;
import dev.lowerscope.genx.passes.PatternMatch;
import dev.lowerscope.genx.passes.Preparation;
import dev.lowerscope.genx.passes.RegionCollapsing;
import dev.lowerscope.genx.passes.SimdControlFlow;
import dev.lowerscope.genx.passes.StackFrames;
import dev.lowerscope.genx.table.GenxOps;
import dev.lowerscope.ir.Function;
import dev.lowerscope.pass.Pass;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The passes of IGC's vector compiler that decide which instructions there are, in its order. */
record GenxPipeline(Supplier<GenxOps> ops) {
    static List<Pass> of(Supplier<GenxOps> ops) {
        return new GenxPipeline(ops).passes();
    }

    private List<Pass> passes() {
        return List.of(
                // From LLVM's operations to vISA's
                ofModule(SimdControlFlow.NAME, "Turns SIMD control flow into gotos and joins", SimdControlFlow::run),
                ofModule(
                        "genx-prepare",
                        "Frees values from the stack, structs, constant expressions and odd widths",
                        Preparation::run),
                ofModule(
                        "genx-bti-assignment",
                        "Gives surfaces and samplers their binding table index",
                        BindingTable::run),
                ofModule("genx-prolog-epilog", "Puts the slots that are left on the stack", StackFrames::run),
                ofModule(
                        "genx-load-store-lowering",
                        "Turns pointers into integers, and loads and stores into messages",
                        MemoryLowering::run),
                ofFunction("genx-translate-intrinsics", "Turns LLVM's intrinsics into GenX's", IntrinsicExpansion::run),
                ofFunction("genx-lowering", "Replaces what vISA has no instruction for", Lowering::run),
                ofModule(
                        "genx-emulate",
                        "Does 64-bit arithmetic on halves, and division where the platform has none",
                        Emulation::run),
                // From operations to instructions
                ofFunction("genx-region-collapsing", "Merges regions of regions", RegionCollapsing::run),
                ofModule("genx-pattern-match", "Finds mad, add3, bfn, min and max", PatternMatch::run),
                ofModule(
                        Conformance.NAME,
                        "Leaves the masks of gotos to the hardware, or makes predicates of them",
                        Conformance::run),
                ofFunction(Legalization.NAME, "Splits vectors to legal widths", Legalization::run),
                ofModule("genx-baling", "Gathers regions, modifiers and predicates at their instruction", Baling::run));
    }

    private Pass ofModule(String name, String summary, Consumer<GenxContext> body) {
        return Pass.ofModule(name, summary, context -> body.accept(GenxContext.of(context, ops.get())));
    }

    private Pass ofFunction(String name, String summary, BiConsumer<GenxContext, Function> body) {
        return Pass.ofFunction(
                        name, summary, (context, function) -> body.accept(GenxContext.of(context, ops.get()), function))
                .droppingSpent(Function::isIntrinsic);
    }
}
