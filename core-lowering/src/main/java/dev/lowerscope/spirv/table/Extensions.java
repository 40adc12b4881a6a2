package dev.lowerscope.spirv.table;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Which extensions can change what a module in some environment becomes. */
public final class Extensions {
    public static final String NON_SEMANTIC = "SPV_KHR_non_semantic_info";
    public static final String FLOAT_CONTROLS_2 = "SPV_KHR_float_controls2";
    public static final String UNTYPED_POINTERS = "SPV_KHR_untyped_pointers";

    /** The capabilities and the other entries that Java code asks for in a shader, and no row of the table does. */
    private static final Pattern ASKED_FOR = Pattern.compile(
            "SignedZeroInfNanPreserve|FloatControls2|Storage\\w*(8|16)(BitAccess)?|\\w+ArrayNonUniformIndexing|RuntimeDescriptorArray|AtomicFloat\\d+\\w+EXT|StorageBuffer|BFloat16TypeKHR");

    private Extensions() {}

    /** A kernel can spell out any instruction, decoration, mode and built-in variable. What is in its version needs no extension. */
    public static List<String> ofUseIn(Environment environment) {
        Set<String> found = new TreeSet<>(environment.isShader() ? Set.of() : Set.of(Grammar.RELAXED_PRINTF));
        for (Section section : environment.grammar().sections()) {
            boolean spelled = !environment.isShader() && !section.name().matches("Capability|StorageClass|.*Model");
            for (Entry entry : section.entries()) {
                boolean lowered = !entry.rules().isEmpty()
                        || !entry.serves().isEmpty()
                        || ASKED_FOR.matcher(entry.name()).matches();
                if (environment.suits(entry) && (spelled || lowered)) collect(entry, environment, found);
            }
        }
        return List.copyOf(found);
    }

    private static void collect(Entry entry, Environment environment, Set<String> found) {
        if (entry.needs().since() > Math.max(0, environment.version()))
            found.addAll(entry.needs().extensions());
        environment
                .capabilities(entry)
                .filter(environment::suits)
                .forEach(capability -> collect(capability, environment, found));
    }
}
