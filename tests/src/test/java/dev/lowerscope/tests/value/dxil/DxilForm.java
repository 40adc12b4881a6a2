package dev.lowerscope.tests.value.dxil;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.tests.support.Judge;
import java.util.regex.Pattern;

/** What DXIL's validator refuses although a CPU would run it. */
final class DxilForm {
    private static final Pattern FORBIDDEN = Pattern.compile(String.join(
            "|",
            "@llvm\\.(?!lifetime|dbg)",
            "<\\d+ x",
            "\\[\\d+ x \\[",
            "^(?!.*@dx\\.op).*\\bi(?!(1|16|32|64)\\b)\\d+[ ,\\]]",
            "alloca ptr",
            "(load|store|phi) (volatile )?(ptr|[%{\\[])",
            "select .*, ptr ",
            "icmp \\w+ ptr",
            "\\b(unreachable|freeze|fneg|fence|insertvalue|addrspacecast|ptrtoint|convergencectrl)\\b"));

    private DxilForm() {}

    /** Returns the text. */
    static String checked(String dxil) {
        assertThat(dxil.lines()
                        .filter(line -> line.startsWith(" ") || line.startsWith("@"))
                        .filter(line -> FORBIDDEN
                                .matcher(line.replaceAll("(?<=[%@][\\w.]{0,60})\\.i\\d+", ""))
                                .find()))
                .isEmpty();
        Judge.Verdict cycles = Judge.OPT.run(dxil, "-passes=print<cycles>", "-disable-output");
        assertThat(cycles.status()).as(cycles.err()).isZero();
        assertThat(cycles.err()).as("a loop has one entry").doesNotContainPattern("entries\\([^)]* ");
        return dxil;
    }
}
