package dev.lowerscope.ui.lit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.lit.TestReport;
import dev.lowerscope.ui.widget.Widgets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The tests of a folder as a tree, each with its verdict. */
final class SuiteView extends TreeView<Path> {
    private static final double ROW_HEIGHT = 22;

    private final Consumer<Path> open;
    private final Set<TreeCell<Path>> cells = Collections.newSetFromMap(new java.util.WeakHashMap<>());
    private @Nullable Suite suite;

    SuiteView(Consumer<Path> open) {
        this.open = open;
        setId("suite");
        setAccessibleText("The tests of the folder");
        setShowRoot(false);
        setFixedCellSize(ROW_HEIGHT);
        setCellFactory(tree -> cell());
        setOnKeyPressed(event -> {
            TreeItem<Path> chosen = getSelectionModel().getSelectedItem();
            if (event.getCode() == KeyCode.ENTER && chosen != null && chosen.isLeaf()) open.accept(chosen.getValue());
        });
    }

    /** The folders that were closed stay so, and the selection stays with its test. */
    void list(Suite shown, Predicate<Path> wanted) {
        suite = shown;
        Set<Path> closed = folders(getRoot())
                .filter(item -> !item.isExpanded())
                .map(TreeItem::getValue)
                .collect(Collectors.toSet());
        Optional<Path> selected =
                Optional.ofNullable(getSelectionModel().getSelectedItem()).map(TreeItem::getValue);
        TreeItem<Path> root = new TreeItem<>(shown.folder());
        Map<Path, TreeItem<Path>> items = new HashMap<>(Map.of(shown.folder(), root));
        shown.tests().stream().filter(wanted).forEach(test -> itemOf(test, items));
        items.forEach((path, item) -> item.setExpanded(!closed.contains(path)));
        setRoot(root);
        selected.map(items::get).ifPresent(getSelectionModel()::select);
    }

    private static Stream<TreeItem<Path>> folders(@Nullable TreeItem<Path> item) {
        return item == null || item.isLeaf()
                ? Stream.empty()
                : Stream.concat(Stream.of(item), item.getChildren().stream().flatMap(SuiteView::folders));
    }

    private static TreeItem<Path> itemOf(Path path, Map<Path, TreeItem<Path>> items) {
        TreeItem<Path> item = items.get(path);
        if (item != null) return item;
        item = new TreeItem<>(path);
        itemOf(requireNonNull(path.getParent()), items).getChildren().add(item);
        items.put(path, item);
        return item;
    }

    private TreeCell<Path> cell() {
        TreeCell<Path> cell = new TreeCell<>() {
            @Override
            protected void updateItem(@Nullable Path path, boolean empty) {
                super.updateItem(path, empty);
                draw(this);
            }
        };
        cells.add(cell);
        cell.setPrefWidth(0);
        cell.setOnMouseClicked(event -> {
            if (!cell.isEmpty() && cell.getTreeItem().isLeaf() && event.getButton() == MouseButton.PRIMARY)
                open.accept(cell.getItem());
        });
        return cell;
    }

    /** Shows the verdicts as they are now. */
    void redraw() {
        cells.forEach(this::draw);
    }

    private void draw(TreeCell<Path> cell) {
        cell.setGraphic(cell.isEmpty() || cell.getItem() == null || suite == null ? null : row(suite, cell.getItem()));
    }

    private static Node row(Suite suite, Path path) {
        boolean test = suite.tests().contains(path);
        Optional<TestReport.Verdict> verdict = test
                ? suite.standing(path).map(Standing::verdict)
                : suite.tally(path).gravest();
        Label name = Widgets.unshrunk(String.valueOf(path.getFileName()));
        name.setGraphic(verdict.map(SuiteView::icon)
                .orElseGet(() -> Widgets.styled(new FontIcon(Feather.CLOCK), "check-skipped")));
        Label words = Widgets.label(
                test
                        ? suite.standing(path)
                                .filter(each -> !each.reason().isEmpty())
                                .map(Standing::inWords)
                                .orElse("")
                        : suite.tally(path).toString(),
                "muted");
        Widgets.tooltip(words, words::getText);
        return Widgets.row(name, words);
    }

    static Node icon(TestReport.Verdict verdict) {
        return Widgets.icon(
                verdict.isFailure()
                        ? TestReport.State.FAILED
                        : verdict == TestReport.Verdict.SKIPPED ? TestReport.State.SKIPPED : TestReport.State.PASSED);
    }
}
