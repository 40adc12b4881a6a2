package dev.lowerscope.ui.reduce;

import dev.lowerscope.reduce.BugReport;
import dev.lowerscope.reduce.Failure;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Stems;
import dev.lowerscope.source.Words;
import dev.lowerscope.toolchain.Toolchain;
import dev.lowerscope.ui.document.Cursor;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.lowering.Lowered;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.workspace.Workspace;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The failures of documents that can be reduced and reported, whichever feature has found them. */
public final class Failures {
    /** A failure with the module that has it. */
    private record Case(Lowered lowered, Evidence evidence, Diagnostic diagnostic) {
        Failure failure() {
            return new Failure(evidence.experiment(), diagnostic);
        }
    }

    private final Workspace workspace;
    private final Services services;
    private final String version;
    private final List<Function<Document, Optional<Evidence>>> witnesses = new ArrayList<>();

    public Failures(Workspace workspace, String version) {
        this.workspace = workspace;
        this.version = version;
        services = workspace.services();
        witnesses.add(document -> Optional.of(
                Evidence.of(document.shown().lowered(), services.targets().all())));
    }

    public void hear(Function<Document, Optional<Evidence>> witness) {
        witnesses.add(0, witness);
    }

    private Stream<Case> cases(Predicate<Diagnostic> wanted) {
        return Stream.ofNullable(workspace.current().get())
                .filter(Document::hasSource)
                .flatMap(document -> witnesses.stream()
                        .flatMap(witness -> witness.apply(document).stream())
                        .flatMap(evidence -> evidence.found().stream()
                                .filter(found -> found.severity() != Severity.NOTE && wanted.test(found))
                                .limit(1)
                                .map(found -> new Case(document.shown().lowered(), evidence, found))));
    }

    /** Whether a diagnostic of the document in front is one. */
    public boolean has(Diagnostic diagnostic) {
        return cases(diagnostic::equals).findAny().isPresent();
    }

    /** An error before a warning. What a run or a program of the user's has found comes first, and then what is on the caret's line. */
    Optional<Diagnostic> foremost(Document document) {
        Cursor cursor = document.cursor();
        List<Diagnostic> here = document.shown()
                .lowered()
                .problems()
                .on(cursor.page(), cursor.at().line());
        List<Diagnostic> own = document.shown().lowered().outcome().diagnostics();
        return Stream.<Predicate<Diagnostic>>of(here::contains, Diagnostic::isError, any -> true)
                .flatMap(this::cases)
                .map(Case::diagnostic)
                .min(Comparator.comparing(Diagnostic::severity).thenComparing(own::contains));
    }

    /** Opens a small file that fails in the same way. */
    public void reduce(Diagnostic diagnostic) {
        shrink(diagnostic, (subject, small) -> {
            SourceText source = subject.lowered().source().text();
            Document document = workspace.addUnsaved(
                    Stems.of(new File(source.name()).getName()).replaceFirst("-reduced$", "") + "-reduced.ll", small);
            Lowered lowered = subject.lowered();
            document.lowering().choose(lowered.forIrAlone(lowered.setupUpTo("")));
            subject.evidence().repeat().accept(document);
            services.say("Reduced from " + Words.count(source.lineCount(), "line") + " to "
                    + small.lines().count());
        });
    }

    public void copyReport(Diagnostic diagnostic) {
        shrink(diagnostic, (subject, small) -> {
            Supplier<Toolchain> tools = services.programs().toolchain();
            services.feedback()
                    .onFailure(
                            "Cannot write the report",
                            services.tasks()
                                    .start(
                                            "writing the report",
                                            () -> BugReport.of(subject.failure(), small, version, tools.get()))
                                    .thenAccept(report -> {
                                        services.dialogs().copy(report);
                                        services.say("Copied a bug report, with "
                                                + Words.count(small.lines().count(), "line") + " of input");
                                    }));
        });
    }

    /** When it is cancelled, {@code done} gets the best so far. */
    private void shrink(Diagnostic diagnostic, BiConsumer<Case, String> done) {
        cases(diagnostic::equals).findFirst().ifPresent(subject -> {
            String text = subject.lowered().source().text().text();
            Supplier<Toolchain> tools = services.programs().toolchain();
            StringProperty best = new SimpleStringProperty(text);
            Consumer<String> improved = smaller -> services.background().post(() -> best.set(smaller));
            CompletableFuture<String> work = services.tasks()
                    .start(
                            "reducing",
                            () -> subject.failure()
                                    .reduce(text, tools.get(), improved)
                                    .orElseThrow(() -> new IOException("it did not fail in the same way again")));
            best.subscribe(now -> services.tasks()
                    .describe(
                            work,
                            "reducing, " + Words.count(now.lines().count(), "line") + " left; cancel to keep those"));
            services.feedback().onFailure("Cannot reduce", work.whenComplete((small, failure) -> {
                if (small != null) done.accept(subject, small);
                else if (work.isCancelled() && !best.get().equals(text)) done.accept(subject, best.get());
            }));
        });
    }
}
