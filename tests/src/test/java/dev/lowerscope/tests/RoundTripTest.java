package dev.lowerscope.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.api.Lowerscope;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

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
