package dev.lowerscope.ui.window;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.target.Target;
import dev.lowerscope.toolchain.FrontEnd;
import dev.lowerscope.ui.service.Dialogs;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.control.Alert;
import javafx.scene.control.Alert.AlertType;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.Region;
import javafx.stage.FileChooser;
import javafx.stage.FileChooser.ExtensionFilter;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** The real dialogs. */
public final class SystemDialogs implements Dialogs {
    private static final ExtensionFilter ANY = new ExtensionFilter("All files", "*");
    private static final ExtensionFilter IR = new ExtensionFilter(
            "IR, shaders, kernels and logs",
            Stream.concat(Stream.of(".ll", ".log"), FrontEnd.suffixes(Target.all()))
                    .map(suffix -> "*" + suffix)
                    .toList());

    private static final double WIDTH_FOR_REPORTS = 760;

    private final Window owner;
    private @Nullable File folder;

    public SystemDialogs(Window owner) {
        this.owner = owner;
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
        return requireNonNullElse(chooser("Open", IR).showOpenMultipleDialog(owner), List.<File>of()).stream()
                .map(this::chosen)
                .toList();
    }

    @Override
    public Optional<Path> chooseProgram(String name) {
        FileChooser chooser = chooser("Choose Your " + name, new ExtensionFilter(name, name + "*"));
        return Optional.ofNullable(chooser.showOpenDialog(owner)).map(File::toPath);
    }

    @Override
    public Optional<Path> chooseOpTable() {
        FileChooser chooser = chooser("Load an Op Table", new ExtensionFilter("Op tables", "*.ops"));
        return Optional.ofNullable(chooser.showOpenDialog(owner)).map(this::chosen);
    }

    @Override
    public Optional<Path> choosePipeline() {
        FileChooser chooser = chooser("Open Inputs", new ExtensionFilter("Pipelines", "*.yaml", "*.yml", "*.test"));
        return Optional.ofNullable(chooser.showOpenDialog(owner)).map(this::chosen);
    }

    @Override
    public Optional<Path> chooseDestination(String title, String suggestedName) {
        String pattern =
                "*" + (suggestedName.contains(".") ? suggestedName.substring(suggestedName.lastIndexOf('.')) : "");
        FileChooser chooser = chooser(title, new ExtensionFilter(pattern, pattern));
        chooser.setInitialFileName(suggestedName);
        return Optional.ofNullable(chooser.showSaveDialog(owner)).map(this::chosen);
    }

    @Override
    public Answer askToSave(String name) {
        ButtonType save = new ButtonType("Save", ButtonBar.ButtonData.YES);
        ButtonType discard = new ButtonType("Don't Save", ButtonBar.ButtonData.NO);
        String loss = "They will be lost if you don't.";
        String question = "Save your changes to " + name + "?";
        Alert alert = alert(owner, AlertType.WARNING, question, loss, save, discard, ButtonType.CANCEL);
        ButtonType answer = alert.showAndWait().orElse(ButtonType.CANCEL);
        return answer == save ? Answer.SAVE : answer == discard ? Answer.DISCARD : Answer.CANCEL;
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

    /** Neither answer is the default, so a key that was meant for the editor gives none. */
    private boolean confirmDespiteChange(String name, String consequence, String yes, String no) {
        ButtonType confirm = new ButtonType(yes, ButtonBar.ButtonData.OTHER);
        ButtonType cancel = new ButtonType(no, ButtonBar.ButtonData.CANCEL_CLOSE);
        Alert alert = alert(owner, AlertType.WARNING, name + " has changed on disk", consequence, confirm, cancel);
        alert.setOnShown(event -> Platform.runLater(alert.getDialogPane()::requestFocus));
        return alert.showAndWait().equals(Optional.of(confirm));
    }

    @Override
    public void showError(String headline, String detail) {
        String end = detail.contains("\n") ? "" : ".";
        String sentence = detail.isEmpty() ? "" : Character.toUpperCase(detail.charAt(0)) + detail.substring(1) + end;
        alert(owner, AlertType.ERROR, headline, sentence).show();
    }

    @Override
    public void copy(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    }

    static Alert alert(Window owner, AlertType type, String headline, String text, ButtonType... buttons) {
        Alert alert = new Alert(type, text, buttons);
        alert.initOwner(owner);
        alert.setTitle("Lowerscope");
        alert.setHeaderText(headline);
        alert.getDialogPane().setMinHeight(Region.USE_PREF_SIZE);
        if (text.contains("\n\n")) alert.getDialogPane().setPrefWidth(WIDTH_FOR_REPORTS);
        // Some window managers shrink a dialog that cannot be resized to nothing.
        alert.setResizable(true);
        return alert;
    }
}
