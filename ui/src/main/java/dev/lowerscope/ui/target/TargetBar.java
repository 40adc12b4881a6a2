package dev.lowerscope.ui.target;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.target.Option;
import dev.lowerscope.target.Target;
import dev.lowerscope.ui.command.Command;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.lowering.Lowering;
import dev.lowerscope.ui.widget.MultiChoice;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.Workspace;
import dev.lowerscope.ui.workspace.WorkspaceView;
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
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The targets, and the options of the one in use. */
public final class TargetBar extends HBox {

    private final Workspace workspace;
    private final Map<String, ToggleButton> buttons = new LinkedHashMap<>();
    private final Map<String, Consumer<String>> displays = new HashMap<>();
    private final HBox options = Widgets.styled(new HBox(), "options");

    private final ToggleButton binary = Widgets.unshrunk(
            Widgets.toggle("binary", "Container", "Go on to the binary that a driver loads, and show what it holds"));
    private List<Option> shownOptions = List.of();
    private boolean updating;

    public static void install(WorkspaceView window) {
        window.toolBar().addLeft(new TargetBar(window));
    }

    private TargetBar(WorkspaceView window) {
        workspace = window.workspace();
        getStyleClass().add("options");
        for (Target target : window.services().targets().all()) {
            String title = "Lower to " + target.label();
            String keys = "Shortcut+Shift+" + (buttons.size() + 1);
            Command choose = window.commands(Section.TARGETS).forSource(title, keys, document -> {
                if (document.lowering().canReach(target)) document.chooseTarget(target.id());
                else window.services().say("clang cannot compile this language for " + target.label());
            });
            ToggleButton button =
                    Widgets.withId("target-" + target.id(), Widgets.unshrunk(new ToggleButton(target.label())));
            Widgets.tooltip(button, title);
            button.setOnAction(event -> {
                choose.action().run();
                update();
            });
            buttons.put(target.id(), button);
        }
        SegmentedButton targets =
                Widgets.unshrunk(new SegmentedButton(buttons.values().toArray(ToggleButton[]::new)));
        targets.disableProperty().bind(workspace.lacksSource());
        Consumer<Document> switchBinary = document ->
                document.lowering().chooseBinary(!document.lowering().setup().binary());
        window.commands(Section.TARGETS)
                .forSource("Show or Hide the Container", "", switchBinary)
                .enabledIf(binary.visibleProperty());
        binary.setGraphic(new FontIcon(Feather.PACKAGE));
        binary.setOnAction(event -> workspace.withCurrent(switchBinary));
        getChildren().addAll(targets, options, binary);
        workspace.ofCurrent(document -> document.lowering().result()).subscribe(result -> update());
    }

    private void update() {
        Optional<Lowering> lowering =
                Optional.ofNullable(workspace.current().get()).map(Document::lowering);
        Optional<Target> target = lowering.flatMap(Lowering::target);
        buttons.forEach(
                (id, button) -> button.setSelected(target.map(Target::id).equals(Optional.of(id))));
        for (Target each : workspace.services().targets().all())
            requireNonNull(buttons.get(each.id()))
                    .setDisable(
                            lowering.filter(current -> !current.canReach(each)).isPresent());
        List<Option> wanted = lowering.map(Lowering::choiceOptions).orElse(List.of());
        Widgets.showIf(binary, lowering.filter(Lowering::offersBinary).isPresent());
        binary.setSelected(lowering.filter(current -> current.setup().binary()).isPresent());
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
                    Widgets.withId(option.key(), Widgets.unshrunk(option.several() ? several(option) : one(option)));
            Label label = Widgets.label(option.label(), "muted");
            label.setLabelFor(control);
            options.getChildren().addAll(label, control);
        }
    }

    private Control one(Option option) {
        ComboBox<String> box = new ComboBox<>(FXCollections.observableArrayList(option.choices()));
        box.setVisibleRowCount(Math.min(20, option.choices().size()));
        Widgets.tooltip(box, option.label() + ": the file's own, unless you choose another");
        box.valueProperty().subscribe((was, now) -> {
            if (!updating && now != null) choose(option, now);
        });
        displays.put(option.key(), box::setValue);
        return box;
    }

    private Control several(Option option) {
        MultiChoice choice = new MultiChoice("", option.choices(), chosen -> choose(option, String.join(",", chosen)));
        choice.addEventFilter(
                javafx.event.ActionEvent.ACTION,
                event -> workspace.withCurrent(
                        document -> choice.offer(document.lowering().offered(option))));
        displays.put(option.key(), value -> choice.show(Option.split(value)));
        return choice;
    }

    private void choose(Option option, String value) {
        workspace.withCurrent(document -> document.lowering().chooseOption(option.key(), value));
    }
}
