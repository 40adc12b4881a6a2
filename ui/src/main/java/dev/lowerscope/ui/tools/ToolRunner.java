package dev.lowerscope.ui.tools;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Request;
import dev.lowerscope.driver.Setup;
import dev.lowerscope.frontend.Compilation;
import dev.lowerscope.frontend.TheirFrontEnd;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.reduce.Experiment;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.target.Assembler;
import dev.lowerscope.target.Target;
import dev.lowerscope.target.Tool;
import dev.lowerscope.toolchain.CompilerCommand;
import dev.lowerscope.toolchain.Finding;
import dev.lowerscope.toolchain.PassLog;
import dev.lowerscope.toolchain.TheirCompiler;
import dev.lowerscope.toolchain.Toolchain;
import dev.lowerscope.toolchain.Validation;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Content;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneContent;
import dev.lowerscope.ui.document.Provenance;
import dev.lowerscope.ui.lowering.Lowered;
import dev.lowerscope.ui.reduce.Evidence;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.workspace.Workspace;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** Runs the user's own compiler and validators on one document, and shows what they say. */
public final class ToolRunner {
    private final Document document;
    private final Workspace workspace;
    private final Services services;
    private final StringProperty ownCommand = new SimpleStringProperty("");
    private CompletableFuture<?> running = CompletableFuture.completedFuture(null);

    /** What was last put to their compiler: the source and the command. */
    private List<Object> asked = List.of();

    /** The last reply, and the source that it is about. */
    private @Nullable Reply replied;

    private @Nullable Page judged;
    private @Nullable CompilerCommand compared;

    public static Workspace.Attachment<ToolRunner> attachTo(Workspace workspace) {
        return workspace.attach(document -> new ToolRunner(document, workspace));
    }

    private ToolRunner(Document document, Workspace workspace) {
        this.document = document;
        this.workspace = workspace;
        services = workspace.services();
        document.onClose(this::cancel);
        document.panes().comparison().subscribe((was, now) -> {
            if (document.panes().showsReference() && !question(now).equals(asked)) compare();
        });
    }

    /** The user's call of their compiler; "" while it follows our own options. */
    StringProperty ownCommand() {
        return ownCommand;
    }

    /** The call that does what After shows: from the shader itself if the user has a program for that, and else from the IR. */
    String suggestedCommand(Comparison comparison) {

        Lowered ours = comparison.lowered();
        Target target = ours.outcome().target();
        Setup setup = comparison.setupOfAfter();
        return ours.subject()
                .upstream()
                .compiled()
                .flatMap(made -> target == null || setup.passes() != null
                        ? Optional.empty()
                        : TheirFrontEnd.like(made, target, ours.options()))
                .filter(command -> services.programs().found().get().has(command.program()))
                .orElseGet(() -> CompilerCommand.like(setup, ours.outcome()))
                .toString();
    }

    private String command(Comparison comparison) {
        return ownCommand.get().isBlank() ? suggestedCommand(comparison) : ownCommand.get();
    }

    private List<Object> question(Comparison comparison) {
        return List.of(comparison.source(), command(comparison));
    }

    /** Shows their output as Before, in a diff with ours. It follows the source and the options while it is on view. */
    public void compare() {
        document.panes().whenSettled(comparison -> {
            asked = question(comparison);
            Lowered ours = comparison.lowered();
            List<Target> targets = services.targets().all();
            withCompiler(comparison, compiler -> {
                TheirCompiler.Answer<Outcome> answer = compiler.command().takesSource()
                        ? compileShader(compiler, ours)
                        : compiler.compile(targets, notationOf(ours));
                Outcome output = answer.product();
                PaneContent theirs = output == null ? null : PaneContent.ofReference(compiler.label(), ours, output);
                return new Reply(answer.findings(), experimentOf(compiler), this::compareLikewise, () -> {
                    compared = compiler.command();
                    document.panes().showReference(theirs);
                });
            });
        });
    }

    private static Notation notationOf(Lowered ours) {
        Optional<Notation> assembly = Optional.ofNullable(ours.outcome().target())
                .flatMap(Target::assembler)
                .map(Assembler::notation);
        return ours.outcome().listing() == null
                ? assembly.orElse(Notation.IR)
                : ours.outcome().listing().notation();
    }

    private static TheirCompiler.Answer<Outcome> compileShader(TheirCompiler compiler, Lowered ours)
            throws IOException {
        Compilation made = ours.subject()
                .upstream()
                .compiled()
                .orElseThrow(() -> new IOException(compiler.label() + " takes HLSL, and this document is none"));
        return new TheirFrontEnd(compiler.tools(), compiler.command(), made)
                .compile(ours.source().text(), notationOf(ours));
    }

    /** Opens the stages of their compiler in a tab of their own. */
    void trace() {
        document.panes()
                .whenSettled(comparison -> withCompiler(comparison, compiler -> {
                    TheirCompiler.Answer<PassLog> answer = compiler.trace();
                    PassLog log = answer.product();
                    String name = comparison.source().text().name() + " in " + compiler.label();
                    return new Reply(answer.findings(), experimentOf(compiler), this::compareLikewise, () -> {
                        if (log != null) workspace.add(name, new Provenance.Unsaved(), new Content.Log(log));
                    });
                }));
    }

    void validate() {
        document.panes().whenSettled(comparison -> {
            Lowered ours = comparison.lowered();
            Tool judge = Validation.judgeOf(ours.outcome());
            Request request =
                    ours.subject().request(ours.setup(), services.targets().all());
            ask(judge.name(), ours.source(), tools -> {
                List<Finding> findings = Validation.run(tools, ours.outcome(), ours.options());
                return new Reply(
                        findings,
                        Experiment.validating(request, Evidence.commandOf(ours), judge),
                        ToolRunner::validate,
                        () -> {
                            if (findings.isEmpty()) services.say(tools.label(judge) + " accepts the result");
                        });
            });
        });
    }

    /** What was last found in the text on view, if that can be looked for in another. */
    public Optional<Evidence> evidence(Workspace.Attachment<ToolRunner> runners) {
        Reply reply = replied;
        if (reply == null
                || reply.experiment() == null
                || !document.shown().source().equals(judged)) return Optional.empty();

        return Optional.of(new Evidence(
                reply.experiment(),
                reply.findings().stream().map(Finding::diagnostic).toList(),
                runners.then(reply.repeat())));
    }

    /** Has another document's runner put the same command to their compiler. */
    public void compareLikewise(ToolRunner other) {
        other.ownCommand.set(command(document.shown()));
        other.compare();
    }

    /** The call whose output is on view, if that takes IR. */
    public Optional<CompilerCommand> commandOnView() {
        return Optional.ofNullable(compared).filter(call -> document.panes().showsReference() && !call.takesSource());
    }

    /** {@code show} runs on the window's thread. */
    private record Reply(
            List<Finding> findings, @Nullable Experiment experiment, Consumer<ToolRunner> repeat, Runnable show) {}

    private static @Nullable Experiment experimentOf(TheirCompiler compiler) {
        return compiler.command().takesSource() ? null : Experiment.compiling(compiler.command());
    }

    private interface Question<T> {
        Reply putTo(T whom) throws IOException;
    }

    private void withCompiler(Comparison comparison, Question<TheirCompiler> question) {
        String command = command(comparison);
        String program = command.strip().replaceFirst("\\s.*", "");
        Page source = comparison.source();
        ask(program, source, tools -> question.putTo(new TheirCompiler(tools, CompilerCommand.parse(command), source)));
    }

    private void ask(String program, Page source, Question<Toolchain> question) {
        cancel();
        Supplier<Toolchain> tools = services.programs().toolchain();
        CompletableFuture<Reply> reply = services.tasks().start("running " + program, () -> {
            try {
                return question.putTo(tools.get());
            } catch (IOException failure) {
                return new Reply(
                        List.of(Finding.of(failure)),
                        null,
                        other -> {},
                        () -> document.panes().showReference(null));
            }
        });
        running = reply;
        services.feedback().onFailure("Cannot run " + program, reply.thenAccept(said -> {
            replied = said;
            judged = source;
            said.show().run();
            document.lowering().annotate(source, said.findings());
            if (said.findings().stream()
                    .anyMatch(finding -> finding.diagnostic().isError()))
                services.feedback().announceFindings();
        }));
    }

    private void cancel() {
        running.cancel(true);
    }
}
