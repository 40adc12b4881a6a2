package dev.lowerscope.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.inspect.SourceMap;
import dev.lowerscope.inspect.Symbol;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Language;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RenameTest {
    private static final String IR = """
            %T = type { i32 }
            define i32 @f(i32 %x, ptr %p) {
            top:
              %x.1 = add i32 %x, 1 ; of %x
              %v = load %T, ptr %p
              br label %top
            }
            define i32 @g(i32 %x, i32 %T) {
              %r = call i32 @f(i32 %T, ptr null)
              ret i32 %x
            }
            """;
    private static final String HLSL = """
            #define GAIN 2
            struct In { float2 uv : UV; float x, depth; };
            float uv, bias = 1;
            /* uv
               bias */
            float shade(In i) {
              float a = bias * GAIN, b = i.uv.x + uv;
              return a * b + i.depth;
            }
            float other(float bias) { return shade((In)0) * bias; }
            """;

    private static Page original(String text) {
        SourceText source = new SourceText("a.hlsl", text);
        return Page.of(new SourceText("", ""))
                .madeFrom(SourceMap.ofNothing(source))
                .original(Language.HLSL.notation());
    }

    private static Page ir(String text) {
        return Page.of(new SourceText("a.ll", text));
    }

    /** The name is that at the start of the first occurrence of a text. */
    private static String renamed(Page page, String at, String name) {
        int offset = page.text().text().indexOf(at) + 1;
        int line = page.text().lineOf(offset);
        Symbol symbol = Symbol.at(page, line, page.line(line), page.text().columnOf(offset))
                .orElseThrow();
        return TextEdit.apply(new Rename(symbol).to(name), page.text().text());
    }

    @Test
    void aValueChangesInItsOwnFunctionAlone() {
        assertThat(renamed(ir(IR), "%x, 1", "in put"))
                .isEqualTo(IR.replace("(i32 %x, ptr", "(i32 %\"in put\", ptr").replace("%x, 1", "%\"in put\", 1"));
    }

    @Test
    void aBlockAFunctionAndATypeChangeWhereverTheyAreMeant() {
        assertThat(renamed(ir(IR), "%top", "%loop")).isEqualTo(IR.replace("top", "loop"));
        assertThat(renamed(ir(IR), "@f(i32 %T", "h")).isEqualTo(IR.replace("@f", "@h"));
        assertThat(renamed(ir(IR), "%T, ptr %p", "Pair"))
                .isEqualTo(IR.replace("%T = ", "%Pair = ").replace("load %T", "load %Pair"));
    }

    @Test
    void anEntryBlockKeepsItsNumberWhenAnArgumentGivesUpItsOwn() {
        String text = "define i32 @f(i32 %0) {\n  br label %2\n2:\n  %3 = phi i32 [ %0, %1 ]\n  ret i32 %3\n}\n";
        String named = renamed(ir(text), "%0", "x");
        assertThat(named).contains("(i32 %x) {\n1:\n", "[ %x, %1 ]");
        assertThat(Driver.check(new SourceText("a.ll", named), List.of()).report())
                .isEmpty();
    }

    @Test
    void inHlslMembersLocalsAndGlobalsAreKeptApart() {
        assertThat(renamed(original(HLSL), "uv : UV", "st"))
                .isEqualTo(HLSL.replace("uv : UV", "st : UV").replace("i.uv", "i.st"));
        assertThat(renamed(original(HLSL), "uv;", "st"))
                .isEqualTo(HLSL.replace("float uv,", "float st,").replace("+ uv;", "+ st;"));
        assertThat(renamed(original(HLSL), "bias * GAIN", "k"))
                .isEqualTo(HLSL.replace("bias = 1", "k = 1").replace("bias * GAIN", "k * GAIN"));
        assertThat(renamed(original(HLSL), "b + i", "sum"))
                .isEqualTo(HLSL.replace("b = i", "sum = i").replace("b + i", "sum + i"));
        assertThat(renamed(original(HLSL), "depth;\n}", "z")).isEqualTo(HLSL.replace("depth", "z"));
        assertThat(renamed(original(HLSL), "shade((", "light")).isEqualTo(HLSL.replace("shade", "light"));
        assertThat(renamed(original(HLSL), "GAIN,", "K")).isEqualTo(HLSL.replace("GAIN", "K"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ll   | %x, 1       | p      | %p is in use already
            ll   | %x, 1       | 7      | a name starts with a letter
            hlsl | bias * GAIN | a      | a is in use already
            hlsl | a = bias    | float2 | float2 cannot be a name
            hlsl | x, depth    | u      | .x cannot be told from the components of a vector
            hlsl | UV;         | ST     | UV is not defined in this file
            """)
    void refusesWhatWouldChangeTheMeaning(String language, String at, String name, String reason) {
        assertThatThrownBy(() -> renamed(language.equals("ll") ? ir(IR) : original(HLSL), at, name))
                .hasMessage(reason);
    }
}
