package dev.lowerscope.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.ir.type.IntType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SymbolTableTest {
    @Test
    void afterAnyAddsAndRemovalsItAgreesWithAMap() {
        Random random = new Random(0);
        SymbolTable table = new SymbolTable(".");
        Map<String, Value> expected = new HashMap<>();
        // "Aa" and "BB" have one hash, so these names collide in fours.
        List<String> names = IntStream.range(0, 400)
                .mapToObj(i -> (i % 2 == 0 ? "Aa" : "BB") + (i % 4 < 2 ? "Aa" : "BB") + i / 4)
                .toList();
        for (int step = 0; step < 20_000; step++) {
            String name = names.get(random.nextInt(Math.min(names.size(), step + 1)));
            Value present = expected.remove(name);
            if (present != null) {
                table.remove(present);
            } else {
                expected.put(name, named(name));
                table.add(expected.get(name));
            }
            if (step % 100 == 0)
                names.forEach(each -> assertThat(table.get(each)).isSameAs(expected.get(each)));
        }
    }

    @Test
    void numbersAClashAndRemovesOnlyItsOwn() {
        SymbolTable table = new SymbolTable(".");
        List<Value> values = List.of(named("x"), named("x.1"), named("x"));
        values.forEach(table::add);
        table.remove(named("x"));

        assertThat(values).extracting(Value::name).containsExactly("x", "x.1", "x.2");
        assertThat(table.get("x")).isSameAs(values.get(0));
    }

    private static Value named(String name) {
        Value value = new Placeholder(IntType.I32);
        value.setName(name);
        return value;
    }
}
