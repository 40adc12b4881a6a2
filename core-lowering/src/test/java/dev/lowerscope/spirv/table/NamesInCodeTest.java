package dev.lowerscope.spirv.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.source.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every name of SPIR-V's that the main source spells is in the table. */
class NamesInCodeTest {
    private static final Grammar GRAMMAR = Grammar.bundled();
    private static final Path SOURCE = Path.of("src/main/java/dev/lowerscope");

    /** The classes whose capitalized strings are labels for people, letters of a mangled name, or words of LLVM's debug info. */
    private static final Pattern EXEMPT =
            Pattern.compile("(OpBrowser|ModuleSummary|SpirvTarget|Demangler|DebugScopes|DebugTypes)\\.java");

    /** The parts of names that a conditional picks or a method completes, and a few words that are not SPIR-V's. */
    private static final List<String> OTHERS = Words.split(
            "AddEXT MinMaxEXT INTEL Read Write Storage Texel DeviceEvent Event Queue ReserveId Sampled Sampler"
                    + " CMFloatControl VCFloatControl Opaque_ T Version Denorm DenormMode EZPN Eq Khronos Pack RoundingMode S U SU AccSat DISubprogram DILocalVariable DIGlobalVariable",
            " ");

    /** The executor takes these off a name before it looks at the rest. */
    private static final Pattern FAMILY = Pattern.compile("^(GroupNonUniform|Group|Atomic)");

    /** A capitalized word, or several joined by a bar, with whatever shows that it is only a part of a name. */
    private static final Pattern CAPITALIZED =
            Pattern.compile("(\\+\\s*|With\\(|contains\\(|matches\\()?\"([A-Z][\\w|]*)\"(\\s*\\+|\\.length)?");

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "OTHER")
    void aConstantIsTheMainNameOfAnInstruction(Spv code) {
        assertThat(GRAMMAR.op(code).code()).isEqualTo(code);
    }

    @Test
    void noStringNamesAnInstruction() throws IOException {
        Pattern instruction = Pattern.compile("\"Op[A-Z]\\w*");
        // These two are types of DXIL's C++ include.
        assertThat(matches(SOURCE, file -> true, instruction)
                        .map(MatchResult::group)
                        .distinct())
                .containsExactlyInAnyOrder("\"OpCode", "\"OpCodeClass");
    }

    @Test
    void aCapitalizedStringIsANameOfTheTableOrPartOfOne() throws IOException {
        Set<String> names = new HashSet<>(GRAMMAR.extensions());
        for (Section section : GRAMMAR.sections()) {
            names.add(section.name());
            for (Entry entry : section.entries()) {
                names.addAll(List.of(
                        entry.name(),
                        entry.bareName(),
                        FAMILY.matcher(entry.bareName()).replaceFirst(""),
                        entry.group()));
                names.addAll(entry.aliases());
            }
        }
        String all = String.join(" ", names);
        Set<String> known = new HashSet<>();
        Set<String> unknown = new TreeSet<>();
        matches(SOURCE.resolve("spirv"), EXEMPT.asMatchPredicate().negate(), CAPITALIZED)
                .forEach(string -> {
                    boolean isPart = string.group(1) != null || string.group(3) != null;
                    for (String word : Words.split(string.group(2), "\\|")) {
                        if (isPart ? all.contains(word) : names.contains(word)) known.add(word);
                        else unknown.add(word);
                    }
                });
        assertThat(known).contains("NoContraction", "Int64Atomics", "WorkgroupMemory", "BitAccess");
        assertThat(unknown).as("names that spirv.ops lacks").isSubsetOf(OTHERS);
    }

    private static Stream<MatchResult> matches(Path folder, Predicate<String> fileName, Pattern pattern)
            throws IOException {
        List<MatchResult> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (fileName.test(file.getFileName().toString()))
                    pattern.matcher(Files.readString(file)).results().forEach(found::add);
            }
        }
        return found.stream();
    }
}
