package dev.lowerscope.tests.window;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.Paragraph;
import org.junit.jupiter.api.Test;

/** The editor makes its rows as they come into view, so these look at what is drawn. */
class WindowEditorTest extends WindowRobot {
    private List<String> drawn(String id) {
        return area(id).getVisibleParagraphs().stream().map(Paragraph::getText).toList();
    }

    private boolean drawsItsText(String id) {
        int first = area(id).firstVisibleParToAllParIndex();
        List<String> rows = drawn(id);
        return rows.size() > 10
                && IntStream.range(0, rows.size()).allMatch(i -> rows.get(i).equals(area(id).getText(first + i)));
    }

    @Test
    void anEditFarAboveLeavesAfterWhereItWas() throws Exception {
        String body = IntStream.range(0, 400)
                .mapToObj(i -> "  store volatile i32 " + i + ", ptr %p\n")
                .collect(joining());
        open("target triple = \"spirv64-unknown-unknown\"\ndefine void @f(ptr %p) {\n" + body + "  ret void\n}\n");
        interact(() -> pane("listing").scrollTo(600));
        await(() -> drawn("listing").get(0).contains("OpStore"));
        List<String> before = onWindow(() -> drawn("listing"));

        interact(() -> {
            area("source").insertText(2, 0, "  %a = add i32 1, 2\n  %b = add i32 %a, 2\n");
            // With the caret out of view, After has nothing to follow.
            area("source").moveTo(area("source").getLength());
        });
        awaitListing("%b = OpIAdd");
        await(() -> drawsItsText("listing") && drawsItsText("source"));
        assertThat(onWindow(() -> drawn("listing"))).isEqualTo(before);
    }

    @Test
    void rowsAndTheirNumbersSurviveAnyEditsAndScrolling() throws Exception {
        open(IntStream.range(0, 300)
                        .mapToObj(i -> "@g" + i + " = global i32 0\n")
                        .collect(joining())
                + SOURCE);
        Random random = new Random(0);
        for (int step = 0; step < 40; step++) {
            String added = "@n" + step + " = global i32 0\n";
            interact(() -> {
                CodeArea source = area("source");
                if (random.nextInt(4) == 0) pane("source").scrollTo(random.nextInt(200));
                int row = Math.max(0, (int) pane("source").top() + random.nextInt(30) - 10);
                source.replaceText(row, 0, row + random.nextInt(3), 0, random.nextBoolean() ? added : "\n\n" + added);
                if (random.nextInt(5) == 0) source.undo();
            });
            await(() -> drawsItsText("source")
                    && drawsItsText("listing")
                    && numbersItsRows("source")
                    && numbersItsRows("listing"));
        }
    }

    private boolean numbersItsRows(String id) {
        int first = area(id).firstVisibleParToAllParIndex() + 1;
        return area(id).lookupAll(".line-number").stream()
                .sorted(Comparator.comparing(number -> number.localToScene(0, 0).getY()))
                .map(number -> Integer.valueOf(text(number).strip()))
                .toList()
                .equals(IntStream.range(first, first + drawn(id).size()).boxed().toList());
    }

    @Test
    void aLongLineIsDrawnOnlyAsFarAsTheCaretNeeds() throws Exception {
        open("; " + "x".repeat(30_000) + "\n" + SOURCE);
        awaitValue(() -> drawn("source").get(0).substring(4999), "x … 25,002 more characters; End goes there");
        clickOn("#source");
        push(KeyCode.SHORTCUT, KeyCode.HOME);
        push(KeyCode.END);
        write("y");
        awaitValue(() -> drawn("source").get(0), "; " + "x".repeat(30_000) + "y");
        await(() -> area("source").getEstimatedScrollX() > 30_000);
        type(KeyCode.DOWN, KeyCode.HOME, KeyCode.RIGHT);
        awaitValue(() -> area("source").getEstimatedScrollX(), 0.0);
        push(KeyCode.SHORTCUT, KeyCode.A);
        push(KeyCode.SHORTCUT, KeyCode.C);
        awaitValue(() -> Clipboard.getSystemClipboard().getString(), "; " + "x".repeat(30_000) + "y\n" + SOURCE);
    }

    @Test
    void undoesAnIndentationAndBringsBackALoneCarriageReturn() throws Exception {
        String text = "source_filename = \"a\rb\"\n" + SOURCE;
        String indented = text.replaceAll("(?md)^(?=.)", "  ");
        open(text);
        awaitValue(() -> drawn("source").get(0), "source_filename = \"a␍b\"");
        clickOn("#source");
        push(KeyCode.SHORTCUT, KeyCode.A);
        type(KeyCode.TAB);
        awaitValue(() -> area("source").getText(), indented);
        push(KeyCode.SHORTCUT, KeyCode.A);
        type(KeyCode.DELETE);
        awaitValue(() -> area("source").getText(), "");
        while (onWindow(() -> area("source").isUndoAvailable())) push(KeyCode.SHORTCUT, KeyCode.Z);
        awaitValue(() -> area("source").getText(), text);
        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.Z);
        awaitValue(() -> area("source").getText(), indented);
    }

    @Test
    void takesPastedLineEndsAndWholeCharacters() throws Exception {
        open(SOURCE);
        clickOn("#source");
        push(KeyCode.SHORTCUT, KeyCode.HOME);
        interact(() -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, ";a\r\n;b\r;😀c😀😀")));
        push(KeyCode.SHORTCUT, KeyCode.V);
        type(
                KeyCode.BACK_SPACE,
                KeyCode.LEFT,
                KeyCode.LEFT,
                KeyCode.LEFT,
                KeyCode.DELETE,
                KeyCode.RIGHT,
                KeyCode.RIGHT,
                KeyCode.ENTER);
        awaitValue(() -> area("source").getText(), ";a\n;b\n;c😀\n" + SOURCE);
        awaitValue(() -> drawn("source").subList(0, 3), List.of(";a", ";b", ";c😀"));
    }
}
