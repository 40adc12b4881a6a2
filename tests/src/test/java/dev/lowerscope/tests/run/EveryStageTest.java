package dev.lowerscope.tests.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Loaded;
import dev.lowerscope.driver.Request;
import dev.lowerscope.driver.Runner;
import dev.lowerscope.driver.Stage;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.inspect.Watch;
import dev.lowerscope.run.machine.Conditions;
import dev.lowerscope.run.machine.Execution;
import dev.lowerscope.run.machine.RunKind;
import dev.lowerscope.run.machine.ThreadId;
import dev.lowerscope.run.verdict.Agreement;
import dev.lowerscope.run.verdict.Verdict;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.target.Target;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.ui.files.Example;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every file that the tests have before and after its lowering. {@code -Dsuites=DIR} adds more. A difference is a wrong lowering or a false alarm. */
class EveryStageTest {
    private static final Conditions BRIEF = Conditions.DEFAULT.withLimits(8, 300_000);

    private static Stream<SourceText> examples() {
        return Example.all().stream()
                .filter(example -> example.file().endsWith(".ll"))
                .map(example -> new SourceText(example.file(), example.text()));
    }

    @Test
    void noResultDiffersFromItsSource() {
        Stream<SourceText> files = Stream.of(
                        "files", "values", "drivers", "kernels", System.getProperty("suites", "files"))
                .distinct()
                .flatMap(folder -> Fixtures.under(folder).stream())
                .map(file -> new SourceText(file.toString(), Fixtures.read(file)));
        List<String> alarms = new ArrayList<>();
        int agreed = 0;
        for (SourceText source : Stream.concat(files, examples()).toList()) {
            Request request = Request.byTriple(Target.all());
            Runner.Report report = new Runner(request, null, "", BRIEF, null).run(source);
            report.all().stream()
                    .filter(each -> each.kind().equals(RunKind.DIFFERENCE)
                            || each.kind().equals(Kind.INTERNAL))
                    .forEach(each -> alarms.add(each.render(source)));
            for (Verdict verdict : report.verdicts())
                if (verdict.agreement() != null && verdict.agreement().standing() == Agreement.Standing.AGREE) agreed++;
        }
        assertThat(alarms).isEmpty();
        assertThat(agreed).isGreaterThan(200);
    }

    static Stream<Named<SourceText>> runnableExamples() {
        return examples()
                .filter(source ->
                        source.name().matches("(tonemap|histogram|cutout|search|quantize|genx-blur|disassembly).ll"))
                .map(source -> Named.of(source.name(), source));
    }

    /** The line that the window puts a value beside must be one that was made from the instruction that gave it. */
    @ParameterizedTest
    @MethodSource("runnableExamples")
    void eachStageRunsAndItsValuesLieOnTheirLines(SourceText source) {
        Request request = Request.byTriple(Target.all());
        Verdict verdict = new Runner(request).run(source).verdicts().get(0);
        List<Stage> stages = Driver.trace(source, request, pass -> true).stages();
        assertThat(stages).isNotEmpty();
        for (int i = 0; i < stages.size(); i++) {
            Loaded form = Driver.load(
                    source,
                    request.withPasses(
                            stages.subList(1, i + 1).stream().map(Stage::pass).toList()));
            Page page = Page.of(source, stages.get(i).listing());
            Execution run = Runner.watch(verdict, form, ThreadId.FIRST).orElseThrow();
            assertThat(run.failure()).as(stages.get(i).pass()).isNull();
            Watch watch = new Watch(page, run);
            assertThat(watch.lines()).hasSizeGreaterThan(5);
            assertThat(run.trace().lanes().get(ThreadId.FIRST).all())
                    .allSatisfy(visits -> assertThat(
                                    page.origin(watch.line(visits.site)).span())
                            .isEqualTo(visits.site.span()));
        }
    }
}
