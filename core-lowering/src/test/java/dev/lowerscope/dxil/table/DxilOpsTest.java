package dev.lowerscope.dxil.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.inspect.Page;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.table.OpTable;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DxilOpsTest {
    private static final DxilOps OPS = DxilOps.bundled();

    private static List<String> search(String query) {
        return new OpBrowser(OPS).search(query).stream().map(OpTable.Row::name).toList();
    }

    @Test
    void describesEveryOperationOnce() {
        assertThat(OPS.all()).hasSize(314);
        assertThat(OPS.all().stream().map(DxilOp::name)).doesNotHaveDuplicates();
        assertThat(OPS.all().stream().map(DxilOp::about)).doesNotContain("").doesNotHaveDuplicates();
    }

    @Test
    void mapsOnlyIntrinsicsThatTheVerifierKnows() {
        assertThat(OPS.all().stream().flatMap(op -> op.intrinsics().stream()))
                .isNotEmpty()
                .allMatch(name -> !Intrinsics.signatures(name).isEmpty());
    }

    @Test
    void keepsPropertiesOutOfTheAttributes() {
        assertThat(OPS.get("Barrier").declarationAttributes()).hasToString("noduplicate nounwind");
        assertThat(OPS.get("DerivFineX").declarationAttributes()).hasToString("nounwind memory(none)");
        assertThat(OPS.get("WaveAnyTrue").callAttributes().all()).isEmpty();
    }

    @Test
    void findsByOpcodeEitherNameIntrinsicAndProperty() {
        assertThat(search("29")).containsExactly("Trunc");
        assertThat(search("round_z")).containsExactly("Trunc");
        assertThat(search("llvm.bitreverse")).containsExactly("Rbits");
        assertThat(search("sin")).startsWith("Sin");
        assertThat(search("properties:feedback")).hasSize(4).allMatch(name -> name.startsWith("WriteSamplerFeedback"));
    }

    @Test
    void namesTheOperationOnALine() {
        assertThat(operationOn("call void @dx.op.nop(i32 -2147483648)")).contains("ExperimentalNop");
        assertThat(operationOn("call half @llvm.trunc.f16(half %a)")).contains("Trunc");
        assertThat(operationOn("call void @\"dx.op.createHandleForLib.class.Buffer<float>\"(i32 160)"))
                .contains("CreateHandleForLib");
        assertThat(operationOn("declare float @dx.op.unary.f32(i32, float)")).isEmpty();
    }

    private static Optional<String> operationOn(String line) {
        return Page.of(new SourceText("a.ll", line))
                .statement(0)
                .flatMap(new OpBrowser(OPS)::rowOf)
                .map(OpTable.Row::name);
    }
}
