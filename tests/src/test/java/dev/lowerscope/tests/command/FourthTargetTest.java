package dev.lowerscope.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.app.Main;
import dev.lowerscope.target.Target;
import dev.lowerscope.tests.support.Judge;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The window's toy target, put on the class path of the unchanged program, is a whole target of the command line too. */
class FourthTargetTest {
    private static final String TOY = "dev.lowerscope.ui.ToyTarget";
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final String CALLER = """
            target triple = "toy"
            define void @f() {
              call void @f()
              ret void
            }
            """;

    @TempDir
    static Path folder;

    @BeforeAll
    static void install() throws IOException {
        String source = "../ui/src/test/java/" + TOY.replace('.', '/') + ".java";
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", CLASS_PATH, "-d", folder.toString(), source))
                .isZero();
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve(Target.class.getName()), TOY);
    }

    private static Judge.Verdict lowerscope(String input, String... arguments) {
        Stream<String> start = Stream.of("-cp", CLASS_PATH + File.pathSeparator + folder, Main.class.getName());
        return Judge.JAVA.run(input, Stream.concat(start, Stream.of(arguments)).toArray(String[]::new));
    }

    @Test
    void itsOptionIsAFlagInBothSpellings() {
        assertThat(lowerscope(CALLER, "lower", "--features", "+calls", "-").out())
                .isEqualTo("CALL\nRET\n");
        assertThat(lowerscope(CALLER, "llc", "-mattr=+calls", "-mattr=+more").out())
                .isEqualTo("CALL\nRET\n");
    }

    @Test
    void itsErrorsHaveItsOwnKind() {
        Judge.Verdict verdict = lowerscope(CALLER, "lower", "--target", "toy", "-");
        assertThat(verdict.status()).isEqualTo(1);
        assertThat(verdict.err()).startsWith("<stdin>:3:3: error: in function f: calls are off [toy-call]");
    }

    @Test
    void itsReaderServesEveryTarget() {
        assertThat(lowerscope("toy spin\n", "print", "-").out()).isEqualTo("declare void @spin()\n");
        assertThat(lowerscope("toy spin\n", "lower", "--triple", "dxil-pc-shadermodel6.6-library", "-")
                        .out())
                .contains("!dx.shaderModel");
    }

    @Test
    void itsBinaryIsWrittenUnderItsSuffix() throws IOException {
        Path input = Files.writeString(folder.resolve("k.ll"), CALLER);
        lowerscope(
                "", "lower", "--features=all,-bug", "--emit=binary", "--out-dir", folder.toString(), input.toString());
        assertThat(folder.resolve("k.bin")).hasBinaryContent(new byte[] {1, 2, 3});
    }

    @Test
    void theHelpNamesIt() {
        assertThat(lowerscope("", "lower", "--help").out())
                .contains("genx, toy", "--features=+A,+B", "The features of the toy.");
        assertThat(lowerscope("", "llc", "--help").out()).contains("-mattr=+A,+B");
    }
}
