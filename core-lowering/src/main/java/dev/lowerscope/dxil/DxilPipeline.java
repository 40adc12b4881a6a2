package dev.lowerscope.dxil;

import dev.lowerscope.dxil.metadata.MetadataWriter;
import dev.lowerscope.dxil.metadata.ResourceTable;
import dev.lowerscope.dxil.ops.DxilOps;
import dev.lowerscope.dxil.resource.Binding;
import dev.lowerscope.dxil.resource.HandleType;
import dev.lowerscope.dxil.resource.ImplicitBindings;
import dev.lowerscope.dxil.resource.ResourceAccess;
import dev.lowerscope.dxil.resource.ResourcePointers;
import dev.lowerscope.dxil.resource.Resources;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.PointerType;
import dev.lowerscope.pass.Pass;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.transform.Aggregates;
import dev.lowerscope.transform.CBufferAccess;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.HandleForwarding;
import dev.lowerscope.transform.MemoryCopies;
import dev.lowerscope.transform.Promotion;
import dev.lowerscope.transform.Scalarizer;
import java.util.List;

/** The passes of LLVM 22's DirectX back end, in its order and under its names. */
final class DxilPipeline {
    private DxilPipeline() {}

    static List<Pass> of(DxilOps ops) {
        return List.of(
                new Pass(
                        "dxil-finalize-linkage",
                        "Makes internal all but entry points and exports",
                        FinalizeLinkage::run),
                new Pass("globaldce", "Removes unused functions and variables", DeadCode::removeDeadGlobals),
                new Pass(
                        "mem2reg",
                        "Frees the pointers and handles that -O0 keeps on the stack",
                        DxilPipeline::promoteUnoptimized),
                new Pass(
                        "dxil-mem-intrinsics",
                        "Turns memcpy, memmove and memset into loads and stores",
                        context -> MemoryCopies.run(context, ResourcePointers::objectType)),
                new Pass(
                        "dxil-split-aggregates",
                        "Splits loads, stores and phis of arrays and structs",
                        Aggregates::run),
                new Pass(
                        "dxil-cbuffer-access",
                        "Turns cbuffer members into pointers into their buffer",
                        context -> new CBufferAccess(
                                        ResourcePointers.GET_POINTER, Kind.DXIL_RESOURCE, context.layout()::offset)
                                .run(context)),
                new Pass(
                        "dxil-resource-access",
                        "Turns loads and stores of resources into intrinsics",
                        ResourceAccess::run),
                new Pass(
                        "dxil-forward-handle-accesses",
                        "Replaces loads of handles with what was stored, and merges of handles with choices",
                        context -> HandleForwarding.run(
                                context, HandleType::isHandle, Binding::isCreation, Kind.DXIL_RESOURCE)),
                new Pass(
                        "dxil-intrinsic-expansion",
                        "Expands intrinsics that no operation matches",
                        context -> IntrinsicExpansion.run(context, ops)),
                new Pass("dxil-data-scalarization", "Turns vectors in memory into arrays", DataScalarization::run),
                new Pass("scalarizer", "Splits vector operations by lane", context -> {
                    Aggregates.run(context);
                    Scalarizer.run(context, intrinsic -> OpLowering.isLaneWise(ops, intrinsic));
                }),
                new Pass(
                        "dxil-flatten-arrays",
                        "Gives arrays one dimension and addresses one index",
                        FlattenArrays::run),
                new Pass("dse", "Removes memory that is never read", DeadCode::removeDeadStores),
                new Pass("dxil-legalize", "Replaces i8 arithmetic, freeze and fneg", Legalization::run),
                new Pass(
                        "dxil-resource-implicit-binding",
                        "Gives registers to resources that have none",
                        ImplicitBindings::run),
                new Pass(
                        "dxil-translate-metadata",
                        "Writes the versions, resources and entry points",
                        context -> MetadataWriter.run(context, ops)),
                new Pass("dxil-post-optimization-validation", "Checks bindings and counters", Resources::validate),
                new Pass("dxil-op-lower", "Turns intrinsics into dx.op calls", context -> OpLowering.run(context, ops)),
                new Pass("dxil-prepare", "Drops the attributes that DXIL does not know", Preparation::run),
                new Pass("dxil-pretty-printer", "Writes the resource table as a comment", ResourceTable::writeComment));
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
