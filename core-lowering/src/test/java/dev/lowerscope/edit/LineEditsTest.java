package dev.lowerscope.edit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class LineEditsTest {
    private static String edited(String text, Function<LineEdits, List<TextEdit>> edit) {
        return TextEdit.apply(edit.apply(new LineEdits(List.of(text.split("\n", -1)), 0)), text);
    }

    @Test
    void indentsAndOutdentsEveryLineThatHasText() {
        assertThat(edited("a\n\n  b\n\tc", LineEdits::indent)).isEqualTo("  a\n\n    b\n\t\tc");
        assertThat(edited("a\n b\n    c\n\td", LineEdits::outdent)).isEqualTo("a\nb\n  c\nd");
    }

    @Test
    void commentsInOneColumnAndUncommentsOnlyIfAllAre() {
        String commented = edited("  a\n\n    // b", lines -> lines.toggleComment("//"));
        assertThat(commented).isEqualTo("  // a\n\n  //   // b");
        assertThat(edited(commented, lines -> lines.toggleComment("//"))).isEqualTo("  a\n\n    // b");
    }
}
