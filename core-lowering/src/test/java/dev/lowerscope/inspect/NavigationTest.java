package dev.lowerscope.inspect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lowerscope.table.OpTable;
import dev.lowerscope.table.TableFormats;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Outlines, names, filters, searches and graphs: what can be asked of one page. */
class NavigationTest {
    private final Page page = Traced.page("""
            %T = type { i32 }
            @s = constant [7 x i8] c" #1 ; a"

            ; first
            define void @f(i32 %n) #0 !dbg !1 {
              %x = alloca %T, !mine !2 ; why
                #dbg_value(i32 %n, !1, !DIExpression(), !1)
              switch i32 %n, label %done [ i32 1, label %more
                                           i32 2, label %more ], !dbg !1
            more:
              call void @g()
              br label %done
            done:
              ret void
            }

            define void @"one line"() { ret void }

            ; Function Attrs: nounwind
            declare void @g(
                ) #0

            attributes #0 = { nounwind }
            !1 = distinct !DISubprogram()
            !2 = !{}
            """);

    private int definitionOf(int line, String name) {
        return Symbol.at(page, line, page.line(line), page.line(line).indexOf(name))
                .orElseThrow()
                .definition()
                .orElse(-1);
    }

    @Test
    void outlinesFunctionsEvenIfOneIsUnfinished() {
        assertThat(page.outline().entries())
                .containsExactly(new Outline.Entry("f", 4, 14), new Outline.Entry("\"one line\"", 16, 16));
        assertThat(Traced.page("define void @a() {\n  oops\ndefine void @b() {\n}\n")
                        .outline()
                        .entries())
                .containsExactly(new Outline.Entry("a", 0, 1), new Outline.Entry("b", 2, 3));
    }

    @Test
    void findsTheDefinitionOfEveryKindOfName() {
        assertThat(List.of(
                        definitionOf(5, "%T"),
                        definitionOf(7, "%n"),
                        definitionOf(7, "%done"),
                        definitionOf(10, "@g"),
                        definitionOf(4, "#0"),
                        definitionOf(5, "!2"),
                        definitionOf(5, "!mine")))
                .containsExactly(0, 4, 12, 19, 22, 24, -1);
    }

    @Test
    void hidesClutterButNothingInAString() {
        assertThat(new Filter(Set.of(Clutter.values()), null).apply(page).text())
                .isEqualTo("""
                %T = type { i32 }
                @s = constant [7 x i8] c" #1 ; a"

                define void @f(i32 %n) {
                  %x = alloca %T
                  switch i32 %n, label %done [ i32 1, label %more
                                               i32 2, label %more ]
                more:
                  call void @g()
                  br label %done
                done:
                  ret void
                }

                define void @"one line"() { ret void }
                """);
        assertThat(Filter.NONE.hiding(Clutter.DEBUG_INFO, true).apply(page).text())
                .contains("!mine !2", "!2 = ")
                .doesNotContain("dbg", "!DI");
        assertThat(Filter.NONE
                        .hiding(Clutter.DEBUG_INFO, true)
                        .apply(Traced.page("!0 = !{}\n"))
                        .isWhole())
                .isTrue();
    }

    @Test
    void graphsASwitchWithOneEdgeToEachBlock() {
        FlowGraph graph = FlowGraph.at(page, 10).orElseThrow();
        assertThat(graph.nodes())
                .map(node -> node.label() + " to " + node.last())
                .containsExactly("entry to 8", "more to 11", "done to 13");
        assertThat(graph.edges())
                .containsExactly(
                        new FlowGraph.Edge(0, 2, "default"),
                        new FlowGraph.Edge(0, 1, "1, 2"),
                        new FlowGraph.Edge(1, 2, ""));
    }

    @Test
    void findsAndReplaces() {
        String text = "%a = add %a.b, %A";
        assertThat(new Search("%a", false, true, false).in(text))
                .containsExactly(new Search.Range(0, 2), new Search.Range(15, 17));
        assertThat(new Search("%(a)", true, false, true).replace(text, new Search.Range(1, text.length()), "@$1$1"))
                .isEqualTo(new Search.Edit(new Search.Range(9, 11), "@aa", 1));
        assertThat(new Search("%a", true, false, false)
                        .replace(text, new Search.Range(0, text.length()), "$1")
                        .text())
                .isEqualTo("$1 = add $1");
        assertThatThrownBy(() -> new Search("a", true, false, true).replace(text, new Search.Range(0, 5), "$4"))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void keepsASpreadsheetFromRunningACell() {
        OpTable.Column column = new OpTable.Column("about", "About", true);
        assertThat(new TableFormats(
                                List.of(column), List.of(new OpTable.Row(-1, "=A1", Map.of("about", "-1+\"2\""), true)))
                        .csv())
                .isEqualTo("opcode,name,about\n-1,'=A1,\"'-1+\"\"2\"\"\"\n");
    }
}
