package dev.lowerscope.ui.editor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HunkTest {
    @Test
    void scatteredChangesGiveSmallHunksThatRebuildTheText() {
        Random random = new Random(0);
        for (int round = 0; round < 200; round++) {
            List<String> lines = new ArrayList<>(IntStream.range(0, 2000)
                    .mapToObj(i -> "  %v" + i + " = add i32 1, 2")
                    .toList());
            String old = String.join("\n", lines);
            for (int change = 0; change < 5; change++) {
                int at = random.nextInt(lines.size());
                if (random.nextBoolean()) lines.remove(at);
                if (random.nextBoolean()) lines.add(at, "  %v" + change + "x = mul");
            }
            String text = String.join("\n", lines);
            List<Hunk> hunks = Hunk.between(old, text).narrowed(old, text);
            StringBuilder rebuilt = new StringBuilder(old);
            for (int i = hunks.size() - 1; i >= 0; i--)
                rebuilt.replace(
                        hunks.get(i).start(),
                        hunks.get(i).end(),
                        text.substring(hunks.get(i).newStart(), hunks.get(i).newEnd()));
            assertThat(rebuilt).hasToString(text);
            assertThat(hunks.stream().mapToInt(Hunk::size).sum()).isLessThan(2000);
        }
    }
}
