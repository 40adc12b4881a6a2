package dev.lowerscope.image.sample;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;

/** Has each form of lambda and of record, and gives what they compute. */
public final class Sugar extends ArrayList<Object> implements Supplier<List<Object>> {
    private record Fields(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text) {}

    private record Empty() {}

    private interface Greeter {
        private String name() {
            return "interface";
        }

        static String loud(String text) {
            return text + "!";
        }

        default String greet() {
            Supplier<String> own = this::name;
            UnaryOperator<String> shared = Greeter::loud;
            Supplier<String> both = () -> shared.apply(own.get() + name());
            return both.get();
        }
    }

    @Override
    public List<Object> get() {
        inherited();
        captures(1L << 40, 0.5, "text");
        conversions();
        references();
        records();
        return List.copyOf(this);
    }

    private void inherited() {
        addAll(List.of(1, 2, 3));
        BiConsumer<Integer, Integer> isProtected = this::removeRange;
        isProtected.accept(0, 1);
        Supplier<Integer> ofSuper = super::size;
        add(ofSuper.get());
    }

    private void captures(long wide, double real, String text) {
        IntFunction<String> all = last -> wide + " " + real + text + size() + last;
        add(all.apply(7));
        Supplier<Supplier<String>> nested = () -> () -> "nothing";
        add(nested.get().equals(nested.get()));
    }

    private static long twice(long value) {
        return 2 * value;
    }

    private void conversions() {
        IntToLongFunction widens = Sugar::twice;
        Function<Integer, Object> unboxesAndBoxes = Sugar::twice;
        ToDoubleFunction<Character> fromCharacter = Sugar::twice;
        ToIntFunction<String> fromGeneric = Map.of("key", 4)::get;
        Predicate<String> flag = Map.of("key", true)::get;
        DoubleSupplier fromInt = this::size;
        LongConsumer dropsLong = Sugar::twice;
        LongConsumer boxes = this::add;
        dropsLong.accept(1);
        boxes.accept(5);
        addAll(List.of(widens.applyAsLong(1 << 30), unboxesAndBoxes.apply(3), fromCharacter.applyAsDouble('a')));
        addAll(List.of(fromGeneric.applyAsInt("key"), flag.test("key"), fromInt.getAsDouble()));
    }

    private void references() {
        Supplier<Object> isPrivate = Empty::new;
        Function<String, StringBuilder> constructor = StringBuilder::new;
        BiFunction<String, Integer, Character> unbound = String::charAt;
        ToIntFunction<List<String>> ofInterface = List::size;
        IntFunction<long[]> array = long[]::new;
        Consumer<Object> bound = this::add;
        bound.accept(isPrivate.get().toString());
        addAll(List.of(constructor.apply("made").toString(), unbound.apply("abc", 1), array.apply(3).length));
        addAll(List.of(ofInterface.applyAsInt(List.of("one")), new Greeter() {}.greet()));
    }

    /** Each differs from the first in one field. */
    private void records() {
        List<Object> values = new ArrayList<>(List.of(new Empty(), new Empty()));
        for (int i = -2; i < 11; i++) {
            values.add(new Fields(
                    i == 0,
                    (byte) (i == 1 ? -1 : 1),
                    i == 2 ? 'b' : 'a',
                    (short) (i == 3 ? -1 : 1),
                    i == 4 ? -1 : 1,
                    i == 5 ? 1L << 40 : 0,
                    i == 6 ? -0f : 0f,
                    i == 7 ? 0 : Double.NaN,
                    i == 8 ? null : "text" + (i == 9)));
        }
        for (Object one : values) {
            addAll(List.of(one.hashCode(), one.toString()));
            values.forEach(other -> add(one.equals(other)));
        }
    }
}
