package dev.lowerscope.ui.target;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.frontend.Compilation;
import dev.lowerscope.frontend.CompileOptions;
import dev.lowerscope.frontend.CompileOptions.Field;
import dev.lowerscope.frontend.HlslEntry;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.syntax.Language;
import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.lowering.Upstream;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.Workspace;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** How clang is to compile the document in front. It is there only for HLSL and OpenCL C. */
public final class CompileBar extends HBox {
    private final Workspace workspace;
    private final MenuButton entry = Widgets.menu("entry", "", this::entries);
    private final MenuButton stage = Widgets.menu("source-stage", "", this::stages);
    private final MenuButton level = Widgets.menu("level", "", this::levels);
    private final HBox shader =
            Widgets.row(Widgets.caption("Entry", entry), entry, Widgets.caption("Stage", stage), stage);
    private final Map<Field, TextField> fields = new EnumMap<>(Field.class);
    private boolean updating;

    public static void install(WorkspaceView window) {
        CompileBar bar = new CompileBar(window.workspace());
        window.addUnderToolBar(bar);
        Commands commands = window.commands(Section.COMPILING);
        commands.forSource("Choose the Entry Point…", "Shortcut+Shift+M", document -> open(bar.entry))
                .enabledIf(bar.visibleProperty().and(bar.shader.visibleProperty()));
        commands.forSource("Choose the Optimization Level…", "", document -> open(bar.level))
                .enabledIf(bar.visibleProperty());
        commands.forSource(
                        "Defines, Include Folders and Flags",
                        "",
                        document ->
                                requireNonNull(bar.fields.get(Field.DEFINES)).requestFocus())
                .enabledIf(bar.visibleProperty());
    }

    private static void open(MenuButton menu) {
        menu.requestFocus();
        menu.show();
    }

    private CompileBar(Workspace workspace) {
        this.workspace = workspace;
        getStyleClass().addAll("target-bar", "option-bar", "compile-bar");
        Widgets.tooltip(entry, "The function that is compiled as the shader");
        Widgets.tooltip(stage, "The entry point's own, unless you choose another");
        Widgets.tooltip(level, "How clang optimizes");
        getChildren().addAll(shader, level);
        addField(Field.DEFINES, "Defines", "NAME  NAME=VALUE", "Macros, with spaces between them");
        addField(
                Field.INCLUDES,
                "Include",
                "folders",
                "Where included files are looked for besides the file's own folder. A name with spaces goes in quotes");
        addField(
                Field.FLAGS,
                "Flags",
                "for clang",
                "Further flags, such as -g or -fno-unroll-loops. No shell is involved");
        Stream.of(
                        workspace.comparison(),
                        workspace.ofCurrent(document -> document.lowering().compileOptions()))
                .forEach(cause -> cause.subscribe(now -> update()));
    }

    private void addField(Field key, String name, String prompt, String purpose) {
        TextField field = Widgets.withId(Spelling.keyword(key), new TextField());
        field.setPromptText(prompt);
        field.setPrefColumnCount(6);
        Widgets.tooltip(field, purpose);
        field.textProperty().subscribe((was, now) -> {
            if (!updating) choose(options -> options.with(key, now));
        });
        HBox.setHgrow(field, Priority.ALWAYS);
        getChildren().addAll(Widgets.caption(name, field), field);
        fields.put(key, field);
    }

    private void choose(UnaryOperator<CompileOptions> change) {
        workspace.withCurrent(document -> document.lowering()
                .compileWith(change.apply(document.lowering().compileOptions().get())));
    }

    private Optional<Upstream.Compiled> compiled() {
        Comparison shown = workspace.comparison().getValue();
        return shown != null && shown.lowered().subject().upstream() instanceof Upstream.Compiled compiled
                ? Optional.of(compiled)
                : Optional.empty();
    }

    private void update() {
        Upstream.Compiled compiled = compiled().orElse(null);
        Widgets.showIf(this, compiled != null);
        if (compiled == null) return;
        CompileOptions options = requireNonNull(workspace.current().get())
                .lowering()
                .compileOptions()
                .get();
        Widgets.showIf(shader, compiled.language() == Language.HLSL);
        entry.setText(compiled.compiled()
                .map(Compilation::entry)
                .map(HlslEntry::name)
                .orElse(
                        !options.get(Field.ENTRY).isEmpty()
                                ? options.get(Field.ENTRY)
                                : compiled.compiled()
                                                .filter(made -> !made.entries().isEmpty())
                                                .isPresent()
                                        ? "all"
                                        : "none"));
        stage.setText(compiled.compiled().map(Compilation::stage).orElse(""));
        level.setText("-O" + options.level(compiled.language()));
        updating = true;
        fields.forEach((key, field) -> {
            if (!options.get(key).equals(field.getText())) field.setText(options.get(key));
        });
        updating = false;
    }

    private List<MenuItem> entries() {
        Stream<MenuItem> found = compiled().flatMap(Upstream::compiled).stream()
                .flatMap(made -> made.entries().stream())
                .map(each -> Widgets.item(
                        each.name() + (each.stage().isEmpty() ? "" : "  (" + each.stage() + ")"),
                        () -> choose(options -> options.withEntry(each.name()))));
        return withDefault(found, options -> options.withEntry(""));
    }

    private List<MenuItem> stages() {
        Stream<MenuItem> all = CompileOptions.STAGES.stream()
                .map(name -> Widgets.item(name, () -> choose(options -> options.with(Field.STAGE, name))));
        return withDefault(all, options -> options.with(Field.STAGE, ""));
    }

    private List<MenuItem> withDefault(Stream<MenuItem> choices, UnaryOperator<CompileOptions> reset) {
        return Stream.concat(
                        choices,
                        Stream.of(new SeparatorMenuItem(), Widgets.item("As the Source Suggests", () -> choose(reset))))
                .toList();
    }

    private List<MenuItem> levels() {
        return CompileOptions.LEVELS.stream()
                .map(number -> Widgets.item("-O" + number, () -> choose(options -> options.with(Field.LEVEL, number))))
                .toList();
    }
}
