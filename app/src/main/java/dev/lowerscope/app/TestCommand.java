package dev.lowerscope.app;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.driver.Setup;
import dev.lowerscope.lit.Bench;
import dev.lowerscope.lit.CheckWriter;
import dev.lowerscope.lit.TestFile;
import dev.lowerscope.lit.TestFolder;
import dev.lowerscope.lit.TestReport;
import dev.lowerscope.lit.TestReport.Verdict;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.source.Words;
import dev.lowerscope.target.Target;
import dev.lowerscope.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "test",
        description = "Runs lit tests, without a shell. FileCheck is yours; opt and llc are our lowering.")
final class TestCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(names = "--update", description = "Write each test's checks anew from what its RUN lines print.")
    boolean update;

    @Option(names = "--theirs", description = "Take opt and llc from the PATH, in the place of our lowering.")
    boolean theirs;

    @Parameters(paramLabel = "FILE|FOLDER", arity = "1..*", description = "Tests, and folders of .ll files.")
    List<String> places = new ArrayList<>();

    TestCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        List<Path> tests = new ArrayList<>();
        for (String place : places) {
            try {
                if (Files.notExists(FileNames.path(place))) throw new java.nio.file.NoSuchFileException(place);
                tests.addAll(TestFolder.testsIn(FileNames.path(place)));
            } catch (IOException failure) {
                terminal.complain("cannot read " + place + ": " + TextFile.reason(failure));
                return Exit.BAD_INPUT;
            }
        }
        if (tests.isEmpty()) throw new UsageError("there is no .ll file in " + Words.either(places));
        List<Target> targets = Target.all();
        Bench bench = Bench.of(Toolchain.find(targets, Map.of(), Toolchain.USUAL_LIMIT), targets, theirs);
        return update
                ? tests.stream().mapToInt(test -> update(test, bench)).max().orElseThrow()
                : run(tests, bench);
    }

    /** On all cores, and told in order. */
    private int run(List<Path> tests, Bench bench) {
        ExecutorService cores =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        List<CompletableFuture<TestReport>> runs = tests.stream()
                .map(test -> CompletableFuture.supplyAsync(() -> TestFolder.run(test, bench), cores))
                .toList();
        cores.shutdown();
        if (!bench.tools().has(Toolchain.FILECHECK))
            terminal.report("lowerscope: warning: FileCheck was not found, so the lines that need it are skipped\n");
        Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);
        for (int i = 0; i < tests.size(); i++) {
            TestReport report = runs.get(i).join();
            counts.merge(report.verdict(), 1, Integer::sum);
            boolean told = report.verdict() == Verdict.FAILED_AS_EXPECTED
                    || report.reason().isEmpty()
                    || (report.verdict().isFailure() && report.firstFault().isPresent());
            terminal.print("%s: %s (%d of %d)%s\n"
                    .formatted(
                            report.verdict().code,
                            tests.get(i),
                            i + 1,
                            tests.size(),
                            told ? "" : ": " + report.reason()));
            SourceText test = new SourceText(tests.get(i).toString(), "");
            report.diagnostics().stream()
                    .filter(Diagnostic::isError)
                    .forEach(fault -> terminal.report(fault.render(test)));
        }
        terminal.print("\n" + Words.count(tests.size(), "test") + ": "
                + counts.entrySet().stream()
                        .map(each -> each.getValue() + " " + each.getKey().label())
                        .collect(joining(", "))
                + "\n");
        return counts.keySet().stream().anyMatch(Verdict::isFailure) ? Exit.BAD_INPUT : Exit.DONE;
    }

    /** Only a file that is named itself gets a RUN line, so that no other file of a folder is made a test. */
    private int update(Path test, Bench bench) {
        try {
            TextFile file = TextFile.read(test);
            SourceText source = new SourceText(test.toString(), file.text());
            if (TestFile.of(source).runs().isEmpty()
                    && places.stream().map(Path::of).noneMatch(test::equals)) return Exit.DONE;
            String fresh = CheckWriter.update(source, test.toAbsolutePath().getParent(), bench, Setup.DEFAULT);
            if (!fresh.equals(file.text())) file.withText(fresh).write(test);
            terminal.print((fresh.equals(file.text()) ? "UNCHANGED: " : "UPDATED: ") + test + "\n");
            return Exit.DONE;
        } catch (IOException failure) {
            terminal.complain("cannot update " + test + ": " + TextFile.reason(failure));
        } catch (IllegalArgumentException impossible) {
            terminal.complain("cannot update " + test + ": " + impossible.getMessage());
        }
        return Exit.BAD_INPUT;
    }
}
