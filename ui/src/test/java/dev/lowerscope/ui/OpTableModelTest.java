package dev.lowerscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.table.OpTable;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.optable.OpTableModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class OpTableModelTest extends WorkspaceFixture {
    private static List<String> names(OpTableModel browsing) {
        return browsing.rows().get().stream().map(OpTable.Row::name).toList();
    }

    private static void pick(OpTableModel browsing, String label, String... choices) {
        browsing.pick(
                browsing.table().get().facets().stream()
                        .filter(facet -> facet.label().equals(label))
                        .findFirst()
                        .orElseThrow(),
                Set.of(choices));
    }

    @Test
    void countsUsesButNotDeclarationsAndVisitsEach() throws Exception {
        Document document = open(SINE);
        OpTableModel browsing = new OpTableModel(workspace);
        browsing.usedOnly().set(true);
        browsing.watched().set(true);
        document.viewpoint().showAfter("scalarizer");
        spread();
        until(() -> !browsing.rows().get().isEmpty());
        assertThat(names(browsing)).containsExactly("Sin");
        OpTable.Row sine = browsing.rows().get().get(0);
        List<String> visited = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            browsing.goToNextUse(sine);
            visited.add(document.cursor().position().get().text().substring(2, 7));
        }
        assertThat(visited).containsExactly("%r.i0", "%r.i1", "%r.i0");
    }

    @Test
    void admitsWhatAStageAndAShaderModelCanUse() {
        OpTableModel browsing = new OpTableModel(workspace);
        pick(browsing, "Stage", "vertex");
        pick(browsing, "Shader model", "6.2");
        assertThat(names(browsing))
                .contains("Sin", "RawBufferLoad")
                .doesNotContain("Discard", "ThreadId", "AnnotateHandle");
        pick(browsing, "Properties", "wave", "barrier");
        assertThat(names(browsing)).contains("WaveActiveOp").doesNotContain("Sin");
        browsing.showAll();
        assertThat(browsing.rows().get()).isEqualTo(browsing.table().get().rows());
    }
}
