package dev.lowerscope.tests.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Request;
import dev.lowerscope.driver.Stage;
import dev.lowerscope.driver.Tracer;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Printer;
import dev.lowerscope.tests.support.Fixtures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The window prints no stage whose pass has changed nothing, so a change that went unnoticed would show a stale stage. */
class ChangesTest {
    private static final Tracer EVERY_STAGE = pass -> true;

    /** {@code -Dcorpus=FOLDER} tries the files of another folder. */
    @ParameterizedTest
    @ValueSource(strings = {"dxil", "spirv", "genx"})
    void aStageIsPrintedAnewExactlyIfItsTextDiffers(String target) {
        Request request = Fixtures.to(target);
        int idle = 0;

        for (Path file : Fixtures.under(System.getProperty("corpus", "."))) {
            SourceText source = new SourceText(file.toString(), Fixtures.read(file));
            List<String> fresh = new ArrayList<>();
            Driver.lower(
                    source,
                    request,
                    (pass, module) -> fresh.add(Printer.print(module).text()));
            List<Stage> stages = Driver.trace(source, request, EVERY_STAGE).stages();
            for (int i = 0; i < fresh.size(); i++) {
                Stage stage = stages.get(i + 1);
                assertThat(stage.listing().text())
                        .as("%s after %s", file, stage.pass())
                        .isEqualTo(fresh.get(i));
                Listing previous = stages.get(i).listing();
                if (!fresh.get(i).equals(previous.text())) continue;
                assertThat(stage.listing())
                        .as("%s after %s", file, stage.pass())
                        .isSameAs(previous);
                idle++;
            }
        }
        assertThat(idle).isGreaterThan(100);
    }
}
