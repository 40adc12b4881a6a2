package dev.lowerscope.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.type.IntType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UsesTest {
    private final Value value = new Placeholder(IntType.I32);
    private final Value other = new Placeholder(IntType.I32);

    @ParameterizedTest
    @ValueSource(ints = {3, 12, 200})
    void afterAnyAddsAndRemovalsTheyAgreeWithAList(int most) {
        Random random = new Random(most);
        List<User> users = Stream.generate(() -> userOf(List.of())).limit(most).toList();
        List<User> expected = new ArrayList<>();
        for (int step = 0; step < 20_000; step++) {
            if (random.nextInt(most) >= expected.size()) {
                expected.add(users.get(random.nextInt(most)));
                value.addUse(expected.get(expected.size() - 1));
            } else {
                User leaving = expected.get(random.nextInt(expected.size()));
                expected.remove(leaving);
                value.removeUse(leaving);
            }
            assertThat(value.isUsed()).isEqualTo(!expected.isEmpty());
            assertThat(value.hasOneUse()).isEqualTo(expected.size() == 1);
            if (random.nextInt(most) == 0) assertThat(value.uses()).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 16, 17, 1000})
    void aReplacementReachesEveryOperandInOrder(int width) {
        User wide = userOf(Collections.nCopies(width, value));
        User late = userOf(List.of(value));
        Value third = new Placeholder(IntType.I32);
        wide.setOperand(1, third);

        value.replaceAllUsesWith(other);

        assertThat(value.isUsed()).isFalse();
        assertThat(wide.operands()).hasSize(width).containsOnly(other, third).containsOnlyOnce(third);
        assertThat(wide.operand(1)).isSameAs(third);
        assertThat(other.uses()).hasSize(width).endsWith(late);
        assertThat(other.users()).map(User.class::cast).containsExactly(wide, late);
    }

    @Test
    void metadataFollowsAReplacementButIsNoUse() {
        List<Metadata.OfValue> mentions =
                Stream.generate(() -> new Metadata.OfValue(value)).limit(20).toList();
        assertThat(value.isUsed()).isFalse();
        User user = userOf(List.of(value));
        assertThat(value.hasOneUse()).isTrue();

        value.replaceAllUsesWith(other);

        assertThat(mentions).map(Metadata.OfValue::value).containsOnly(other);
        assertThat(other.uses()).containsExactly(user);
    }

    private static User userOf(List<Value> operands) {
        User user = new Instruction(Opcode.ADD, Set.of(), Detail.NONE, IntType.I32, operands);
        user.setLinked(true);
        return user;
    }
}
