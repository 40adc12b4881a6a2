package dev.lowerscope.ui.target;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.target.Option;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.lowering.Lowering;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.Workspace;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** A field for each option that takes text. They are needed only on the way to a binary, so the bar is there only then. */
public final class OptionBar extends HBox {
    private final Workspace workspace;
    private final Map<Option, TextField> fields = new LinkedHashMap<>();
    private boolean updating;

    public static void install(WorkspaceView window) {
        window.addUnderToolBar(new OptionBar(window.workspace()));
    }

    private OptionBar(Workspace workspace) {
        this.workspace = workspace;
        getStyleClass().addAll("target-bar", "option-bar");
        workspace.ofCurrent(document -> document.lowering().result()).subscribe(result -> update());
    }

    private void update() {
        Optional<Lowering> lowering =
                Optional.ofNullable(workspace.current().get()).map(Document::lowering);
        List<Option> wanted = lowering.map(Lowering::textOptions).orElse(List.of());
        if (!wanted.equals(List.copyOf(fields.keySet()))) build(wanted);
        Widgets.showIf(this, !wanted.isEmpty());
        updating = true;
        fields.forEach((option, field) -> {
            String value = lowering.orElseThrow().option(option.key());
            if (!value.equals(field.getText())) field.setText(value);
        });
        updating = false;
    }

    private void build(List<Option> options) {
        fields.clear();
        getChildren().clear();
        for (Option option : options) {
            Option.Flag flag = requireNonNull(option.flag());
            TextField field = Widgets.withId(option.key(), new TextField());
            field.setPromptText(flag.description());
            Widgets.tooltip(field, flag.description());
            field.textProperty().subscribe((was, now) -> {
                if (!updating)
                    workspace.withCurrent(document -> document.lowering().chooseOption(option.key(), now));
            });
            HBox.setHgrow(field, Priority.ALWAYS);
            getChildren().addAll(Widgets.caption(option.label(), field), field);
            fields.put(option, field);
        }
    }
}
