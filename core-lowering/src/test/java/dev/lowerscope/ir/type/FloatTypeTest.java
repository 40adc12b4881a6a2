package dev.lowerscope.ir.type;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.ir.constant.ConstantFloat;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FloatTypeTest {
    @ParameterizedTest
    @EnumSource(names = {"HALF", "BFLOAT"})
    void everySixteenBitPatternSurvivesWidening(FloatType type) {
        assertThat(LongStream.range(0, 1 << 16).filter(bits -> type.narrow(type.widen(bits)) != bits))
                .isEmpty();
    }

    @Test
    void narrowsAsJavaDoes() {
        Random random = new Random(1);
        for (int i = 0; i < 100_000; i++) {
            double value = Math.scalb(random.nextDouble() - 0.5, random.nextInt(320) - 170);
            assertThat(FloatType.FLOAT.narrow(Double.doubleToRawLongBits(value)))
                    .isEqualTo(Integer.toUnsignedLong(Float.floatToRawIntBits((float) value)));
        }
    }

    @ParameterizedTest
    @CsvSource({"2049, 0x6800", "2051, 0x6802", "65519, 0x7BFF", "65520, 0x7C00", "3e-8, 0x0001", "2.9e-8, 0x0000"})
    void roundsHalvesToEven(double value, long bits) {
        assertThat(ConstantFloat.of(FloatType.HALF, value).bits()).isEqualTo(bits);
    }
}
