package dev.lowerscope.ui.workspace;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.inspect.Diff;
import dev.lowerscope.inspect.HtmlPage;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.source.OutputFile;
import dev.lowerscope.source.Utf8;
import dev.lowerscope.source.Words;
import dev.lowerscope.target.Emitter;
import dev.lowerscope.target.Target;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneContent;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.document.PanesModel;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.service.Dialogs;
import dev.lowerscope.ui.service.Feedback;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.imageio.ImageIO;

/** Everything that leaves the program, other than the source. It is always whole: no filter or fold acts on it. */
public final class Exports {
    private final Background background;
    private final Dialogs dialogs;
    private final Feedback feedback;
    private final Supplier<ProtectedFiles> openFiles;

    Exports(Background background, Dialogs dialogs, Feedback feedback, Supplier<ProtectedFiles> openFiles) {
        this.openFiles = openFiles;
        this.background = background;
        this.dialogs = dialogs;
        this.feedback = feedback;
    }

    public void stage(Document document, PaneId side) {
        withStages(document, spread -> {
            PaneContent half = spread.half(side);
            write("Export the Stage", nameOf(document, half), utf8(half.page().text()::text), caveat(half));
        });
    }

    /** Unlike a text, an incomplete binary could not be told from a sound one, so there is none. */
    public void binary(Document document) {
        withStages(document, spread -> {
            Outcome outcome = spread.lowered().outcome();
            Emitter.Binary binary = outcome.binary();
            if (outcome.hasErrors()) refuse("There is no binary yet", document);
            else if (binary == null) dialogs.showError("There is no binary", "this result has only a text form");
            else write("Export the Binary", stem(document) + "." + binary.suffix(), binary.bytes()::get, "");
        });
    }

    public void diff(Document document) {
        withStages(document, spread -> {
            PaneContent before = spread.before();
            PaneContent after = spread.after();
            String beforeName = before.page().isSource() ? document.name().get() : nameOf(document, before);
            String afterName = nameOf(document, after);
            write(
                    "Export a Unified Diff",
                    stem(document) + ".diff",
                    utf8(() -> Diff.unified(before.page(), beforeName, after.page(), afterName)),
                    caveat(after));
        });
    }

    public void html(Document document) {
        withStages(document, spread -> {
            PaneContent before = spread.before();
            PaneContent after = spread.after();
            String afterTitle =
                    after.title().equals(PanesModel.RESULT) ? after.owner().label() : after.title();
            write(
                    "Export a Web Page",
                    stem(document) + ".html",
                    utf8(() -> HtmlPage.of(
                            before.page(),
                            before.title(),
                            after.page(),
                            afterTitle,
                            after.owner().table())),
                    caveat(after));
        });
    }

    public void copyStage(Document document) {
        withStages(
                document,
                spread -> copy(spread.after().page().text().text(), "the lowered code" + caveat(spread.after())));
    }

    public void copyCommandLine(Document document) {
        document.viewpoint()
                .whenSettled(spread -> copy(
                        document.viewpoint()
                                .commandLine(Objects.toString(
                                        document.path(), document.name().get())),
                        "the command line"));
    }

    public void copy(String text, String what) {
        dialogs.copy(text);
        feedback.say("Copied " + what);
    }

    public void text(String title, String name, Supplier<String> text) {
        write(title, name, utf8(text), "");
    }

    /** {@code pixels} are ARGB, row by row. */
    public void picture(Document document, int width, int height, int[] pixels) {
        write(
                "Export the Graph",
                stem(document) + ".png",
                () -> {
                    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
                    image.setRGB(0, 0, width, height, pixels, 0, width);
                    ByteArrayOutputStream png = new ByteArrayOutputStream();
                    ImageIO.write(image, "png", png);
                    return png.toByteArray();
                },
                "");
    }

    private void withStages(Document document, Consumer<Comparison> action) {
        document.viewpoint().whenSettled(spread -> {
            if (spread.stale()) refuse("Nothing has been lowered yet", document);
            else action.accept(spread);
        });
    }

    private void refuse(String headline, Document document) {
        dialogs.showError(headline, "mend the errors in " + document.name().get() + " first");
    }

    private void write(String title, String suggestedName, Callable<byte[]> content, String caveat) {
        ProtectedFiles inputs = openFiles.get();
        dialogs.chooseDestination(title, suggestedName)
                .ifPresent(path -> feedback.onFailure(
                        "Cannot export " + path.getFileName(),
                        background
                                .onFiles(() -> {
                                    inputs.protect(path);
                                    OutputFile.write(path, content.call());
                                    return "Exported " + path.getFileName() + caveat;
                                })
                                .thenAccept(feedback::say)));
    }

    private static Callable<byte[]> utf8(Supplier<String> text) {
        return () -> Utf8.encode(text.get());
    }

    private static String stem(Document document) {
        return document.name().get().replaceFirst("\\.ll$", "");
    }

    /** Never the source's own name. */
    private static String nameOf(Document document, PaneContent half) {
        Page page = half.page();
        Target target = half.owner().outcome().target();
        String stage = target != null
                        && half.owner().indexOf(half.stage())
                                == half.owner().steps().size() - 1
                ? target.id()
                : half.stage();
        return stem(document) + (page.isIr() ? "." + stage : "") + "."
                + page.notation().suffix();
    }

    private static String caveat(PaneContent half) {
        long errors = half.owner().problems().ownErrors();
        return errors == 0 || half.page().isSource() ? "" : ", which is incomplete: " + Words.count(errors, "error");
    }
}
