package dev.lowerscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.table.OpTable;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneChoice;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.optable.OpTableModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class OpTableModelTest extends WorkspaceFixture {
    private static List<String> names(OpTableModel model) {
        return model.rows().get().stream().map(OpTable.Row::name).toList();
    }

    private static void pick(OpTableModel model, String label, String... choices) {
        model.pick(
                model.table().get().facets().stream()
                        .filter(facet -> facet.label().equals(label))
                        .findFirst()
                        .orElseThrow(),
                Set.of(choices));
    }

    @Test
    void countsUsesButNotDeclarationsAndVisitsEach() throws Exception {
        Document document = open(SINE);
        OpTableModel model = new OpTableModel(workspace);
        model.usedOnly().set(true);
        model.watched().set(true);
        document.panes().choose(PaneId.AFTER, new PaneChoice.OfStep("scalarizer"));
        comparison();
        until(() -> !model.rows().get().isEmpty());
        assertThat(names(model)).containsExactly("Sin");
        OpTable.Row sine = model.rows().get().get(0);
        List<String> visited = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            model.goToNextUse(sine);
            visited.add(document.cursor().position().get().text().substring(2, 7));
        }
        assertThat(visited).containsExactly("%r.i0", "%r.i1", "%r.i0");
    }

    @Test
    void admitsWhatAStageAndAShaderModelCanUse() {
        OpTableModel model = new OpTableModel(workspace);
        pick(model, "Stage", "vertex");
        pick(model, "Shader model", "6.2");
        assertThat(names(model))
                .contains("Sin", "RawBufferLoad")
                .doesNotContain("Discard", "ThreadId", "AnnotateHandle");
        pick(model, "Properties", "wave", "barrier");
        assertThat(names(model)).contains("WaveActiveOp").doesNotContain("Sin");
        model.showAll();
        assertThat(model.rows().get()).isEqualTo(model.table().get().rows());
    }
}
