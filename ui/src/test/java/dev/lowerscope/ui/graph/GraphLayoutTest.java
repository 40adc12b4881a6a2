package dev.lowerscope.ui.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.inspect.FlowGraph;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.source.SourceText;
import java.util.List;
import javafx.geometry.Rectangle2D;
import org.junit.jupiter.api.Test;

class GraphLayoutTest {
    @Test
    void laysALoopOutDownwardsWithOneEdgeBack() {
        GraphLayout layout = GraphLayout.of(
                FlowGraph.at(Page.of(new SourceText("a.ll", """
                define void @f(i1 %c) {
                  br label %head
                head:
                  br i1 %c, label %body, label %done
                body:
                  br label %head
                done:
                  ret void
                }
                """)), 1).orElseThrow());
        List<Rectangle2D> boxes =
                layout.boxes().stream().map(GraphLayout.Box::bounds).toList();
        assertThat(boxes.subList(0, 3)).map(Rectangle2D::getMinY).isSorted().doesNotHaveDuplicates();
        assertThat(boxes).allMatch(box -> boxes.stream().filter(box::intersects).count() == 1);
        assertThat(layout.arrows())
                .map(arrow -> arrow.label() + (arrow.back() ? "back" : ""))
                .containsExactly("", "true", "false", "back");
    }
}
