package dev.lowerscope.genx.platform;

import dev.lowerscope.source.Fix;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A GPU, under the name that IGC's {@code -mcpu} gives it. */
public record Platform(String name, int registerBytes, Set<Feature> features) {
    /** The key of the option that chooses one. */
    public static final String OPTION = "platform";

    /** No instruction has more lanes, and no predicate register more bits. */
    public static final int MOST_LANES = 32;

    private static final String NATIVE_64 = "int64 double ieee-math ";
    private static final String XE = "rotate dp4a ternary ";

    private static final String HPC = NATIVE_64 + XE + "lsc block2d named-barriers fcvt ";
    private static final String XE2 = HPC + "sampler dpas srnd wide-issue typed-caching ";
    private static final String XE3P = XE2 + "hf8 three-caches xe3p-alu surface-states ";

    public static final List<Platform> ALL = Stream.of(
                    family(
                            "BDW SKL BXT KBL GLK",
                            32,
                            NATIVE_64 + "data-port divide graphics-alu sampler media-sampler"),
                    family("ICLLP", 32, "data-port divide graphics-alu sampler media-sampler rotate"),
                    family(
                            "TGLLP RKL DG1 ADLS ADLP ADLN XeLP",
                            32,
                            "data-port divide sampler media-sampler rotate dp4a fused-units"),
                    family("XEHP", 32, NATIVE_64 + XE + "data-port sampler dpas dpasw fused-units"),
                    family("DG2 XeHPG", 32, XE + "data-port sampler dpas dpasw lsc fused-units"),
                    family("MTL XeLPG", 32, XE + "data-port double sampler lsc fused-units"),
                    family("XeLPGPlus", 32, XE + "data-port double sampler dpas dpasw lsc fused-units"),
                    family("PVC", 64, HPC + "data-port dpas"),
                    family("PVCXT_A0 PVCXT", 64, HPC + "data-port dpas srnd"),
                    family("XeHPC", 64, HPC + "data-port dpas srnd wide-issue"),
                    family("XeHPCVG", 64, HPC + "data-port srnd wide-issue"),
                    family("Xe2", 64, XE2),
                    family("Xe3", 64, XE2 + "hf8"),
                    family("Xe3P", 64, XE3P),
                    family("Xe3PLPG", 64, XE3P + "wide-operands"))
            .flatMap(List::stream)
            .toList();

    public static final Platform DEFAULT = named("DG2").orElseThrow();

    private static List<Platform> family(String names, int registerBytes, String features) {
        List<String> words = Words.split(features, " ");
        Set<Feature> set = Arrays.stream(Feature.values())
                .filter(feature -> words.contains(feature.toString()))
                .collect(Collectors.toUnmodifiableSet());
        return Words.split(names, " ").stream()
                .map(name -> new Platform(name, registerBytes, set))
                .toList();
    }

    /** In any letter case. */
    public static Optional<Platform> named(String name) {
        return ALL.stream()
                .filter(platform -> platform.name.equalsIgnoreCase(name))
                .findFirst();
    }

    /** The one that a target's options name, or else the default. */
    public static Platform chosenBy(Map<String, String> options) {
        return named(options.getOrDefault(OPTION, "")).orElse(DEFAULT);
    }

    public boolean has(Feature feature) {
        return features.contains(feature);
    }

    /** Refuses {@code subject} if the feature is missing, and offers a platform that has it. */
    public void require(Feature feature, String subject) {
        if (has(feature)) return;
        List<Platform> able =
                ALL.stream().filter(platform -> platform.has(feature)).toList();
        Platform nearest = able.stream()
                .min(Comparator.comparingInt(platform -> Math.abs(ALL.indexOf(platform) - ALL.indexOf(this))))
                .orElseThrow();
        String problem = subject + " needs " + feature.label() + ", which " + name + " lacks";
        throw new Rejection(GenxKind.PLATFORM, problem, "choose " + Words.either(able))
                .fixedBy(new Fix.Choice("Choose " + nearest, OPTION, nearest.name));
    }

    /** The execution size of DPAS: one register of 32-bit accumulators. */
    public int dpasWidth() {
        return registerBytes / 4;
    }

    /** How many addresses one operand can follow. */
    public int addressesPerOperand() {
        return has(Feature.WIDE_OPERANDS) ? MOST_LANES : has(Feature.WIDE_ISSUE) ? 16 : 8;
    }

    /** The finest step in which an instruction can start within a predicate register. */
    public int predicateStep() {
        return registerBytes / 8;
    }

    @Override
    public String toString() {
        return name;
    }
}
