package dev.lowerscope.ir.constant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.FloatType;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FoldingTest {
    @ParameterizedTest
    @CsvSource({
        "FADD, 1.5, 2.25, 3.75",
        "FDIV, 3, -4, -0.75",
        "FMUL, -0.0, 2, -0.0",
        "FADD, 1, 1e-10,",
        "FDIV, 1, 3,",
        "FSUB, 2, 2,",
        "FDIV, 1, 0,",
        "FMUL, 1e30, 1e30,",
        "FMUL, 0x1p-126, 0.5,",
        "FMUL, 0x1p-127, 4,",
        "FMUL, 0x1p-100, 0x1p-100,",
        "FADD, NaN, 1,"
    })
    void foldsFloatsOnlyWhereNoModeCouldChangeTheResult(Opcode opcode, double a, double b, Double expected) {
        Value folded = Folding.fold(
                opcode,
                Detail.NONE,
                FloatType.FLOAT,
                List.of(ConstantFloat.of(FloatType.FLOAT, a), ConstantFloat.of(FloatType.FLOAT, b)));
        assertThat(folded instanceof ConstantFloat real ? (Object) real.value() : null)
                .isEqualTo(expected);
    }
}
