package dev.lowerscope.tests.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.api.Lowerscope;
import dev.lowerscope.driver.Driver;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real compilers' output must come back line for line, and be valid to us. */
class RoundTripTest {
    private static final String PROGRAM = """
            #include <regex>
            #include <stdexcept>
            long double count(const char *pattern, const std::string &text) {
              try {
                std::smatch match;
                if (!std::regex_search(text, match, std::regex(pattern))) throw std::runtime_error("none");
                return match.size() * 1.5L;
              } catch (const std::exception &) {
                return -1;
              }
            }
            """;

    /** The order of a block's predecessors is not in the text, so comments cannot come back. */
    private static List<String> code(String text) {
        return text.lines()
                .filter(line -> !line.isEmpty() && !line.startsWith(";"))
                .map(line -> line.replaceFirst(" +; (preds|No pred).*", ""))
                .toList();
    }

    private static void assertComesBack(String text) {
        assertThat(Lowerscope.check("a.ll", text).report()).isEmpty();
        List<String> expected = code(text);
        List<String> printed = code(Lowerscope.print("a.ll", text).output().orElseThrow());
        for (int i = 0; i < Math.min(expected.size(), printed.size()); i++)
            assertThat(printed.get(i)).isEqualTo(expected.get(i));
        assertThat(printed.size()).isEqualTo(expected.size());
    }

    @Test
    void optimizedCppWithExceptionsAndDebugInfo() {
        assertComesBack(Judge.CLANG.output(PROGRAM, "-x", "c++", "-O2", "-g", "-S", "-emit-llvm", "-o", "-", "-"));
    }

    @Test
    void theSameFromClang23() {
        assertComesBack(Judge.CLANG_23.output(PROGRAM, "-x", "c++", "-O2", "-g", "-S", "-emit-llvm", "-o", "-", "-"));
    }

    /** Seeded constants of each type: any bits, and short decimals, which are the ones that may be printed as decimals. */
    @ParameterizedTest
    @ValueSource(strings = {"clang-22", "clang-23"})
    void floatsComeBackInTheirOwnNotation(String clang) {
        Random random = new Random(1);
        StringBuilder program = new StringBuilder(
                "float special[] = {__builtin_inff(), -__builtin_nanf(\"\"), __builtin_nansf(\"5\")};\n");
        for (int i = 0; i < 300; i++) {
            String decimal = random.nextInt(1 << random.nextInt(20)) + "e" + (random.nextInt(16) - 12);
            program.append("_Float16 h%d = %s; __bf16 b%1$d = %2$s; float f%1$d = %2$s; double d%1$d = %2$s;\n"
                            .formatted(i, decimal))
                    .append("float any%d = __builtin_bit_cast(float, %d);\n".formatted(i, random.nextInt()));
        }
        assertComesBack(new Judge(clang)
                .output(
                        program.toString(),
                        "-target",
                        "x86_64-linux",
                        "-x",
                        "c++",
                        "-w",
                        "-S",
                        "-emit-llvm",
                        "-o",
                        "-",
                        "-"));
    }

    @Test
    void llvm23ReadsOurPrintAsTheSameModule() {
        String text = Fixtures.read(Fixtures.ROOT.resolve("files/llvm-23/forms.ll"));
        assertThat(Driver.check(new SourceText("a.ll", text), List.of()).report())
                .isEmpty();
        assertThat(asLlvm23ReadsIt(Lowerscope.print("a.ll", text).output().orElseThrow()))
                .isEqualTo(asLlvm23ReadsIt(text))
                .contains("f0x3EAAAAAB");
    }

    private static String asLlvm23ReadsIt(String text) {
        return Judge.CLANG_23.output(text, "-cc1", "-x", "ir", "-disable-llvm-passes", "-emit-llvm", "-o", "-", "-");
    }

    static IntStream seeds() {
        return IntStream.rangeClosed(1, 200);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomModule(int seed) {
        String text = Judge.STRESS.output("", "-seed", Integer.toString(seed), "-size", "300");
        assertComesBack(text);
        assertThat(Lowerscope.check("a.ll", Fixtures.lowered(text, Fixtures.to("dxil")))
                        .report())
                .isEmpty();
    }
}
