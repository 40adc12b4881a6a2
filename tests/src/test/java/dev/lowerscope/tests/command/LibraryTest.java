package dev.lowerscope.tests.command;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.source.Words;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.tests.window.WindowRobot;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's example, compiled and run against the core alone. */
class LibraryTest {
    @Test
    void theExampleOfTheManualLowersAFile(@TempDir Path folder) throws IOException {
        String example =
                Fixtures.read(Path.of("../docs/command-line.md")).replaceFirst("(?s).*```java\n(.*?)```.*", "$1");
        Path program = Files.writeString(folder.resolve("Lower.java"), example);
        Path shader = Files.writeString(folder.resolve("shader.ll"), WindowRobot.SOURCE);
        String core = Words.split(System.getProperty("java.class.path"), File.pathSeparator).stream()
                .filter(entry -> entry.matches(".*(core-lowering|resources|jspecify).*"))
                .collect(joining(File.pathSeparator));
        assertThat(core).doesNotContain("javafx");
        assertThat(Judge.JAVA.output("", "-cp", core, program.toString(), shader.toString()))
                .contains("call float @dx.op.unary.f32(i32 13, float %x)");
    }
}
