package dev.lowerscope.tests.window;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.target.Target;
import dev.lowerscope.ui.code.CodePane;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.files.Example;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.service.Dialogs;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.service.TargetRegistry;
import dev.lowerscope.ui.session.Session;
import dev.lowerscope.ui.window.MainWindow;
import dev.lowerscope.ui.window.SystemDialogs;
import dev.lowerscope.ui.workspace.BottomPanel;
import dev.lowerscope.ui.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Cell;
import javafx.scene.control.Labeled;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TabPane;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.framework.junit5.ApplicationTest;
import org.testfx.util.NodeQueryUtils;
import org.testfx.util.WaitForAsyncUtils;

/** The real window, without a display, and the means to drive it. Everything waits on a condition, never on time. */
public abstract class WindowRobot extends ApplicationTest {
    public static final String SOURCE = """
            target triple = "dxil-pc-shadermodel6.6-library"

            define float @f(float %x) {
              %a = call float @llvm.sin.f32(float %x)
              %b = call float @llvm.trunc.f32(float %a)
              ret float %b
            }
            """;

    private static final int PATIENCE_SECONDS = Integer.getInteger("patience", 60);

    final List<String> asked = new CopyOnWriteArrayList<>();
    Services services;
    Session session;
    Workspace workspace;
    Stage stage;

    @TempDir
    Path folder;

    @Override
    public void start(Stage primary) {
        stage = new Stage();
        Dialogs system = new SystemDialogs(stage);
        // File choosers need a desktop, and questions would wait for an answer.
        Dialogs dialogs = (Dialogs) java.lang.reflect.Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Dialogs.class}, (proxy, method, arguments) -> {
                    asked.add(method.getName());
                    return switch (method.getName()) {
                        case "chooseDestination" -> Optional.of(folder.resolve((String) arguments[1]));
                        case "choosePipeline" -> Optional.of(folder.resolve("inputs.yaml"));
                        case "askToSave" -> Dialogs.Answer.CANCEL;
                        default -> method.invoke(system, arguments);
                    };
                });
        services = Services.start(
                new TargetRegistry(Target.all()),
                new Settings(folder.resolve("settings")),
                new Background(Platform::runLater),
                dialogs);
        session = new Session(services);
        workspace = session.workspace();
        MainWindow.show(stage, session, Example.all(), "test");
    }

    @AfterEach
    void hide() {
        interact(() -> {
            workspace.documents().forEach(document -> document.panes().cancel());
            stage.hide();
        });
    }

    <T> T onWindow(Callable<T> query) {
        return WaitForAsyncUtils.waitForAsyncFx(60_000, query);
    }

    void await(Callable<Boolean> condition) throws TimeoutException {
        WaitForAsyncUtils.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS, () -> onWindow(condition));
    }

    /** Fails with the last value, if the expected one does not come. */
    <T> void awaitValue(Callable<T> actual, T expected) {
        try {
            await(() -> expected.equals(actual.call()));
        } catch (TimeoutException never) {
            assertThat(onWindow(actual)).isEqualTo(expected);
        }
    }

    Document document() {
        return workspace.current().get();
    }

    /** Of the tab in front. */
    CodeArea area(String id) {
        return (CodeArea) ((TabPane) stage.getScene().lookup("#documents"))
                .getSelectionModel()
                .getSelectedItem()
                .getContent()
                .lookup("#" + id);
    }

    CodePane pane(String id) {
        return (CodePane) area(id).getParent().getParent();
    }

    /** The rows on screen that have a pseudo-class. */
    List<String> rows(String id, String pseudoClass) {
        return area(id).lookupAll(".paragraph-box").stream()
                .filter(box ->
                        box.isVisible() && box.getPseudoClassStates().contains(PseudoClass.getPseudoClass(pseudoClass)))
                .sorted(Comparator.comparing(box -> box.localToScene(0, 0).getY()))
                .map(box -> text(box.lookup(".paragraph-text")).strip())
                .toList();
    }

    /** The stretches of a pane's text that have a style class. */
    List<String> styled(String id, String styleClass) {
        return area(id).getVisibleParagraphs().stream()
                .flatMap(row -> row.getStyledSegments().stream())
                .filter(run -> run.getStyle().contains(styleClass))
                .map(run -> run.getSegment().strip())
                .toList();
    }

    /** All the words in a node, with a space after each label. */
    static String text(Node node) {
        if (node instanceof Labeled labeled && !(node instanceof Cell)) return labeled.getText() + " ";
        if (node instanceof Text words) return words.getText();
        return node instanceof Parent parent
                ? parent.getChildrenUnmodifiable().stream()
                        .filter(Node::isVisible)
                        .map(WindowRobot::text)
                        .collect(joining())
                : "";
    }

    /** "" while there is no such node. */
    String text(String selector) {
        return lookup(selector).tryQuery().map(node -> text(node).strip()).orElse("");
    }

    String caretLine(String id) {
        return area(id).getText(area(id).getCurrentParagraph()).strip();
    }

    void open(String text) throws Exception {
        Path file = Files.writeString(folder.resolve("shader.ll"), text);
        interact(() -> session.opener().open(List.of(file)));
        await(() -> document() != null
                && area("listing") != null
                && area("listing").getLength() > 0
                && area("source").isEditable());
    }

    void awaitListing(String part) throws TimeoutException {
        await(() -> document().panes().isSettled()
                && area("listing") != null
                && area("listing").getText().contains(part));
    }

    /** Where the first occurrence of a text starts, once that is on screen. */
    Bounds place(String id, String part) throws TimeoutException {
        Callable<Optional<Bounds>> bounds = () -> {
            int start = area(id).getText().indexOf(part);
            return start < 0 ? Optional.empty() : area(id).getCharacterBoundsOnScreen(start + 1, start + 2);
        };
        await(() -> bounds.call().isPresent());
        return onWindow(bounds).orElseThrow();
    }

    private boolean isAtRest() {
        return lookup(".bottom-panel").queryAll().stream()
                .allMatch(tabs -> ((BottomPanel) tabs.getParent()).isSettled());
    }

    /** Clicks a node once it is there and has been laid out. */
    void click(String query) throws TimeoutException {
        await(() -> {
            stage.getScene().getRoot().applyCss();
            stage.getScene().getRoot().layout();
            return isAtRest()
                    && lookup(query)
                            .match(NodeQueryUtils.isVisible())
                            .tryQuery()
                            .isPresent();
        });
        clickOn(query);
    }

    /** Picks an item of a button's menu, without the pointer: a menu can be found before it has come to rest. */
    void choose(String button, String text) {
        interact(() -> {
            MenuButton menu = lookup(button).queryAs(MenuButton.class);
            menu.show();
            MenuItem item = menu.getItems().stream()
                    .filter(each -> text.equals(each.getText()))
                    .findFirst()
                    .orElseThrow();
            menu.hide();
            item.fire();
        });
    }

    /** Runs a command, or goes to a line or a function, through the palette. */
    void command(String query) {
        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.P);
        interact(() -> lookup("#palette").queryTextInputControl().setText(query));
        push(KeyCode.ENTER);
    }

    void awaitNotice(String notice) {
        awaitValue(services.feedback().notice()::get, notice);
    }
}
