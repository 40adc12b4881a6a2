package dev.lowerscope.tests.value.genx;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.genx.table.GenxOp;
import dev.lowerscope.genx.table.GenxOps;
import dev.lowerscope.source.Words;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** IGC itself, as {@code ocloc}, must choose the same instructions, widths, predicates and modifiers, and the same inputs. */
class GenxOclocTest {
    private static final String SCRIPT =
            "cd \"$0\" && llvm-as-14 -o k.bc && IGC_ShaderDumpEnable=1 IGC_DumpToCustomDir=\"$0\""
                    + " ocloc compile -q -file k.bc -llvm_input -device $1 -options -vc-codegen $2 >&2 && cat *.visaasm";
    private static final Pattern INSTRUCTION =
            Pattern.compile("(?m)^ +(\\(!?P[\\w.]+\\) )?([a-z][\\w.]*) \\((?:\\w+, )?(\\d+)\\)([^/\n]*)");
    private static final Pattern MODIFIER = Pattern.compile("\\((-|-?abs|~)\\)");

    private static final Pattern CONTRACT = Pattern.compile(
            "\\.input \\w+ offset=\\d+ size=\\d+|SLMSize=\\d+|NBarrierCnt=[1-9]\\d*|(?<=movs \\(M1(?:_NM)?, 1\\)) \\S+ 0x\\w+(?=:)");

    private static final Pattern CONVENTION =
            Pattern.compile("\\bi?fcall \\(\\w+, \\d+\\) \\S+ \\d+ \\d+|(Arg|RetVal)Size=\\d+");

    /** IGC's text swaps the directions of the first two, and calls erosion dilation. */
    private static final Set<String> MISNAMED =
            Set.of("llvm.genx.va.1d.convolve.horizontal", "llvm.genx.va.1d.convolve.vertical", "llvm.genx.va.erode");

    /** Where copies and jumps fall depends on the choice of registers and on the order of blocks. */
    private static final Set<String> INCIDENTAL = Set.of("mov", "movs", "jmp", "goto", "ret");

    private static final Pattern GOTO = Pattern.compile("((?:\\(!?P\\d+\\) )?goto \\(.*?\\) )(\\w+)");

    static Stream<Arguments> kernels() {
        return Fixtures.under("kernels/genx").stream().flatMap(file -> {
            String platforms =
                    Fixtures.read(file).lines().findFirst().orElseThrow().replace("; platforms:", "");
            return Words.split(platforms, " ").stream().map(platform -> Arguments.of(file, platform));
        });
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void choosesTheSameInstructions(Path file, String platform, @TempDir Path folder) {
        String theirs = compiled(Fixtures.read(file), platform, folder);
        String ours = Fixtures.lowered(Fixtures.read(file), KernelComparison.on(platform));
        assertThat(shape(ours)).isNotEmpty().isEqualTo(shape(theirs));
        assertThat(contract(ours)).isNotEmpty().isEqualTo(contract(theirs));
    }

    @ParameterizedTest
    @ValueSource(strings = {"SKL", "DG2", "PVC"})
    void hasTheSameGotos(String platform, @TempDir Path folder) {
        String module = Fixtures.read(Fixtures.ROOT.resolve("kernels/genx/branches.ll"));
        String ours = Fixtures.lowered(module, KernelComparison.on(platform));
        assertThat(gotos(ours)).hasSize(3).isEqualTo(gotos(compiled(module, platform, folder)));
    }

    /** Each with its predicate, its width, and whether it goes back. */
    private static List<String> gotos(String visa) {
        return GOTO.matcher(visa)
                .results()
                .map(found -> found.group(1).replaceAll("P\\d+", "P")
                        + (visa.indexOf("\n" + found.group(2) + ":") < found.start() ? "back" : "on"))
                .toList();
    }

    static Stream<Named<GenxOp>> videoRows() {
        return GenxOps.bundled().all().stream()
                .filter(op -> op.name().startsWith("llvm.genx.va.") && !MISNAMED.contains(op.name()))
                .map(op -> Named.of(op.name(), op));
    }

    /** No assembler reads video analytics, so IGC's own text is the judge. */
    @ParameterizedTest
    @MethodSource("videoRows")
    void writesTheSameVideoAnalytics(GenxOp op, @TempDir Path folder) {
        String module = VideoKernels.calling(op);
        String ours = Fixtures.lowered(module, KernelComparison.on("SKL"));
        assertThat(VideoKernels.message(ours)).isEqualTo(VideoKernels.message(compiled(module, "SKL", folder)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"DG2", "PVC"})
    void passesTheSameRegistersInStackCalls(String platform, @TempDir Path folder) {
        String module = Fixtures.read(Fixtures.ROOT.resolve("values/genx-stack-calls.txt"));
        String ours = Fixtures.lowered(module, KernelComparison.on(platform));
        assertThat(convention(ours)).hasSizeGreaterThan(5).isEqualTo(convention(compiled(module, platform, folder)));
    }

    @Test
    void printfTakesTheSameInputsAndAsManyBytes(@TempDir Path folder) {
        String module = Fixtures.read(Fixtures.ROOT.resolve("values/genx-printf.txt"));
        String ours = Fixtures.lowered(module, KernelComparison.on("PVC"));
        String theirs = compiled(module, "PVC", folder, "-internal_options", "-binary-format=ze");
        assertThat(contract(ours)).isEqualTo(contract(theirs));
        assertThat(List.of(ours, theirs))
                .allSatisfy(visa -> assertThat(visa)
                        .containsPattern("UNDEFINED_11 \\w+ offset=152")
                        .contains(" 0x30:d", "svm_atomic.add"));
    }

    private static String compiled(String module, String platform, Path folder, String... options) {
        new Judge("llvm-as-14").run("", "--version");
        new Judge("ocloc").run("", "--help");
        return new Judge("sh")
                .output(
                        module,
                        "-c",
                        SCRIPT,
                        folder.toString(),
                        platform.toLowerCase(Locale.ROOT),
                        String.join(" ", options));
    }

    /** The registers that each call passes and gets back, and those that each function declares. */
    private static List<String> convention(String visa) {
        return CONVENTION
                .matcher(visa)
                .results()
                .map(found -> found.group().replaceAll(" \\(.*\\) \\S+", ""))
                .sorted()
                .toList();
    }

    /** What the host must agree with: the places of the inputs, what it reserves, and the indices of the surfaces. */
    private static Set<String> contract(String visa) {
        return CONTRACT.matcher(visa)
                .results()
                .map(found -> found.group().replaceAll(" [VTS]\\d+\\S*", ""))
                .collect(toCollection(TreeSet::new));
    }

    /** IGC may turn a comparison round, so its relation is left out. */
    private static List<String> shape(String visa) {
        return INSTRUCTION
                .matcher(visa)
                .results()
                .filter(parts -> !INCIDENTAL.contains(parts.group(2))
                        || MODIFIER.matcher(parts.group(4)).find())
                .map(parts -> (parts.group(1) == null ? "" : "(P) ")
                        + parts.group(2).replaceFirst("^cmp.*", "cmp") + " " + parts.group(3)
                        + MODIFIER.matcher(parts.group(4))
                                .results()
                                .map(MatchResult::group)
                                .sorted()
                                .collect(joining()))
                .sorted()
                .toList();
    }
}
