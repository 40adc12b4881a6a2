package dev.lowerscope.spirv.emit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.lowerscope.ir.Spelling;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.module.Requirements;
import dev.lowerscope.spirv.module.SpirvModule;
import dev.lowerscope.spirv.vulkan.Binding;
import dev.lowerscope.target.ModuleTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the window's Module panel shows of a SPIR-V module. */
final class ModuleSummary {
    private ModuleSummary() {}

    static List<ModuleTable> of(
            SpirvModule module, List<Requirements.Requirement> requirements, Map<Binding, Op> resources) {
        ModuleTable needs = new ModuleTable(
                "Requirements",
                List.of("Kind", "Name", "First needed by"),
                requirements.stream()
                        .map(need -> List.of(need.kind(), need.name(), need.neededBy()))
                        .toList(),
                requirements.stream().map(need -> need.origin().span()).toList());
        return Stream.of(needs, entryPoints(module), resources(resources))
                .filter(table -> !table.rows().isEmpty())
                .toList();
    }

    private static ModuleTable entryPoints(SpirvModule module) {
        Map<Op, List<String>> modes = new HashMap<>();
        for (Op mode : module.part(SpirvModule.Part.EXECUTION_MODES)) {
            String numbers = mode.operands().stream()
                    .map(operand -> operand instanceof Operand.Literal literal ? " " + literal.bits() : "")
                    .collect(joining());
            modes.computeIfAbsent(mode.op(0), unused -> new ArrayList<>()).add(mode.enumerant(1) + numbers);
        }
        List<Op> entries = module.part(SpirvModule.Part.ENTRY_POINTS);
        return new ModuleTable(
                "Entry points",
                List.of("Name", "Model", "Modes"),
                entries.stream()
                        .map(entry -> List.of(
                                Spelling.readable(entry.text(2)),
                                entry.enumerant(0),
                                Spelling.list(modes.getOrDefault(entry.op(1), List.of()))))
                        .toList(),
                entries.stream().map(entry -> entry.origin().span()).toList());
    }

    private static ModuleTable resources(Map<Binding, Op> variables) {
        List<Binding> sorted = variables.keySet().stream()
                .sorted(Comparator.comparingLong(Binding::set).thenComparingLong(Binding::number))
                .toList();
        return new ModuleTable(
                "Resources",
                List.of("Name", "Descriptor", "Set", "Binding", "Count"),
                sorted.stream()
                        .map(binding -> List.of(
                                Spelling.readable(binding.label()),
                                Descriptors.kind(binding),
                                Long.toString(binding.set()),
                                Long.toString(binding.number()),
                                binding.count() == Binding.UNBOUNDED ? "unbounded" : Long.toString(binding.count())))
                        .toList(),
                sorted.stream()
                        .map(binding ->
                                requireNonNull(variables.get(binding)).origin().span())
                        .toList());
    }
}
