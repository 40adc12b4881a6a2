package dev.lowerscope.ui.export;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.inspect.Diff;
import dev.lowerscope.inspect.HtmlPage;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.source.OutputFile;
import dev.lowerscope.source.Stems;
import dev.lowerscope.source.Utf8;
import dev.lowerscope.source.Words;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.target.Emitter;
import dev.lowerscope.target.Target;
import dev.lowerscope.toolchain.Toolchain;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneChoice;
import dev.lowerscope.ui.document.PaneContent;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.workspace.ProtectedFiles;
import dev.lowerscope.ui.workspace.Workspace;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.imageio.ImageIO;

/** Everything that leaves the program, other than the source. It is always whole: no filter or fold acts on it. */
public final class Exports {
    private final Workspace workspace;
    private final Services services;

    public Exports(Workspace workspace) {
        this.workspace = workspace;
        services = workspace.services();
    }

    public void stage(Document document, PaneId pane) {
        withStages(document, shown -> {
            PaneContent content = shown.pane(pane);
            String name = nameOf(document, content);
            write("Export the Stage", name, utf8(content.page().text()::text), caveat(content));
        });
    }

    /** Unlike a text, an incomplete binary could not be told from a sound one, so there is none. */
    public void binary(Document document) {
        document.lowering().chooseBinary(true);
        withStages(document, shown -> {
            Outcome outcome = shown.lowered().outcome();
            Emitter.Binary binary = outcome.binary();
            if (outcome.hasErrors()) refuse("There is no binary yet", document);
            else if (binary == null)
                services.dialogs().showError("There is no binary", "this result has only a text form");
            else write("Export the Binary", stem(document) + "." + binary.suffix(), binary.bytes()::get, "");
        });
    }

    public void diff(Document document) {
        withStages(document, shown -> {
            PaneContent before = shown.before();
            PaneContent after = shown.after();
            String beforeName = before.isEditable() ? document.name().get() : nameOf(document, before);
            String afterName = nameOf(document, after);
            Supplier<String> patch = () -> Diff.unified(before.page(), beforeName, after.page(), afterName);
            write("Export a Unified Diff", stem(document) + ".diff", utf8(patch), caveat(after));
        });
    }

    public void html(Document document) {
        withStages(document, shown -> {
            PaneContent before = shown.before();
            PaneContent after = shown.after();
            // The page has no target bar, so the title of the whole pipeline's result names the target.
            boolean whole = document.panes().choice(PaneId.AFTER) == PaneChoice.Fixed.RESULT
                    && before.owner().equals(after.owner())
                    && after.owner().ranPipeline();
            String title = whole ? after.owner().label() : after.title();
            OpTable table = after.owner().table();
            Supplier<String> page = () -> HtmlPage.of(before.page(), before.title(), after.page(), title, table);
            write("Export a Web Page", stem(document) + ".html", utf8(page), caveat(after));
        });
    }

    public void copyStage(Document document) {
        withStages(
                document,
                shown -> copy(shown.after().page().text().text(), "the lowered code" + caveat(shown.after())));
    }

    public void copyCommandLine(Document document) {
        document.panes().whenSettled(shown -> copy(commandLine(document, Path::toString), "the command line"));
    }

    /** The one that gives what After shows. {@code spelling} names the document's file in it. */
    public String commandLine(Document document, Function<Path, String> spelling) {
        boolean ownClang = services.programs().chosen().containsKey(Toolchain.CLANG.name());
        return document.shown()
                .commandLine(
                        document.file().map(spelling).orElse(document.name().get()), ownClang);
    }

    public void copy(String text, String what) {
        services.dialogs().copy(text);
        services.say("Copied " + what);
    }

    public void text(String title, String name, Supplier<String> text) {
        write(title, name, utf8(text), "");
    }

    /** {@code pixels} are ARGB, row by row. */
    public void picture(Document document, int width, int height, int[] pixels) {
        write("Export the Graph", stem(document) + ".png", () -> png(width, height, pixels), "");
    }

    private static byte[] png(int width, int height, int[] pixels) throws IOException {
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        image.setRGB(0, 0, width, height, pixels, 0, width);
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(image, "png", png);
        return png.toByteArray();
    }

    private void withStages(Document document, Consumer<Comparison> action) {
        document.panes().whenSettled(shown -> {
            if (shown.stale()) refuse("Nothing has been lowered yet", document);
            else action.accept(shown);
        });
    }

    private void refuse(String headline, Document document) {
        services.dialogs()
                .showError(headline, "mend the errors in " + document.name().get() + " first");
    }

    private void write(String title, String suggestedName, Callable<byte[]> content, String caveat) {
        ProtectedFiles inputs = ProtectedFiles.of(workspace, document -> true);
        Path path = services.dialogs().chooseDestination(title, suggestedName).orElse(null);
        if (path == null) return;
        CompletableFuture<String> written = services.background().onFiles(() -> {
            inputs.protect(path);
            OutputFile.write(path, content.call());
            return "Exported " + path.getFileName() + caveat;
        });
        services.feedback().onFailure("Cannot export " + path.getFileName(), written.thenAccept(services::say));
    }

    private static Callable<byte[]> utf8(Supplier<String> text) {
        return () -> Utf8.encode(text.get());
    }

    private static String stem(Document document) {
        return Stems.of(document.name().get());
    }

    /** Never the source's own name. */
    private static String nameOf(Document document, PaneContent content) {
        Page page = content.page();
        Target target = content.owner().outcome().target();
        boolean last = content.owner().indexOf(content.stage())
                == content.owner().steps().size() - 1;
        String stage = target != null && last ? target.id() : content.stage();
        return stem(document) + (page.notation().equals(content.owner().source().notation()) ? "." + stage : "") + "."
                + page.notation().suffix();
    }

    private static String caveat(PaneContent content) {
        long errors = content.owner().problems().ownErrors();
        return errors == 0 || content.page().isSource() ? "" : ", which is incomplete: " + Words.count(errors, "error");
    }
}
