package dev.lowerscope.spirv.module;

import static java.util.Objects.requireNonNullElseGet;

import dev.lowerscope.ir.Origin;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.Grammar;
import dev.lowerscope.spirv.table.Needs;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.spirv.table.Spv;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Derives a module's capabilities, extensions and version from what it uses, and declares them. */
public final class Requirements {
    /** A capability, an extension or a version, with the first thing that needs it and where that comes from. */
    public record Requirement(String kind, String name, String neededBy, Origin origin) {}

    /** What needs something, in words, and where it comes from. */
    public record Use(String by, Origin origin) {}

    private final Environment environment;

    private final Map<Entry, Requirement> capabilities = new LinkedHashMap<>();
    private final Map<String, Requirement> extensions = new LinkedHashMap<>();

    /** Those declared, and all that they imply. */
    private final Set<Entry> available = new HashSet<>();

    private Requirement version = new Requirement("Version", "1.0", "", Origin.NONE);
    private int minor;

    private Requirements(Environment environment) {
        this.environment = environment;
    }

    /** What the environment cannot give goes to {@code refuse}, once for each instruction. */
    public static List<Requirement> declare(
            SpirvModule module, Environment environment, BiConsumer<Span, Rejection> refuse) {
        Requirements found = new Requirements(environment);
        Grammar grammar = environment.grammar();
        found.satisfy(grammar.capability(environment.baseCapability()), new Use("the triple", Origin.NONE));
        if (environment.version() != Environment.LOWEST) found.raise(environment.version(), "the triple", Origin.NONE);
        if (module.part(SpirvModule.Part.ENTRY_POINTS).isEmpty() && !environment.isShader())
            found.satisfy(grammar.capability("Linkage"), new Use("a module without a kernel", Origin.NONE));
        Set<Entry> met = new HashSet<>();
        ImpliedNeeds implied = new ImpliedNeeds(environment);
        for (Op op : module.ops()) {
            try {
                implied.of(op, (entry, by) -> {
                    if (met.contains(entry)) return;
                    found.satisfy(entry, new Use(requireNonNullElseGet(by, entry::title), op.origin()));
                    met.add(entry);
                });
            } catch (Rejection rejection) {
                refuse.accept(op.origin().span(), rejection);
            }
        }
        module.demands().forEach((capability, use) -> {
            try {
                found.satisfy(capability, use);
            } catch (Rejection rejection) {
                refuse.accept(use.origin().span(), rejection);
            }
        });
        return found.write(module);
    }

    private void satisfy(Entry entry, Use use) {
        if (available.contains(entry)) return;
        if (!environment.suits(entry))
            throw Rejection.unsupported(
                    use.by() + " cannot be used in " + (environment.isShader() ? "a Vulkan shader" : "a kernel"));
        if (entry.needs().until() < environment.newestVersion())
            throw new Rejection(
                    SpirvKind.VERSION,
                    use.by() + " was removed after SPIR-V 1." + entry.needs().until());
        boolean isCapability = entry.section().equals("Capability");
        if (!isCapability) chooseCapability(entry, use);
        versionOrExtension(entry.needs(), use);
        if (!isCapability) return;
        capabilities.put(entry, new Requirement("Capability", entry.name(), use.by(), use.origin()));
        imply(entry);
    }

    private void imply(Entry capability) {
        if (available.add(capability)) environment.capabilities(capability).forEach(this::imply);
    }

    private void chooseCapability(Entry entry, Use use) {
        List<Entry> candidates =
                environment.capabilities(entry).filter(environment::suits).toList();
        if (candidates.isEmpty() || candidates.stream().anyMatch(available::contains)) return;
        satisfy(candidates.stream().filter(environment::allows).findFirst().orElse(candidates.get(0)), use);
    }

    /** An extension that is on is preferred to a higher version. */
    private void versionOrExtension(Needs needs, Use use) {
        if (needs.since() <= minor) return;
        Optional<String> extension = needs.extensions().stream()
                .filter(environment.extensions()::contains)
                .findFirst();
        if (extension.isPresent()) {
            extensions.putIfAbsent(
                    extension.get(), new Requirement("Extension", extension.get(), use.by(), use.origin()));
        } else if (needs.since() <= environment.newestVersion()) {
            raise(needs.since(), use.by(), use.origin());
        } else if (!needs.extensions().isEmpty()) {
            throw Environment.missing(use.by(), needs.extensions());
        } else if (needs.since() != Needs.NEVER) {
            throw new Rejection(
                    SpirvKind.VERSION,
                    use.by() + " needs SPIR-V 1." + needs.since() + ", but the target is 1." + environment.version(),
                    "choose a later version");
        }
    }

    private void raise(int wanted, String by, Origin origin) {
        minor = wanted;
        version = new Requirement("Version", "1." + wanted, by, origin);
    }

    private List<Requirement> write(SpirvModule module) {
        module.setVersion(minor);
        Grammar grammar = environment.grammar();
        capabilities.forEach((capability, why) -> module.part(SpirvModule.Part.CAPABILITIES)
                .add(new Op(grammar.op(Spv.OpCapability), null, List.of(Operand.of(capability)), why.origin())));
        extensions.forEach((extension, why) -> module.part(SpirvModule.Part.EXTENSIONS)
                .add(new Op(grammar.op(Spv.OpExtension), null, List.of(new Operand.Text(extension)), why.origin())));
        return Stream.of(List.of(version), capabilities.values(), extensions.values())
                .flatMap(Collection::stream)
                .toList();
    }
}
