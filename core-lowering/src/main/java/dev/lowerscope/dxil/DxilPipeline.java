package dev.lowerscope.dxil;

import static dev.lowerscope.pass.Pass.ofFunction;
import static dev.lowerscope.pass.Pass.ofModule;

import dev.lowerscope.dxil.container.Downgrade;
import dev.lowerscope.dxil.container.RootSignature;
import dev.lowerscope.dxil.container.SingleShader;
import dev.lowerscope.dxil.container.ValidatorRules;
import dev.lowerscope.dxil.memory.AddressResolution;
import dev.lowerscope.dxil.memory.DataScalarization;
import dev.lowerscope.dxil.memory.FlattenArrays;
import dev.lowerscope.dxil.memory.MemoryLegalization;
import dev.lowerscope.dxil.metadata.EntryState;
import dev.lowerscope.dxil.metadata.MetadataWriter;
import dev.lowerscope.dxil.metadata.ResourceTable;
import dev.lowerscope.dxil.passes.Atomics;
import dev.lowerscope.dxil.passes.Convergence;
import dev.lowerscope.dxil.passes.Copies;
import dev.lowerscope.dxil.passes.FinalizeLinkage;
import dev.lowerscope.dxil.passes.Inlining;
import dev.lowerscope.dxil.passes.IntrinsicExpansion;
import dev.lowerscope.dxil.passes.Legalization;
import dev.lowerscope.dxil.passes.NativeVectors;
import dev.lowerscope.dxil.passes.OpLowering;
import dev.lowerscope.dxil.passes.Precision;
import dev.lowerscope.dxil.passes.Preparation;
import dev.lowerscope.dxil.passes.SignatureIds;
import dev.lowerscope.dxil.passes.Splitting;
import dev.lowerscope.dxil.passes.Validation;
import dev.lowerscope.dxil.resource.Binding;
import dev.lowerscope.dxil.resource.HandleType;
import dev.lowerscope.dxil.resource.ImplicitBindings;
import dev.lowerscope.dxil.resource.ResourceAccess;
import dev.lowerscope.dxil.resource.ResourcePointers;
import dev.lowerscope.dxil.resource.Resources;
import dev.lowerscope.dxil.signature.SemanticsPass;
import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.dxil.table.DxilOps;
import dev.lowerscope.hlsl.CBufferAccess;
import dev.lowerscope.hlsl.HandleForwarding;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.pass.Pass;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Words;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.flow.Cycles;
import dev.lowerscope.transform.flow.Promotion;
import java.util.List;
import java.util.Set;

/** The passes of LLVM's DirectX back end under its names, and the further ones that valid DXIL takes. */
final class DxilPipeline {
    static final String CONTAINER = "dxil-container";
    static final Set<String> FOR_CONTAINER = Words.set(CONTAINER
            + " dxil-signatures dxil-single-shader dxil-root-signature dxil-downgrade dxil-entry-state dxil-validate");

    private DxilPipeline() {}

    static List<Pass> of(DxilOps ops) {
        return List.of(
                // Calls and control flow
                ofModule(
                        "dxil-finalize-linkage",
                        "Makes internal all but entry points and exports",
                        FinalizeLinkage::run),
                ofModule(
                        "dxil-signatures",
                        "Gives the inputs and outputs their semantics and registers",
                        SemanticsPass::run),
                ofFunction(
                        "dxil-signature-ids",
                        "Numbers the inputs and outputs that clang leaves at id 0",
                        SignatureIds::run),
                ofModule(
                                "dxil-heap-handles",
                                "Treats the descriptor heaps as arrays of resources",
                                Resources::bindHeaps)
                        .droppingSpent(Function::isIntrinsic),
                ofModule("strip-convergence-intrinsics", "Removes convergence tokens", Convergence::run),
                ofModule(
                        "dxil-inline",
                        "Calls the constructors, and inlines the calls that DXIL cannot make",
                        Inlining::run),
                ofModule("dxil-single-shader", "Inlines all calls into the one entry point", SingleShader::run),
                ofModule("dxil-lower-traps", "Turns traps into returns from the entry point", Inlining::lowerTraps),
                ofModule("globaldce", "Removes unused functions and variables", DeadCode::removeDeadGlobals),
                ofFunction(
                        "mem2reg", "Frees the pointers and handles that -O0 keeps on the stack", DxilPipeline::promote),
                ofModule("atomic-expand", "Turns the atomics that DXIL lacks into loops", Atomics::expand),
                ofFunction("fix-irreducible", "Gives each cycle one entry", Cycles::run),
                ofModule(
                        "dxil-native-vectors",
                        "Lets vectors stay whole, from shader model 6.9 on",
                        NativeVectors::mark),
                // Addresses and resources
                ofFunction("dxil-mem-intrinsics", "Turns memcpy, memmove and memset into loads and stores", Copies::run)
                        .droppingSpent(Function::isIntrinsic),
                ofModule(
                        "dxil-split",
                        "Splits aggregates, masked accesses and integers of more than 64 bits",
                        Splitting::run),
                ofModule(
                        "dxil-resolve-addresses",
                        "Turns merged and compared pointers into offsets",
                        AddressResolution::run),
                ofModule(
                        "dxil-cbuffer-access",
                        "Turns cbuffer members into pointers into their buffer",
                        context -> new CBufferAccess(
                                        ResourcePointers.GET_POINTER, DxilKind.RESOURCE, context.layout()::offset)
                                .run(context)),
                ofModule(
                        "dxil-resource-access",
                        "Turns loads and stores of resources into intrinsics",
                        ResourceAccess::run),
                ofModule(
                        "dxil-forward-handle-accesses",
                        "Replaces loads of handles with what was stored, and merges of handles with choices",
                        context -> HandleForwarding.run(
                                context, HandleType::isHandle, Binding::isCreation, DxilKind.RESOURCE)),
                // Arithmetic and types
                ofModule(
                        "dxil-precision",
                        "Marks precise calls, and sets the denormal mode and exact 16-bit types",
                        context -> Precision.run(context, ops)),
                ofModule(
                                "dxil-intrinsic-expansion",
                                "Expands intrinsics that no operation matches",
                                context -> IntrinsicExpansion.run(context, ops))
                        .droppingSpent(Function::isIntrinsic),
                ofModule("dxil-data-scalarization", "Turns vectors in memory into arrays", DataScalarization::run),
                ofFunction(
                        "scalarizer",
                        "Splits vector operations by lane",
                        context -> NativeVectors.scalarize(context, ops)),
                ofModule(
                        "dxil-flatten-arrays",
                        "Gives arrays one dimension and addresses one index",
                        FlattenArrays::run),
                ofModule("dse", "Removes memory that is never read", DeadCode::removeDeadStores)
                        .droppingSpent(Function::isIntrinsic),
                ofModule(
                        "dxil-legalize-memory",
                        "Turns memory with bytes or mixed types into words",
                        MemoryLegalization::run),
                ofModule("dxil-legalize", "Replaces odd widths, freeze, fneg and unreachable", Legalization::run),
                // DXIL's own form
                ofModule(
                        "dxil-resource-implicit-binding",
                        "Gives registers to resources that have none",
                        ImplicitBindings::run),
                ofModule("dxil-root-signature", "Checks and serializes the root signature", RootSignature::run),
                ofModule(
                        "dxil-translate-metadata",
                        "Writes the versions, resources and entry points",
                        context -> MetadataWriter.run(context, ops)),
                ofModule(
                        "dxil-post-optimization-validation",
                        "Checks bindings, counters, memory, calls and types",
                        Validation::run),
                ofModule("dxil-op-lower", "Turns intrinsics into dx.op calls", context -> OpLowering.run(context, ops))
                        .droppingSpent(Function::isIntrinsic),
                ofModule("dxil-prepare", "Drops the attributes that DXIL does not know", Preparation::run),
                ofModule("dxil-pretty-printer", "Writes the resource table as a comment", ResourceTable::writeComment),
                // The container
                ofModule(
                        "dxil-downgrade",
                        "Leaves only what LLVM 3.7 can spell",
                        context -> Downgrade.run(context, ops)),
                ofModule("dxil-entry-state", "Writes the signatures and the exact flags", EntryState::run),
                ofModule(
                        "dxil-validate",
                        "Checks the rules of Microsoft's validator",
                        context -> ValidatorRules.run(context, ops)));
    }

    /** LLVM has no such step. It touches only functions that could not be lowered without it. */
    private static void promote(PassContext context, Function function) {
        boolean needed = function.entry().instructions().stream()
                .filter(slot -> slot.is(Opcode.ALLOCA))
                .map(slot -> slot.allocation().allocated())
                .anyMatch(type -> type.isPointer() || HandleType.isHandle(type));
        if (needed) Promotion.promoteAll(context, function);
    }
}
