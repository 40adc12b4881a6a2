package dev.lowerscope.dxil.metadata;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.dxil.profile.EntryPoint;
import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.dxil.signature.Signatures;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.target.ModuleTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What a module's metadata says, decoded. */
public final class ModuleSummary {
    private ModuleSummary() {}

    public static List<ModuleTable> of(IrModule module) {
        return Stream.of(
                        List.of(overview(module), entries(module), flags(module), ResourceTable.table(module)),
                        signatures(module))
                .flatMap(List::stream)
                .filter(table -> !table.rows().isEmpty())
                .toList();
    }

    /** Those of other stages are not decoded. */
    private static List<ModuleTable> signatures(IrModule module) {
        try {
            return Signatures.of(module).tables();
        } catch (Rejection foreign) {
            return List.of();
        }
    }

    private static ModuleTable overview(IrModule module) {
        Profile profile = Profile.of(module);
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Shader model", profile.model() + (profile.assumed() ? " (assumed)" : "")));
        rows.add(List.of("Stage", Objects.toString(profile.stage(), "any")));
        for (var node : module.metadata("dx.version"))
            rows.add(List.of("DXIL version", Version.of(node, 0).toString()));
        Profile.validator(module).ifPresent(version -> rows.add(List.of("Validator", version.toString())));
        return new ModuleTable("Module", List.of(), rows);
    }

    private static ModuleTable entries(IrModule module) {
        List<EntryPoint> entries = EntryPoint.of(module);
        return new ModuleTable(
                "Entry points",
                List.of("Name", "Stage", "Thread group", "Wave size"),
                entries.stream()
                        .map(entry -> List.of(
                                Spelling.readable(entry.function().label()),
                                Objects.toString(entry.stage(), "?"),
                                entry.threads().stream().map(Object::toString).collect(joining(" × ")),
                                entry.waveSize().stream()
                                        .limit(2)
                                        .filter(size -> size != 0)
                                        .map(Object::toString)
                                        .collect(joining(" to "))))
                        .toList(),
                entries.stream().map(entry -> entry.function().span()).toList());
    }

    private static ModuleTable flags(IrModule module) {
        long mask = EntryState.flagsOf(module);
        List<List<String>> rows = new ArrayList<>();
        for (int bit = 0; bit < Long.SIZE; bit++)
            if ((mask >> bit & 1) != 0) rows.add(List.of(Integer.toString(bit), ShaderFlag.meaningOf(bit)));
        return new ModuleTable("Shader flags 0x" + Long.toHexString(mask), List.of("Bit", "Meaning"), rows);
    }
}
