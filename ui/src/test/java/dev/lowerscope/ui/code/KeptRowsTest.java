package dev.lowerscope.ui.code;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeptRowsTest {
    private static final List<Integer> IN_VIEW =
            IntStream.range(500, 530).boxed().toList();

    /** Rows that differ in more than their digits. */
    private static List<String> rows(int firstNumber) {
        Random random = new Random(0);
        return IntStream.range(0, 1000)
                .mapToObj(i -> "%" + (firstNumber + i) + " = " + (char) ('a' + random.nextInt(26))
                        + (char) ('a' + random.nextInt(26)))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static KeptRows between(List<String> old, List<String> fresh) {
        return new KeptRows(Rope.of(String.join("\n", old)), Rope.of(String.join("\n", fresh)), IN_VIEW);
    }

    @Test
    void onlyTheNewRowInViewIsBuilt() {
        List<String> fresh = rows(0);
        fresh.add(510, "in view");
        fresh.addAll(20, List.of("above", "the view"));
        KeptRows kept = between(rows(0), fresh);

        assertThat(kept.swaps())
                .containsExactly(
                        new RowList.Swap(0, 500, 502), new RowList.Swap(512, 0, 1), new RowList.Swap(533, 470, 470));
        assertThat(Stream.of(3, 505, 515, 900).map(kept::follow)).containsExactly(3, 507, 518, 903);
    }

    @Test
    void theViewHoldsStillWhenAllIsRenumbered() {
        List<String> fresh = rows(1);
        fresh.add(20, "%20 = new");

        assertThat(between(rows(0), fresh).follow(500)).isEqualTo(501);
    }

    @Test
    void aShorterTextWithNothingInCommonIsShownAtItsEnd() {
        KeptRows kept = between(rows(0), List.of("other", "text"));

        assertThat(kept.swaps()).containsExactly(new RowList.Swap(0, 500, 1), new RowList.Swap(2, 499, 0));
    }
}
