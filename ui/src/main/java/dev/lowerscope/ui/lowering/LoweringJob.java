package dev.lowerscope.ui.lowering;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Setup;
import dev.lowerscope.driver.Tracer;
import dev.lowerscope.frontend.Clang;
import dev.lowerscope.frontend.CompileOptions;
import dev.lowerscope.frontend.Original;
import dev.lowerscope.inspect.LineTable;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.lit.Bench;
import dev.lowerscope.lit.RunLine;
import dev.lowerscope.lit.TestFile;
import dev.lowerscope.lit.TestRun;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Language;
import dev.lowerscope.target.Target;
import dev.lowerscope.toolchain.Toolchain;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.service.TargetRegistry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run from a document's text to its stages. It holds all that it reads, since it is done off the window's thread.
 *
 * @param chosen null while the source decides
 * @param wanted the passes whose listings are needed even of a large source
 * @param last what is still true of it is not worked out again
 */
record LoweringJob(
        Input input,
        @Nullable Setup chosen,
        CompileOptions options,
        @Nullable Pin pinned,
        TargetRegistry.Tables tables,
        Supplier<Toolchain> tools,
        Supplier<Bench> bench,
        Predicate<String> wanted,
        @Nullable Result last,
        Background background,
        Consumer<Lowering.Progress> progress) {
    /** A source of up to this many characters gets all its stages at once. */
    private static final int SMALL = 50_000;

    /** Up to this many it gets them in a second run, after those on view. A larger one gets a stage when it is asked for. */
    private static final int TRACEABLE = 8_000_000;

    /** The choices behind a result that stays on view. */
    record Pin(Setup setup, CompileOptions options) {}

    /** {@code early} gets a large source as soon as it can be shown. */
    Result.Done first(Consumer<Result.Pending> early) {
        if (input instanceof LogUnit log)
            return new Result.Done(log.stages(tables.table(null), wanted), List.of(), null, false);
        Input.Source typed = (Input.Source) input;
        SourceText text = typed.read(tables.targets());
        Language language = Language.ofFile(text.name()).orElse(null);
        if (language != null) {
            Lowered own = compile(
                    language, text, typed.folder(), new Pin(requireNonNullElse(chosen, Setup.DEFAULT), options), true);
            return done(own, List.of(), pinned == null ? null : compile(language, text, typed.folder(), pinned, false));
        }
        Subject subject = Subject.of(Page.of(text.indexed(), Driver.notationOf(text, tables.targets())));
        List<RunLine> runLines = RunLine.in(text, tables.targets());
        Setup setup = requireNonNullElse(
                chosen, runLines.isEmpty() ? Setup.DEFAULT : runLines.get(0).setup());
        // Finding the statements of the source takes as long as parsing it, and the lowering needs none of them.
        Runnable indexing = () -> {
            subject.source().indexed();
            if (!isSmall(subject))
                early.accept(new Result.Pending(Lowered.ofSourceAlone(subject, setup, tables), runLines));
        };
        Lowered own = background.alongside(
                indexing,
                () -> lower(
                        subject,
                        setup,
                        isSmall(subject),
                        wanted,
                        table -> withOriginal(subject, table, typed.folder())));
        return done(
                own,
                runLines,
                pinned == null ? null : lower(own.subject(), pinned.setup(), false, pass -> false, null));
    }

    private static boolean isSmall(Subject subject) {
        return subject.source().text().text().length() <= SMALL;
    }

    private static Result.Done done(Lowered own, List<RunLine> runLines, @Nullable Lowered other) {
        boolean provisional = !isSmall(own.subject())
                && own.source().text().text().length() <= TRACEABLE
                && !own.steps().isEmpty();
        return new Result.Done(own, runLines, other, provisional);
    }

    boolean mayBeTest(Lowered own) {
        return input instanceof Input.Source
                && !own.subject().isCompiled()
                && own.source().text().text().contains("RUN:");
    }

    Result.Done checked(Result.Done first) {
        SourceText test = first.own().source().text();
        if (TestFile.of(test).runs().isEmpty()) return first;
        Checks checks = new Checks(TestRun.of(test, ((Input.Source) input).folder(), bench.get()));
        return new Result.Done(first.own().with(checks), first.runLines(), first.pinned(), first.provisional());
    }

    Result.Done full(Result.Done first) {
        Lowered full = lower(first.own().subject(), first.own().setup(), true, wanted, null);
        // All the stages may not fit in memory where the result did.
        if (full.steps().size() < first.own().steps().size()) full = first.own();
        return new Result.Done(
                full.with(first.own().checks()).withMillis(first.own().millis()),
                first.runLines(),
                first.pinned(),
                false);
    }

    /** A choice of target that does not take the language gives way to the first that does. */
    private Lowered compile(Language language, SourceText text, @Nullable Path folder, Pin choices, boolean traced) {
        List<Target> asked = tables.targets().stream()
                .filter(each -> each.id().equals(choices.setup().target()))
                .toList();
        Optional<Target> fitting = Clang.targetFor(language, asked);
        Target target =
                fitting.or(() -> Clang.targetFor(language, tables.targets())).orElseThrow();
        Setup setup = fitting.isPresent() ? choices.setup() : Setup.of(target.id());
        String triple = target.tools().sourceTriple(language, setup.options());
        Clang clang = new Clang(tools.get(), language, text.name(), text.text(), folder, choices.options(), triple);
        progress.accept(new Lowering.Progress("compiling", 0));
        Subject subject = known(clang).orElseGet(() -> Subject.of(clang.compile()));
        if (subject.lacksIr()) return Lowered.ofFailure(subject, setup, target, tables);
        return lower(subject, setup, traced && isSmall(subject), traced ? wanted : pass -> false, null);
    }

    /** Switching a pass does not run clang again. */
    private Optional<Subject> known(Clang clang) {
        return Stream.ofNullable(last)
                .flatMap(result -> Stream.concat(
                        Stream.of(result.own()),
                        result instanceof Result.Done done ? Stream.ofNullable(done.pinned()) : Stream.empty()))
                .flatMap(lowered -> lowered.subject().upstream().compiled().stream())
                .filter(made -> made.job().equals(clang))
                .findFirst()
                .map(Subject::of);
    }

    /** {@code table} is null if the text has errors. The original then stays on view, so that the panes hold still while one types. */
    private Subject withOriginal(Subject plain, @Nullable LineTable table, @Nullable Path folder) {
        if (table != null)
            return Original.find(table, folder).map(plain::naming).orElse(plain);
        return last != null && last.own().subject().upstream() instanceof Upstream.Named named
                ? plain.naming(named.found().untied())
                : plain;
    }

    /** {@code tying} is null if the subject has its original already. */
    private Lowered lower(
            Subject subject,
            Setup setup,
            boolean whole,
            Predicate<String> kept,
            @Nullable Function<@Nullable LineTable, Subject> tying) {
        List<LineTable> lines = new ArrayList<>();
        Tracer tracer = new Tracer() {
            @Override
            public boolean keeps(String pass) {
                return whole || kept.test(pass);
            }

            @Override
            public void starting(String pass, double done) {
                progress.accept(new Lowering.Progress(pass, done));
            }

            @Override
            public void read(IrModule module) {
                if (tying != null) lines.add(LineTable.of(module));
            }
        };
        long start = System.nanoTime();
        Outcome outcome = Driver.trace(subject.source().text(), subject.request(setup, tables.targets()), tracer);
        long millis = (System.nanoTime() - start) / 1_000_000;
        Subject tied = tying == null ? subject : tying.apply(lines.isEmpty() ? null : lines.get(0));
        return Lowered.of(tied, setup, outcome, tables, whole).withMillis(millis);
    }
}
