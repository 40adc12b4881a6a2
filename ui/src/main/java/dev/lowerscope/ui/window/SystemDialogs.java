package dev.lowerscope.ui.window;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.source.Severity;
import dev.lowerscope.syntax.Language;
import dev.lowerscope.target.Target;
import dev.lowerscope.toolchain.Binaries;
import dev.lowerscope.ui.service.Dialogs;
import dev.lowerscope.ui.widget.Widgets;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.stage.FileChooser;
import javafx.stage.FileChooser.ExtensionFilter;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** The real dialogs. */
public final class SystemDialogs implements Dialogs {
    private static final ExtensionFilter ANY = new ExtensionFilter("All files", "*");
    private static final ExtensionFilter IR = new ExtensionFilter(
            "IR, shaders, kernels and logs",
            Stream.of(
                            Stream.of(".ll", ".log"),
                            Stream.of(Language.values()).flatMap(language -> language.suffixes().stream()),
                            Binaries.suffixes(Target.all()),
                            Target.all().stream()
                                    .flatMap(target -> target.assembler().stream())
                                    .flatMap(each ->
                                            Stream.of("." + each.notation().suffix(), "." + each.binarySuffix())))
                    .flatMap(suffixes -> suffixes)
                    .map(suffix -> "*" + suffix)
                    .toList());

    private final Stage stage;
    private @Nullable File folder;

    public SystemDialogs(Stage stage) {
        this.stage = stage;
    }

    /** GTK fixes the size of a chooser's owner, for which a window manager un-maximizes it. */
    private @Nullable Window owner() {
        return stage.isMaximized() ? null : stage;
    }

    private FileChooser chooser(String title, ExtensionFilter filter) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        chooser.getExtensionFilters().addAll(filter, ANY);
        if (folder != null && folder.isDirectory()) chooser.setInitialDirectory(folder);
        return chooser;
    }

    private Path chosen(File file) {
        folder = file.getParentFile();
        return file.toPath();
    }

    @Override
    public List<Path> chooseSources() {
        return requireNonNullElse(chooser("Open", IR).showOpenMultipleDialog(owner()), List.<File>of()).stream()
                .map(this::chosen)
                .toList();
    }

    @Override
    public Optional<Path> chooseFolder() {
        javafx.stage.DirectoryChooser chooser = new javafx.stage.DirectoryChooser();
        chooser.setTitle("Open a Folder of Tests");
        return Optional.ofNullable(chooser.showDialog(owner())).map(File::toPath);
    }

    @Override
    public Optional<Path> chooseProgram(String name) {
        FileChooser chooser = chooser("Choose Your " + name, new ExtensionFilter(name, name + "*"));
        return Optional.ofNullable(chooser.showOpenDialog(owner())).map(File::toPath);
    }

    @Override
    public Optional<Path> chooseOpTable() {
        FileChooser chooser = chooser("Load an Op Table", new ExtensionFilter("Op tables", "*.ops"));
        return Optional.ofNullable(chooser.showOpenDialog(owner())).map(this::chosen);
    }

    @Override
    public Optional<Path> choosePipeline() {
        FileChooser chooser = chooser("Open Inputs", new ExtensionFilter("Pipelines", "*.yaml", "*.yml", "*.test"));
        return Optional.ofNullable(chooser.showOpenDialog(owner())).map(this::chosen);
    }

    @Override
    public Optional<Path> chooseDestination(String title, String suggestedName) {
        String pattern =
                "*" + (suggestedName.contains(".") ? suggestedName.substring(suggestedName.lastIndexOf('.')) : "");
        FileChooser chooser = chooser(title, new ExtensionFilter(pattern, pattern));
        chooser.setInitialFileName(suggestedName);
        return Optional.ofNullable(chooser.showSaveDialog(owner())).map(this::chosen);
    }

    @Override
    public Answer askToSave(String name) {
        String answer = sheet(
                        Severity.WARNING,
                        "Save your changes to " + name + "?",
                        "They will be lost if you don't.",
                        true,
                        "Save",
                        "Don't Save",
                        "Cancel")
                .awaitAnswer();
        return answer.equals("Save") ? Answer.SAVE : answer.equals("Cancel") ? Answer.CANCEL : Answer.DISCARD;
    }

    @Override
    public boolean confirmOverwrite(String name) {
        return confirmDespiteChange(
                name, "Saving replaces those changes with yours. Save As keeps both.", "Overwrite", "Cancel");
    }

    @Override
    public boolean confirmReload(String name) {
        String consequence = "You have edits of your own. Reloading replaces them, and Undo brings them back.";
        return confirmDespiteChange(name, consequence, "Reload", "Keep Mine");
    }

    private boolean confirmDespiteChange(String name, String consequence, String yes, String no) {
        return sheet(Severity.WARNING, name + " has changed on disk", consequence, false, yes, no)
                .awaitAnswer()
                .equals(yes);
    }

    @Override
    public void showError(String headline, String detail) {
        String end = detail.contains("\n") ? "" : ".";
        String sentence = detail.isEmpty() ? "" : Character.toUpperCase(detail.charAt(0)) + detail.substring(1) + end;
        sheet(Severity.ERROR, headline, sentence, true, "OK");
    }

    @Override
    public void showText(String headline, String text) {
        javafx.scene.control.TextArea area = Widgets.styled(new javafx.scene.control.TextArea(text), "long-text");
        area.setEditable(false);
        if (new SheetView(stage.getScene(), Widgets.icon(Severity.ERROR), headline, area, true, "Copy", "Close")
                .awaitAnswer()
                .equals("Copy")) copy(text);
    }

    @Override
    public void copy(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    }

    private SheetView sheet(Severity severity, String headline, String text, boolean harmless, String... answers) {
        return new SheetView(stage.getScene(), Widgets.icon(severity), headline, text, harmless, answers);
    }
}
