package dev.lowerscope.dxil;

import dev.lowerscope.analysis.CallGraph;
import dev.lowerscope.dxil.memory.AddressResolution;
import dev.lowerscope.dxil.memory.DataScalarization;
import dev.lowerscope.dxil.memory.FlattenArrays;
import dev.lowerscope.dxil.memory.MemoryLegalization;
import dev.lowerscope.dxil.metadata.MetadataWriter;
import dev.lowerscope.dxil.metadata.ResourceTable;
import dev.lowerscope.dxil.passes.Atomics;
import dev.lowerscope.dxil.passes.Convergence;
import dev.lowerscope.dxil.passes.Copies;
import dev.lowerscope.dxil.passes.FinalizeLinkage;
import dev.lowerscope.dxil.passes.Inlining;
import dev.lowerscope.dxil.passes.IntrinsicExpansion;
import dev.lowerscope.dxil.passes.Legalization;
import dev.lowerscope.dxil.passes.OpLowering;
import dev.lowerscope.dxil.passes.Precision;
import dev.lowerscope.dxil.passes.Preparation;
import dev.lowerscope.dxil.passes.SignatureIds;
import dev.lowerscope.dxil.passes.Splitting;
import dev.lowerscope.dxil.passes.Validation;
import dev.lowerscope.dxil.profile.EntryPoint;
import dev.lowerscope.dxil.resource.Binding;
import dev.lowerscope.dxil.resource.HandleType;
import dev.lowerscope.dxil.resource.ImplicitBindings;
import dev.lowerscope.dxil.resource.ResourceAccess;
import dev.lowerscope.dxil.resource.ResourcePointers;
import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.dxil.table.DxilOps;
import dev.lowerscope.hlsl.CBufferAccess;
import dev.lowerscope.hlsl.HandleForwarding;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.pass.Pass;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.flow.Cycles;
import dev.lowerscope.transform.flow.Promotion;
import dev.lowerscope.transform.flow.Traps;
import dev.lowerscope.transform.legalize.Aggregates;
import dev.lowerscope.transform.legalize.Scalarizer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The passes of LLVM's DirectX back end under its names, and the further ones that valid DXIL takes. */
final class DxilPipeline {
    private DxilPipeline() {}

    static List<Pass> of(DxilOps ops) {
        return List.of(
                Pass.ofModule(
                        "dxil-finalize-linkage",
                        "Makes internal all but entry points and exports",
                        FinalizeLinkage::run),
                Pass.ofModule(
                        "dxil-signature-ids",
                        "Numbers the inputs and outputs that clang leaves at id 0",
                        SignatureIds::run),
                Pass.ofModule("strip-convergence-intrinsics", "Removes convergence tokens", Convergence::run),
                Pass.ofModule(
                        "dxil-inline",
                        "Calls the constructors, and inlines the calls that DXIL cannot make",
                        Inlining::run),
                Pass.ofModule(
                        "dxil-lower-traps", "Turns traps into returns from the entry point", DxilPipeline::lowerTraps),
                Pass.ofModule("globaldce", "Removes unused functions and variables", DeadCode::removeDeadGlobals),
                Pass.ofModule(
                        "mem2reg",
                        "Frees the pointers and handles that -O0 keeps on the stack",
                        DxilPipeline::promoteUnoptimized),
                Pass.ofModule("atomic-expand", "Turns the atomics that DXIL lacks into loops", Atomics::expand),
                Pass.ofModule("fix-irreducible", "Gives each cycle one entry", Cycles::run),
                Pass.ofModule(
                        "dxil-mem-intrinsics", "Turns memcpy, memmove and memset into loads and stores", Copies::run),
                Pass.ofModule(
                        "dxil-split",
                        "Splits aggregates, masked accesses and integers of more than 64 bits",
                        Splitting::run),
                Pass.ofModule(
                        "dxil-resolve-addresses",
                        "Turns merged and compared pointers into offsets",
                        AddressResolution::run),
                Pass.ofModule(
                        "dxil-cbuffer-access",
                        "Turns cbuffer members into pointers into their buffer",
                        context -> new CBufferAccess(
                                        ResourcePointers.GET_POINTER, DxilKind.RESOURCE, context.layout()::offset)
                                .run(context)),
                Pass.ofModule(
                        "dxil-resource-access",
                        "Turns loads and stores of resources into intrinsics",
                        ResourceAccess::run),
                Pass.ofModule(
                        "dxil-forward-handle-accesses",
                        "Replaces loads of handles with what was stored, and merges of handles with choices",
                        context -> HandleForwarding.run(
                                context, HandleType::isHandle, Binding::isCreation, DxilKind.RESOURCE)),
                Pass.ofModule(
                        "dxil-precision",
                        "Marks precise calls, and sets the denormal mode and exact 16-bit types",
                        Precision::run),
                Pass.ofModule(
                        "dxil-intrinsic-expansion",
                        "Expands intrinsics that no operation matches",
                        context -> IntrinsicExpansion.run(context, ops)),
                Pass.ofModule("dxil-data-scalarization", "Turns vectors in memory into arrays", DataScalarization::run),
                Pass.ofModule("scalarizer", "Splits vector operations by lane", context -> {
                    Aggregates.run(context);
                    Scalarizer.run(context, intrinsic -> OpLowering.isLaneWise(ops, intrinsic));
                }),
                Pass.ofModule(
                        "dxil-flatten-arrays",
                        "Gives arrays one dimension and addresses one index",
                        FlattenArrays::run),
                Pass.ofModule("dse", "Removes memory that is never read", DeadCode::removeDeadStores),
                Pass.ofModule(
                        "dxil-legalize-memory",
                        "Turns memory with bytes or mixed types into words",
                        MemoryLegalization::run),
                Pass.ofModule("dxil-legalize", "Replaces odd widths, freeze, fneg and unreachable", Legalization::run),
                Pass.ofModule(
                        "dxil-resource-implicit-binding",
                        "Gives registers to resources that have none",
                        ImplicitBindings::run),
                Pass.ofModule(
                        "dxil-translate-metadata",
                        "Writes the versions, resources and entry points",
                        context -> MetadataWriter.run(context, ops)),
                Pass.ofModule(
                        "dxil-post-optimization-validation",
                        "Checks bindings, counters, memory, calls and types",
                        Validation::run),
                Pass.ofModule(
                        "dxil-op-lower", "Turns intrinsics into dx.op calls", context -> OpLowering.run(context, ops)),
                Pass.ofModule("dxil-prepare", "Drops the attributes that DXIL does not know", Preparation::run),
                Pass.ofModule(
                        "dxil-pretty-printer", "Writes the resource table as a comment", ResourceTable::writeComment));
    }

    /** An exported function cannot end its caller's thread, and DXIL has no endless loop to put in the trap's place. */
    private static void lowerTraps(PassContext context) {
        List<Instruction> traps = Traps.in(context.module());
        if (traps.isEmpty()) return;
        CallGraph graph = new CallGraph(context.module());
        Set<Function> exported = new HashSet<>();
        for (Function function : context.module().definitions()) {
            if (!function.linkage().isLocal() && !EntryPoint.isMarked(function))
                exported.addAll(graph.reachableFrom(function));
        }
        context.forEach(traps, trap -> {
            if (exported.contains(trap.function()))
                throw new Rejection(Kind.UNSUPPORTED, "DXIL has no trap, and only an entry point can end its thread");
        });
        Traps.run(context, EntryPoint::isMarked);
    }

    /** LLVM has no such step. It touches only functions that could not be lowered without it. */
    private static void promoteUnoptimized(PassContext context) {
        for (Function function : context.module().definitions()) {
            boolean needed = function.entry().instructions().stream()
                    .filter(slot -> slot.is(Opcode.ALLOCA))
                    .map(slot -> slot.allocation().allocated())
                    .anyMatch(type -> type instanceof PointerType || HandleType.isHandle(type));
            if (needed) Promotion.promoteAll(context, function);
        }
    }
}
