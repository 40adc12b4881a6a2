package dev.lowerscope.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Request;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.target.Target;
import java.util.List;
import org.junit.jupiter.api.Test;

class InspectTest {
    @Test
    void coloursTheTypesAndLiteralsOfLlvm23() {
        String line = "b8 f0x3F800000 -inf +qnan -snan(0x1) 0x1.8p+1 denormal_fpenv";
        assertThat(Highlighter.runs(line, Notation.IR).stream()
                        .map(run -> line.substring(run.start(), run.end()) + "=" + run.style()))
                .containsExactly(
                        "b8=TYPE",
                        "f0x3F800000=LITERAL",
                        "-inf=LITERAL",
                        "+qnan=LITERAL",
                        "-snan(0x1)=LITERAL",
                        "0x1.8p+1=LITERAL",
                        "denormal_fpenv=KEYWORD");
    }

    @Test
    void linksAWrappedCallToAllThatItBecame() {
        SourceText source = new SourceText("a.ll", """
                define <2 x float> @f(<2 x float> %v) {
                  %r = call <2 x float>
                      @llvm.sin.v2f32(<2 x float> %v)
                  ret <2 x float> %r
                }
                """);
        Listing listing = Driver.lower(source, Request.byTriple(Target.all())).listing();
        List<String> lines = listing.text().lines().toList();
        LineLinks links = new LineLinks(source, listing);
        assertThat(links.madeFrom(2)).isEqualTo(links.madeFrom(1)).containsExactly(1, 2, 3, 4, 5, 6);
        assertThat(lines.get(2)).contains("@dx.op.unary.f32(i32 13");
        assertThat(listing.origin(2).pass()).isEqualTo("dxil-op-lower");
        assertThat(links.sourceOf(2)).containsExactly(1, 2);
        assertThat(links.sourceOf(lines.indexOf("declare float @dx.op.unary.f32(i32, float) #0")))
                .isEmpty();
    }

    @Test
    void sortsTheTokensOfALine() {
        String line = "%r = call fast float @f(i32 1), !dbg !2 ; why";
        assertThat(Highlighter.runs(line, Notation.IR).stream()
                        .map(run -> line.substring(run.start(), run.end()) + "=" + run.style()))
                .containsExactly(
                        "%r=LOCAL",
                        "call=OPCODE",
                        "fast=KEYWORD",
                        "float=TYPE",
                        "@f=GLOBAL",
                        "i32=TYPE",
                        "1=LITERAL",
                        "!dbg=METADATA",
                        "!2=METADATA",
                        "; why=COMMENT");
    }
}
