package dev.lowerscope.spirv;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.Grammar;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a triple says about a SPIR-V module.
 *
 * @param environment one of {@link #ENVIRONMENTS}
 * @param version such as 1.3, or {@link #LOWEST}
 * @param stage such as compute, or ""
 */
record Triple(String environment, String version, String stage) {
    static final String LOWEST = "lowest";
    static final List<String> ENVIRONMENTS =
            List.of("spirv64", "spirv32", "vulkan1.3", "vulkan1.2", "vulkan1.1", "vulkan1.0");
    static final Triple DEFAULT = new Triple("spirv64", LOWEST, "");

    /** The newest SPIR-V that each version of Vulkan takes. */
    private static final Map<String, Integer> VULKAN_VERSIONS =
            Map.of("vulkan1.0", 0, "vulkan1.1", 3, "vulkan1.2", 5, "vulkan1.3", 6);

    private static final Pattern SHAPE = Pattern.compile("(spirv?(?:32|64)?)(?:v?(1\\.[0-6]))?(?:-.*)?");
    private static final Pattern VULKAN = Pattern.compile("-vulkan(1\\.[0-2](?!\\d))?[\\d.]*(?:-(\\w+))?");

    static Optional<Triple> parse(String text) {
        Matcher parts = SHAPE.matcher(text);
        if (!parts.matches()) return Optional.empty();
        String version = requireNonNullElse(parts.group(2), LOWEST);
        Matcher vulkan = VULKAN.matcher(text);
        if (vulkan.find())
            return Optional.of(new Triple(
                    "vulkan" + requireNonNullElse(vulkan.group(1), "1.3"),
                    version,
                    requireNonNullElse(vulkan.group(2), "")));
        String architecture = parts.group(1);
        String kernel = architecture.endsWith("64") ? "spirv64" : "spirv32";
        return Optional.of(new Triple(architecture.equals("spirv") ? "vulkan1.3" : kernel, version, ""));
    }

    boolean isVulkan() {
        return VULKAN_VERSIONS.containsKey(environment);
    }

    Environment toEnvironment(Grammar grammar, Set<String> extensions) {
        int minor = version.equals(LOWEST)
                ? VULKAN_VERSIONS.getOrDefault(environment, Environment.LOWEST)
                : version.charAt(2) - '0';
        return new Environment(grammar, isVulkan(), environment.equals("spirv64") ? 64 : 32, stage, minor, extensions);
    }

    @Override
    public String toString() {
        if (!isVulkan()) return environment + (version.equals(LOWEST) ? "" : "v" + version) + "-unknown-unknown";
        return "spirv" + (version.equals(LOWEST) ? "" : version) + "-unknown-" + environment
                + (stage.isEmpty() ? "" : "-" + stage);
    }
}
