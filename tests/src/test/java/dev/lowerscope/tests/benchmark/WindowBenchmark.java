package dev.lowerscope.tests.benchmark;

import static dev.lowerscope.tests.benchmark.Timing.median;

import dev.lowerscope.target.Target;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.files.Example;
import dev.lowerscope.ui.lowering.Result;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.service.TargetRegistry;
import dev.lowerscope.ui.session.Session;
import dev.lowerscope.ui.window.MainWindow;
import dev.lowerscope.ui.window.SystemDialogs;
import dev.lowerscope.ui.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.TabPane;
import javafx.stage.Stage;
import org.fxmisc.richtext.CodeArea;

/**
 * Opens a file in the real window, types in it and scrolls it, and prints how long the user waits. {@code tests/benchmark
 * --window} starts it.
 */
public final class WindowBenchmark {
    private static final int WARM_UPS = 40;
    private static final int RUNS = 21;
    private static final int LARGE = 500_000;
    /** In pixels: about three lines. */
    private static final int NOTCH = 50;

    private final Map<Object, CodeArea> areas = new HashMap<>();
    private final Stage stage;
    private final Session session;
    private final Workspace workspace;
    private TabPane tabs;
    private final AtomicLong longestStall = new AtomicLong();

    private WindowBenchmark(Path settings) {
        TargetRegistry targets = new TargetRegistry(Target.all());
        stage = onWindow(Stage::new);
        session = onWindow(() -> new Session(Services.start(
                targets, new Settings(settings), new Background(Platform::runLater), new SystemDialogs(stage))));
        workspace = session.workspace();
    }

    /** The jar, then files and folders of tests. */
    public static void main(String[] arguments) throws Exception {
        Platform.startup(() -> {});
        Path folder = Files.createTempDirectory("lowerscope-benchmark");
        try {
            WindowBenchmark benchmark = new WindowBenchmark(folder.resolve("settings"));
            benchmark.start();
            System.out.println("| File | Doing | ms | Longest stall, ms |\n|---|---|---|---|");
            for (String file : List.of(arguments).subList(1, arguments.length)) {
                if (Files.isDirectory(Path.of(file))) benchmark.test(Path.of(file), arguments[0], folder);
                else benchmark.measure(Path.of(file));
            }
        } finally {
            Platform.exit();
            try (Stream<Path> left = Files.walk(folder)) {
                left.sorted(Comparator.reverseOrder())
                        .forEach(path -> path.toFile().delete());
            }
        }
    }

    /** As on a user's desk, the window is up with an example before the file comes. */
    private void start() throws InterruptedException {
        act(() -> {
            MainWindow.show(stage, session, Example.all(), "benchmark");
            session.start(List.of(), Example.all());
        });
        await(this::isUpToDate);
        Thread.sleep(2000);
        Thread watch = new Thread(() -> {
            while (stage.isShowing()) {
                long start = System.nanoTime();
                act(() -> {});
                longestStall.accumulateAndGet(System.nanoTime() - start, Math::max);
                LockSupport.parkNanos(2_000_000);
            }
        });
        watch.setDaemon(true);
        watch.start();
    }

    private void measure(Path file) throws Exception {
        Document example = onWindow(workspace.current()::get);
        report(
                file,
                "opening, until After shows",
                timed(
                        1,
                        () -> session.opener().open(List.of(file)),
                        () -> !example.equals(workspace.current().get()) && isUpToDate()));
        await(() -> workspace.comparison().getValue().result() instanceof Result.Done done && !done.provisional());
        if (!onWindow(() -> !workspace.current().get().hasSource())) edit(file);
    }

    private void test(Path tests, String jar, Path scratch) throws Exception {
        BooleanSupplier done =
                () -> stage.getScene().lookup("#suite-summary") instanceof javafx.scene.control.Label summary
                        && summary.getText().matches("\\S+ tests?: .*");
        report(tests, "running the folder", timed(1, () -> session.opener().open(List.of(tests)), done));
        act(() -> session.opener().folder().set(null));
        Path configuration = Files.writeString(scratch.resolve("lit.cfg.py"), """
                import lit.formats, shlex
                given = lit_config.params
                config.name = "folder"
                config.suffixes = [".ll"]
                config.test_format = lit.formats.ShTest(execute_external=True)
                config.test_source_root = given["tests"]
                config.test_exec_root = given["scratch"]
                ours = shlex.join([given["java"], "-jar", given["jar"]])
                config.substitutions += [(rf"(?<![\\w-]){tool} ", f"{ours} {tool} ") for tool in ("opt", "llc")]
                config.substitutions += [(r"\\bFileCheck\\b", "FileCheck-22"), (r"\\bnot ", "not-22 ")]
                """);
        List<String> lit = List.of(
                "lit-22",
                "-q",
                "-Dtests=" + tests.toAbsolutePath(),
                "-Dscratch=" + scratch,
                "-Djava=" + Timing.JAVA,
                "-Djar=" + Path.of(jar).toAbsolutePath(),
                configuration.getParent().toString());
        System.out.printf(
                Locale.ROOT,
                "| %s | `lit-22` with our jar | %,.0f | |%n",
                tests.getFileName(),
                Timing.millis(() -> Timing.succeed(lit)));
    }

    private void edit(Path file) throws Exception {
        CodeArea source = onWindow(() -> area("source"));
        int lines = onWindow(() -> source.getParagraphs().size());
        Random random = new Random(0);
        report(
                file,
                "a jump of the scroll bar",
                timed(30, () -> source.showParagraphAtTop(random.nextInt(lines)), () -> true));
        act(() -> source.showParagraphAtTop(lines / 3));
        report(file, "a notch of the wheel", timed(30, () -> source.scrollYBy(NOTCH), () -> true));
        Runnable key = () -> source.insertText(lines / 2, 0, " ");
        act(() -> source.showParagraphAtTop(Math.max(0, lines / 2 - 10)));
        report(file, "a key, in a run of typing", timed(30, key, () -> true));
        report(file, "Backspace", timed(1, source::deletePreviousChar, () -> true));
        await(this::isUpToDate);
        if (lines > LARGE) return;
        int place = onWindow(() -> IntStream.range(lines / 2, lines)
                .filter(line -> source.getText(line).matches(" *(br|ret) .*"))
                .findFirst()
                .orElse(-1));
        if (place < 0) return;
        act(() -> {
            source.requestFocus();
            source.moveTo(place, 0);
            source.showParagraphAtTop(Math.max(0, place - 10));
        });
        int[] names = {0};
        Runnable edit = () -> source.insertText(place, 0, "  %added" + names[0]++ + " = add i32 1, 2\n");
        timed(WARM_UPS, edit, this::isUpToDate);
        // The two take turns, so that a busy machine slows both.
        double[] ours = new double[RUNS];
        double[] theirs = new double[RUNS];
        long longest = 0;
        for (int i = 0; i < RUNS; i++) {
            ours[i] = timed(1, edit, this::isUpToDate);
            longest = Math.max(longest, longestStall.get());
            theirs[i] = llc(file);
        }
        longestStall.set(longest);
        report(file, "from a key until After is up to date", median(ours));
        System.out.printf(
                Locale.ROOT, "| %s | `llc-22 -O0 -filetype=obj` | %.0f | |%n", file.getFileName(), median(theirs));
    }

    /** NaN if it does not take the file. */
    private static double llc(Path file) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process llc = new ProcessBuilder("llc-22", "-O0", "-filetype=obj", file.toString(), "-o", "-")
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        return llc.waitFor() == 0 ? (System.nanoTime() - start) / 1e6 : Double.NaN;
    }

    /** The median time from an action to a condition. */
    private double timed(int count, Runnable action, BooleanSupplier done) throws InterruptedException {
        longestStall.set(0);
        double[] times = new double[count];
        for (int i = 0; i < count; i++) {
            long start = System.nanoTime();
            act(() -> {
                action.run();
                stage.getScene().getRoot().layout();
            });
            await(done);
            times[i] = (System.nanoTime() - start) / 1e6;
            Thread.sleep(150);
        }
        return median(times);
    }

    private void report(Path file, String doing, double millis) {
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %,.0f | %,d |%n",
                file.getFileName(),
                doing,
                millis,
                longestStall.get() / 1_000_000);
    }

    private CodeArea area(String id) {
        if (tabs == null) tabs = (TabPane) stage.getScene().lookup("#documents");
        Node front = tabs.getSelectionModel().getSelectedItem().getContent();
        // Looking through all the nodes at every poll would slow what is measured.
        CodeArea known = areas.get(Map.entry(front, id));
        if (known == null || known.getScene() == null) {
            known = (CodeArea) front.lookup("#" + id);
            areas.put(Map.entry(front, id), known);
        }
        return known;
    }

    private boolean isUpToDate() {
        Document document = workspace.current().get();
        Comparison comparison = workspace.comparison().getValue();
        if (document == null || comparison == null || !document.panes().isSettled() || area("listing") == null)
            return false;
        if (comparison.stale())
            throw new IllegalStateException(comparison.lowered().outcome().report());
        return area("listing").getLength()
                        == comparison.after().excerpt().text().length()
                && (!document.hasSource() || area("source").isEditable());
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        while (!onWindow(condition::getAsBoolean)) Thread.sleep(3);
    }

    private static void act(Runnable action) {
        CompletableFuture.runAsync(action, Platform::runLater).join();
    }

    private static <T> T onWindow(Supplier<T> query) {
        return CompletableFuture.supplyAsync(query, Platform::runLater).join();
    }
}
