package dev.lowerscope.ui.workspace;

import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.target.ExternalTools;
import dev.lowerscope.target.Program;
import dev.lowerscope.target.Target;
import dev.lowerscope.toolchain.CompilerCommand;
import dev.lowerscope.toolchain.Finding;
import dev.lowerscope.toolchain.PassLog;
import dev.lowerscope.toolchain.TheirCompiler;
import dev.lowerscope.toolchain.Toolchain;
import dev.lowerscope.toolchain.Validation;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Content;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.Lowered;
import dev.lowerscope.ui.document.PaneContent;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** What the user's own compiler and validators make of one document. */
public final class ToolRunner {
    private final Document document;
    private final Workspace workspace;
    private final StringProperty ownCommand = new SimpleStringProperty("");
    private CompletableFuture<?> running = CompletableFuture.completedFuture(null);

    /** What was last put to their compiler: the source and the command. */
    private List<Object> asked = List.of();

    ToolRunner(Document document, Workspace workspace) {
        this.document = document;
        this.workspace = workspace;
        document.viewpoint().spread().subscribe((was, now) -> {
            if (now != null
                    && document.viewpoint().showsTheirs()
                    && !question(now).equals(asked)) compare();
        });
    }

    /** The user's call of their compiler; "" while it follows our own options. */
    public StringProperty ownCommand() {
        return ownCommand;
    }

    /** The call that does what After shows. */
    public String suggestedCommand(Comparison spread) {
        Lowered ours = spread.lowered();
        return CompilerCommand.like(
                        ours.setupUpTo(spread.after().stage()),
                        ours.outcome(),
                        workspace.tools().found().get())
                .toString();
    }

    private String command(Comparison spread) {
        return ownCommand.get().isBlank() ? suggestedCommand(spread) : ownCommand.get();
    }

    private List<Object> question(Comparison spread) {
        return List.of(spread.lowered().source(), command(spread));
    }

    /** Shows their output as Before, in a diff with ours. It follows the source and the options while it is on view. */
    public void compare() {
        document.viewpoint().whenSettled(spread -> {
            asked = question(spread);
            Lowered ours = spread.lowered();
            Target target = ours.outcome().target();
            ExternalTools external = target == null ? ExternalTools.NONE : target.tools();
            Listing result = ours.outcome().listing();
            withCompiler(spread, compiler -> {
                TheirCompiler.Answer<Listing> answer =
                        compiler.compile(external, result == null ? Notation.IR : result.notation());
                Listing listing = answer.product();
                PaneContent theirs = listing == null ? null : PaneContent.ofAnother(compiler.label(), ours, listing);
                return new Reply(answer.findings(), () -> document.viewpoint().showTheirs(theirs));
            });
        });
    }

    /** Opens the stages of their compiler in a tab of their own. */
    public void trace() {
        document.viewpoint()
                .whenSettled(spread -> withCompiler(spread, compiler -> {
                    TheirCompiler.Answer<PassLog> answer = compiler.trace();
                    String name = spread.lowered().source().text().name() + " in " + compiler.label();
                    return new Reply(
                            answer.findings(),
                            () -> Optional.ofNullable(answer.product())
                                    .ifPresent(log -> workspace.add(name, null, Content.of(log))));
                }));
    }

    public void validate() {
        document.viewpoint().whenSettled(spread -> {
            Lowered ours = spread.lowered();
            Program judge = Validation.judgeOf(ours.outcome());
            ask(judge.name(), ours, tools -> {
                List<Finding> findings = Validation.run(tools, ours.outcome(), ours.options());
                return new Reply(findings, () -> {
                    if (findings.isEmpty()) workspace.feedback().say(tools.label(judge) + " accepts the result");
                });
            });
        });
    }

    /** {@code show} runs on the window's thread. */
    private record Reply(List<Finding> findings, Runnable show) {}

    private interface Question<T> {
        Reply putTo(T whom) throws IOException;
    }

    private void withCompiler(Comparison spread, Question<TheirCompiler> question) {
        String command = command(spread);
        ask(
                command.strip().replaceFirst("\\s.*", ""),
                spread.lowered(),
                tools -> question.putTo(new TheirCompiler(
                        tools, CompilerCommand.parse(command), spread.lowered().source())));
    }

    private void ask(String program, Lowered about, Question<Toolchain> question) {
        cancel();
        Supplier<Toolchain> tools = workspace.tools().toolchain();
        CompletableFuture<Reply> reply = workspace.errands().start("running " + program, () -> {
            try {
                return question.putTo(tools.get());
            } catch (IOException failure) {
                return new Reply(
                        List.of(Finding.of(failure)), () -> document.viewpoint().showTheirs(null));
            }
        });
        running = reply;
        workspace.feedback().onFailure("Cannot run " + program, reply.thenAccept(said -> {
            said.show().run();
            document.lowering().annotate(about.source(), said.findings());
            if (said.findings().stream()
                    .anyMatch(finding -> finding.diagnostic().isError()))
                workspace.feedback().announceFindings();
        }));
    }

    void cancel() {
        running.cancel(true);
    }
}
