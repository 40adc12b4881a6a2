package dev.lowerscope.spirv.table;

import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.source.Fix;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Where a module is to run, and so which part of the table it may use.
 *
 * @param stage that of a Vulkan triple, or ""
 * @param version the N of SPIR-V 1.N; {@link #LOWEST} for the lowest that will do
 */
public record Environment(
        Grammar grammar, boolean isShader, int pointerBits, String stage, int version, Set<String> extensions) {
    public static final int LOWEST = -1;

    public static final String NOTHING_LIKE_IT = "SPIR-V has nothing like it";

    /** The key of the option that lists the extensions. */
    public static final String EXTENSIONS = "spirv-ext";

    public int newestVersion() {
        return version == LOWEST ? Needs.NEWEST : version;
    }

    public IntType sizeType() {
        return new IntType(pointerBits);
    }

    public String instructionSet() {
        return isShader ? Grammar.GLSL : Grammar.OPENCL;
    }

    /** The capability that makes a module a kernel or a shader. It cannot have the other. */
    public String baseCapability() {
        return isShader ? "Shader" : "Kernel";
    }

    /** Whether the entry belongs to this flavour of SPIR-V, whatever the version and the extensions. */
    public boolean suits(Entry entry) {
        if (entry.isExtended()) return !entry.section().equals(isShader ? Grammar.OPENCL : Grammar.GLSL);
        if (entry.section().equals("Capability")) {
            if (entry.is(baseCapability())) return true;
            if (isShader ? entry.is("Kernel") || entry.is("Addresses") || entry.is("Linkage") : entry.is("Shader"))
                return false;
            // The capabilities of a capability are those that it implies.
            return capabilities(entry).allMatch(this::suits);
        }
        return entry.needs().capabilities().isEmpty() || capabilities(entry).anyMatch(this::suits);
    }

    /** Whether the entry can be used with the version and the extensions as they are. */
    public boolean allows(Entry entry) {
        Needs needs = entry.needs();
        boolean leftToCapability =
                needs.since() == Needs.NEVER && needs.extensions().isEmpty();
        return suits(entry)
                && (leftToCapability
                        || needs.since() <= newestVersion()
                        || needs.extensions().stream().anyMatch(extensions::contains))
                && (needs.capabilities().isEmpty() || capabilities(entry).anyMatch(this::allows));
    }

    /** A hint never costs a higher version, nor an extension that is off. {@code dropped} is told why it is not taken. */
    public boolean takesHint(Entry entry, Consumer<String> dropped) {
        if (new Environment(grammar, isShader, pointerBits, stage, Math.max(0, version), extensions).allows(entry))
            return true;
        Optional<String> extension = Stream.concat(Stream.of(entry), capabilities(entry))
                .flatMap(each -> each.needs().extensions().stream())
                .findFirst();
        Stream<String> version = Stream.of(entry.needs().since())
                .filter(minor -> minor > 0 && minor != Needs.NEVER)
                .map(minor -> "SPIR-V 1." + minor);
        List<String> needs = Stream.concat(version, extension.stream()).toList();
        dropped.accept(
                !suits(entry) || needs.isEmpty()
                        ? "it cannot be used in a " + (isShader ? "shader" : "kernel")
                        : "it needs " + Words.either(needs));
        return false;
    }

    public boolean hasFloatControls2() {
        return extensions.contains(Extensions.FLOAT_CONTROLS_2);
    }

    public Stream<Entry> capabilities(Entry entry) {
        return entry.needs().capabilities().stream().map(grammar::capability);
    }

    /** The error for something that needs one of these extensions, none of which is on. */
    public static Rejection missing(String what, List<String> candidates) {
        String extension = candidates.get(0);
        String problem = what + " needs the extension " + Words.either(candidates);
        return new Rejection(SpirvKind.EXTENSION, problem, "turn it on with --spirv-ext +" + extension)
                .fixedBy(new Fix.Choice("Turn on " + extension, EXTENSIONS, extension));
    }
}
