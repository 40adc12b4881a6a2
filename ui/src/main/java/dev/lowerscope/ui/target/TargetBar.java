package dev.lowerscope.ui.target;

import dev.lowerscope.target.Option;
import dev.lowerscope.target.Target;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.Lowering;
import dev.lowerscope.ui.widget.Icons;
import dev.lowerscope.ui.widget.MultiChoice;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.Workspace;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.collections.FXCollections;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import org.controlsfx.control.SegmentedButton;

/** The targets, and the options of the one in use. */
public final class TargetBar extends HBox {

    private final Workspace workspace;
    private final Map<String, ToggleButton> buttons = new LinkedHashMap<>();
    private final Map<String, Consumer<String>> displays = new HashMap<>();
    private final HBox options = Widgets.styled(new HBox(), "options");

    private List<Option> shownOptions = List.of();
    private boolean updating;

    public TargetBar(Workspace workspace) {
        this.workspace = workspace;
        getStyleClass().add("options");
        for (Target target : workspace.toolset().targets()) {
            ToggleButton button =
                    Widgets.named("target-" + target.id(), Widgets.rigid(new ToggleButton(target.label())));
            Icons.explain(button, "Lower to " + target.label());
            button.setOnAction(event -> {
                workspace.withCurrent(document -> workspace.chooseTarget(document, target.id()));
                button.setSelected(true);
            });
            buttons.put(target.id(), button);
        }
        SegmentedButton targets =
                Widgets.rigid(new SegmentedButton(buttons.values().toArray(ToggleButton[]::new)));
        targets.disableProperty().bind(workspace.hasSource().map(has -> !has));
        getChildren().addAll(targets, options);
        workspace.ofCurrent(document -> document.lowering().result()).subscribe(result -> update());
    }

    private void update() {
        Optional<Lowering> lowering =
                Optional.ofNullable(workspace.current().get()).map(Document::lowering);
        Optional<Target> target = lowering.flatMap(Lowering::target);
        buttons.forEach(
                (id, button) -> button.setSelected(target.map(Target::id).equals(Optional.of(id))));
        List<Option> wanted = target.map(Target::options).orElse(List.of());
        if (!wanted.equals(shownOptions)) build(wanted);
        updating = true;
        lowering.ifPresent(current -> displays.forEach((key, display) -> display.accept(current.option(key))));
        updating = false;
    }

    private void build(List<Option> wanted) {
        shownOptions = wanted;
        displays.clear();
        options.getChildren().clear();
        for (Option option : wanted) {
            Control control =
                    Widgets.named(option.key(), Widgets.rigid(option.several() ? several(option) : one(option)));
            Label label = Widgets.label(option.label(), "muted");
            label.setLabelFor(control);
            options.getChildren().addAll(label, control);
        }
    }

    private Control one(Option option) {
        ComboBox<String> box = new ComboBox<>(FXCollections.observableArrayList(option.choices()));
        box.setVisibleRowCount(Math.min(20, option.choices().size()));
        Icons.explain(box, option.label() + ": the file's own, unless you choose another");
        box.valueProperty().subscribe((was, now) -> {
            if (!updating && now != null) choose(option, now);
        });
        displays.put(option.key(), box::setValue);
        return box;
    }

    private Control several(Option option) {
        MultiChoice choice = new MultiChoice("", option.choices(), chosen -> choose(option, String.join(",", chosen)));
        displays.put(option.key(), value -> choice.show(Option.split(value)));
        return choice;
    }

    private void choose(Option option, String value) {
        workspace.withCurrent(document -> document.lowering().chooseOption(option.key(), value));
    }
}
