package dev.lowerscope.dxil.profile;

import dev.lowerscope.analysis.CallGraph;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrModule;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The stages that each function runs in: those of the entry points that reach it, else the module's. */
public final class Stages {
    private final Map<Function, Set<ShaderStage>> stages = new HashMap<>();

    public Stages(IrModule module, boolean libraryIsAStage) {
        Profile profile = Profile.of(module);
        CallGraph calls = new CallGraph(module);
        for (EntryPoint entry : EntryPoint.of(module)) {
            if (entry.stage() == null || !profile.isLibrary()) continue;
            for (Function function : calls.reachableFrom(entry.function())) {
                stages.computeIfAbsent(function, unused -> EnumSet.noneOf(ShaderStage.class))
                        .add(entry.stage());
            }
        }
        ShaderStage own = profile.stage();
        if (own != null && (libraryIsAStage || own != ShaderStage.LIBRARY))
            module.definitions().forEach(function -> stages.putIfAbsent(function, Set.of(own)));
    }

    public Set<ShaderStage> of(Function function) {
        return stages.getOrDefault(function, Set.of());
    }
}
