package dev.lowerscope.source;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DiagnosticTest {
    private static String render(String text, int start, int end) {
        SourceText source = new SourceText("a.ll", text);
        return new Diagnostic(Severity.ERROR, Kind.invalid("dxil-stage"), new Span(source, start, end), "no", "do this")
                .render(source);
    }

    @Test
    void keepsTabsSoThatTheCaretLinesUp() {
        assertThat(render("x\n\tab cd\n", 6, 8))
                .isEqualTo("a.ll:2:5: error: no [dxil-stage]\n\tab cd\n\t   ^~\nnote: do this\n");
    }

    @Test
    void showsOnlyTheNeighbourhoodOfALongLine() {
        assertThat(render("a".repeat(5000), 3000, 3001).lines()).element(1).isEqualTo("..." + "a".repeat(200) + "...");
    }

    @Test
    void stopsCollectingAtTheLimitAndSaysSo() {
        Diagnostics diagnostics = new Diagnostics();
        for (int i = 0; i < 5000; i++) diagnostics.error(Kind.SYNTAX, new Span(Span.NONE.file(), i, i), "no");
        assertThat(diagnostics.list())
                .hasSize(Diagnostics.LIMIT + 1)
                .last()
                .extracting(Diagnostic::kind)
                .isEqualTo(Kind.LIMIT);
    }
}
