package dev.lowerscope.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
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
    void aLongLineIsDrawnOnlyAsFarAsTheCaretNeeds() throws Exception {
        open("; " + "x".repeat(30_000) + "\n" + SOURCE);
        awaitValue(() -> drawn("source").get(0).substring(4999), "x … 25,002 more characters; End goes there");
        clickOn("#source");
        push(KeyCode.SHORTCUT, KeyCode.HOME);
        push(KeyCode.END);
        write("y");
        awaitValue(() -> drawn("source").get(0), "; " + "x".repeat(30_000) + "y");
        push(KeyCode.SHORTCUT, KeyCode.A);
        push(KeyCode.SHORTCUT, KeyCode.C);
        awaitValue(() -> Clipboard.getSystemClipboard().getString(), "; " + "x".repeat(30_000) + "y\n" + SOURCE);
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
