package dev.lowerscope.ui.navigation;

import dev.lowerscope.inspect.Clutter;
import dev.lowerscope.inspect.Filter;
import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.Menus;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PanesModel;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.control.MenuButton;
import org.kordamp.ikonli.feather.Feather;

/** The list of functions in the side bar, and the filters that leave parts of the code out. */
public final class FunctionsFeature {
    private static final PseudoClass ACTIVE = PseudoClass.getPseudoClass("selected");

    private FunctionsFeature() {}

    public static void install(WorkspaceView window) {
        window.addToSideBar(
                "Functions",
                "Shortcut+8",
                document -> document.hasSource() ? new FunctionList(document) : new UnitList(document.lowering()));
        Commands modes = window.commands(Section.MODES);
        var narrowed = ofFilter(filter -> filter.function() != null);
        window.commands(Section.CONTEXT)
                .add(modes.toggle("Only This Function", "Shortcut+Shift+F", narrowed, Document::narrow));

        Commands hiding = new Commands(window.workspace().current());
        for (Clutter clutter : Clutter.values())
            hiding.toggle(
                    clutter.label(), "", ofFilter(filter -> filter.hidden().contains(clutter)), (document, on) -> {
                        ObjectProperty<Filter> filter = document.panes().filter();
                        filter.set(filter.get().hiding(clutter, on));
                    });
        MenuButton hide = Menus.button("hide", Feather.EYE_OFF, modes.add(Commands.menu("Hide", List.of(hiding))));
        window.workspace().ofCurrent(document -> document.panes().filter()).subscribe(filter -> {
            int hidden = filter == null ? 0 : filter.hidden().size();
            hide.setDisable(filter == null);
            hide.setText(hidden == 0 ? "Hide" : "Hide " + hidden);
            hide.pseudoClassStateChanged(ACTIVE, hidden > 0);
        });
        window.toolBar().addMode(hide);
    }

    private static Function<PanesModel, ObservableValue<Boolean>> ofFilter(Predicate<Filter> test) {
        return panes -> panes.filter().map(test::test);
    }
}
