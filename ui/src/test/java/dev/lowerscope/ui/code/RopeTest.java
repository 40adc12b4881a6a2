package dev.lowerscope.ui.code;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.source.SourceText;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RopeTest {
    private static String randomText(Random random, int length) {
        return random.ints(length, 0, 8)
                .mapToObj(i -> i == 0 ? "\n" : Integer.toString(i))
                .collect(joining());
    }

    @Test
    void afterAnyEditsItAgreesWithAString() {
        Random random = new Random(0);
        StringBuilder expected = new StringBuilder(randomText(random, 60_000));
        Rope rope = Rope.of(expected.toString());
        for (int edit = 0; edit < 1500; edit++) {
            int start = edit % 50 == 0 ? expected.length() * (edit % 100 / 50) : random.nextInt(expected.length() + 1);
            int end = Math.min(expected.length(), start + random.nextInt(edit % 20 == 0 ? 9000 : 4));
            String text = randomText(random, random.nextInt(edit % 20 == 1 ? 9000 : 4));
            rope = rope.replace(start, end, text);
            expected.replace(start, end, text);

            SourceText plain = new SourceText("", expected.toString());
            assertThat(rope).hasToString(plain.text());
            assertThat(rope.rowCount()).isEqualTo(plain.lineCount());
            for (int offset :
                    new int[] {0, start, start + text.length(), random.nextInt(rope.length() + 1), rope.length()}) {
                int row = plain.lineOf(offset);
                assertThat(rope.rowOf(offset)).isEqualTo(row);
                assertThat(rope.rowStart(row)).isEqualTo(plain.lineStart(row));
                assertThat(rope.row(row, Integer.MAX_VALUE)).isEqualTo(plain.line(row));
            }
        }
    }

    @Test
    void anEditLeavesTheOldRopeAsItWas() {
        Rope old = Rope.of("one\ntwo");
        Rope emptied = old.replace(0, 7, "");

        assertThat(old).hasToString("one\ntwo");
        assertThat(emptied.rowCount()).isEqualTo(1);
        assertThat(emptied.replace(0, 0, "\n").rowStart(1)).isEqualTo(1);
    }
}
