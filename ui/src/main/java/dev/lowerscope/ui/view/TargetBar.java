package dev.lowerscope.ui.view;

import dev.lowerscope.pass.Option;
import dev.lowerscope.pass.Target;
import dev.lowerscope.ui.model.Document;
import dev.lowerscope.ui.model.Workspace;
import dev.lowerscope.ui.style.Icons;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.collections.FXCollections;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import org.controlsfx.control.SegmentedButton;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The bar under the menu: the targets, the options of the one in use, and the ways out for the result. */
final class TargetBar extends HBox {
    private final Workspace workspace;
    private final Map<String, ToggleButton> buttons = new LinkedHashMap<>();
    private final Map<String, ComboBox<String>> choices = new HashMap<>();
    private final HBox options = Widgets.styled(new HBox(), "options");
    private List<Option> shownOptions = List.of();
    private boolean updating;

    TargetBar(Workspace workspace) {
        this.workspace = workspace;
        getStyleClass().add("target-bar");
        for (Target target : workspace.toolset().targets()) {
            ToggleButton button = new ToggleButton(target.label());
            button.setTooltip(Icons.tooltip("Lower to " + target.label()));
            button.setOnAction(event -> {
                withDocument(document -> document.chooseTarget(target.id()));
                button.setSelected(true);
            });
            buttons.put(target.id(), button);
        }
        SegmentedButton targets = new SegmentedButton(buttons.values().toArray(ToggleButton[]::new));
        Button copy = action("copy", "Copy", Feather.COPY, "Copy the lowered IR", workspace::copyListing);
        Button export =
                action("export", "Export…", Feather.DOWNLOAD, "Write the lowered IR to a file", workspace::export);
        Stream.of(targets, copy, export)
                .forEach(control ->
                        control.disableProperty().bind(workspace.current().isNull()));
        BooleanProperty dark = workspace.settings().dark();
        Button theme = Icons.button(Feather.MOON, "Switch between light and dark", () -> dark.set(!dark.get()));
        dark.subscribe(isDark -> theme.setGraphic(new FontIcon(isDark ? Feather.SUN : Feather.MOON)));
        getChildren()
                .addAll(
                        Icons.button(Feather.FOLDER, "Open files", workspace::chooseAndOpen),
                        Widgets.rigid("Target", "muted"),
                        targets,
                        options,
                        Widgets.spacer(),
                        copy,
                        export,
                        theme);
        Widgets.currentResult(workspace).subscribe(lowered -> update());
    }

    private Button action(String id, String text, Ikon icon, String purpose, Consumer<Document> action) {
        Button button = new Button(text, new FontIcon(icon));
        button.setId(id);
        button.setTooltip(Icons.tooltip(purpose));
        button.setOnAction(event -> withDocument(action));
        return button;
    }

    private void withDocument(Consumer<Document> action) {
        Optional.ofNullable(workspace.current().get()).ifPresent(action);
    }

    private void update() {
        Document document = workspace.current().get();
        Optional<Target> target = document == null ? Optional.empty() : document.target();
        buttons.forEach(
                (id, button) -> button.setSelected(target.map(Target::id).equals(Optional.of(id))));
        List<Option> wanted = target.map(Target::options).orElse(List.of());
        if (!wanted.equals(shownOptions)) build(wanted);
        if (document == null) return;
        updating = true;
        choices.forEach((key, box) -> box.setValue(document.option(key)));
        updating = false;
    }

    private void build(List<Option> wanted) {
        shownOptions = wanted;
        choices.clear();
        options.getChildren().clear();
        for (Option option : wanted) {
            ComboBox<String> box = new ComboBox<>(FXCollections.observableArrayList(option.choices()));
            box.setId(option.key());
            box.setVisibleRowCount(option.choices().size());
            box.setTooltip(Icons.tooltip(option.label() + ": the file's own, unless you choose another"));
            box.valueProperty().subscribe((was, now) -> {
                if (!updating && now != null) withDocument(document -> document.chooseOption(option.key(), now));
            });
            Label label = Widgets.rigid(option.label(), "muted");
            label.setLabelFor(box);
            choices.put(option.key(), box);
            options.getChildren().addAll(label, box);
        }
    }
}
