package dev.lowerscope.dxil.table;

import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.ShaderStage;
import dev.lowerscope.dxil.profile.Stages;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.List;

/** Whether an operation may be used at a place: by its overload, the stage and the shader model. */
final class Availability {
    private static final Version FIRST_WITH_VECTORS = new Version(6, 9);

    private final Profile profile;
    private final Stages stages;

    Availability(IrModule module, boolean libraryIsAStage) {
        profile = Profile.of(module);
        stages = new Stages(module, libraryIsAStage);
    }

    /** {@code failure} starts the message, such as "Cannot create Sin operation". */
    void check(DxilOp op, Function user, String failure) {
        if (profile.model().compareTo(op.since()) < 0)
            throw tooLow(failure, op.title() + " needs shader model ", op.since());
        for (ShaderStage stage : stages.of(user)) {
            if (op.takesDerivatives()
                    && stage.hasThreadGroups()
                    && !profile.model().atLeast(6, 6))
                throw tooLow(failure, "a " + stage + " shader has derivatives from shader model ", new Version(6, 6));
            if (!op.allows(stage)) {
                throw new Rejection(
                        DxilKind.STAGE,
                        failure + ": Invalid stage",
                        op.title() + " is for " + Words.either(op.stages()) + " shaders, not " + stage);
            }
        }
    }

    static Rejection badOverload(DxilOp op, String failure) {
        List<String> scalars = op.scalarOverloads();
        String takes = scalars.isEmpty()
                ? "takes vectors of " + Words.either(op.overloads().get(0)).replaceAll("[<>]", "")
                : "takes " + Words.either(scalars);
        String remedy = op.title() + " " + (scalars.contains("void") ? "has no overloads" : takes);
        return new Rejection(DxilKind.OVERLOAD, failure + ": Invalid overload type", remedy);
    }

    void checkVectors(DxilOp op, String failure) {
        if (profile.model().compareTo(FIRST_WITH_VECTORS) < 0 && !profile.assumed())
            throw tooLow(failure, op.title() + " takes vectors from shader model ", FIRST_WITH_VECTORS);
    }

    private Rejection tooLow(String failure, String reason, Version needed) {
        return new Rejection(
                        Profile.TOO_OLD, failure + ": Shader model " + profile.model() + " is too low", reason + needed)
                .fixedBy(Profile.choice(needed));
    }

    boolean isModelAssumed() {
        return profile.assumed();
    }
}
