package dev.lowerscope.dxil.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.SourceText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperandMeaningsTest {
    private static final DxilOps BUNDLED = DxilOps.bundled();

    @ParameterizedTest
    @CsvSource({
        "BufferStore, mask, 11, xyw",
        "Barrier, barrierMode, 9, SyncThreadGroup | TGSMFence",
        "AtomicBinOp, atomicOp, 8, Exchange",
        "AtomicBinOp, atomicOp, 9, ''",
        "CreateHandle, resourceClass, 2, CBuffer",
        "ThreadId, component, 1, y"
    })
    void ourRowsNameConstants(String op, String parameter, long number, String expected) {
        assertThat(meaning(BUNDLED, op, parameter, number)).isEqualTo(expected);
    }

    @Test
    void aUsersLinesWinAndLeaveOursAlone() {
        Diagnostics faults = new Diagnostics();
        DxilOps ops = BUNDLED.withUserRows(new SourceText("my.ops", """
                format 1
                values component: across, down
                flags  rangeId: low, very high
                values nothing
                """), faults);
        assertThat(faults.list()).map(Diagnostic::message).containsExactly("expected 'PARAMETER...: NAME, NAME, ...'");
        assertThat(meaning(ops, "ThreadId", "component", 1)).isEqualTo("down");
        assertThat(meaning(ops, "CreateHandle", "rangeId", 3)).isEqualTo("low | very high");
        assertThat(meaning(ops, "CreateHandle", "resourceClass", 1)).isEqualTo("UAV");
        assertThat(meaning(BUNDLED, "ThreadId", "component", 1)).isEqualTo("y");
    }

    private static String meaning(DxilOps ops, String opName, String parameterName, long number) {
        DxilOp op = ops.get(opName);
        DxilOp.Parameter parameter = op.signature().parameters().stream()
                .filter(each -> each.name().equals(parameterName))
                .findFirst()
                .orElseThrow();
        return ops.meanings().of(op, parameter, ConstantInt.i32(number));
    }
}
