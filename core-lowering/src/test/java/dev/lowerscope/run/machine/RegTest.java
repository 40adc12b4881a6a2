package dev.lowerscope.run.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RegTest {
    private static final int ROWS = 7;
    private static final int COLUMNS = 150;
    private static final Type ROW = new ArrayType(IntType.I32, COLUMNS);
    private static final Type WHOLE = StructType.of(IntType.I32, new ArrayType(ROW, ROWS));

    @Test
    void anInsertionChangesItsOwnSlotsAndNoEarlierValue() {
        Random random = new Random(0);
        int[] expected = IntStream.rangeClosed(0, ROWS * COLUMNS).toArray();
        Reg value = new Reg(WHOLE, expected);
        for (int i = 0; i < 200; i++) {
            int row = random.nextInt(ROWS);
            int column = random.nextInt(COLUMNS);
            int start = 1 + row * COLUMNS;
            int[] fresh = random.ints(COLUMNS).toArray();
            Reg changed =
                    value.with(List.of(1, row), new Reg(ROW, fresh)).with(List.of(1, row, column), value.member(0));
            assertThat(slotsOf(value)).isEqualTo(expected);

            System.arraycopy(fresh, 0, expected, start, COLUMNS);
            expected[start + column] = expected[0];
            assertThat(slotsOf(changed)).isEqualTo(expected);

            fresh[column] = expected[0];
            fresh[0] = expected[0];
            assertThat(slotsOf(changed.member(List.of(1, row)).with(List.of(0), value.member(0))))
                    .isEqualTo(fresh);
            value = changed;
        }
    }

    private static int[] slotsOf(Reg value) {
        return IntStream.range(0, value.size()).map(value::slot).toArray();
    }
}
