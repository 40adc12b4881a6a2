package dev.lowerscope.spirv.module;

import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.spirv.table.Entry;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What can follow an opcode. */
public sealed interface Operand permits Op, Operand.Literal, Operand.Text, Operand.Named {
    /** The bits of an integer or, with a {@code format}, of a float. A wide one takes two words. */
    record Literal(long bits, boolean wide, @Nullable FloatType format, boolean signed) implements Operand {
        public Literal(long bits, boolean wide, @Nullable FloatType format) {
            this(bits, wide, format, false);
        }
    }

    /** A string, one byte to a {@code char}. */
    record Text(String bytes) implements Operand {}

    /** An enumerant, the bits of a mask, or an instruction that another one names. */
    record Named(List<Entry> entries) implements Operand {
        public long number() {
            long number = 0;
            for (Entry entry : entries) number |= entry.number();
            return number;
        }
    }

    static Literal literal(long word) {
        return new Literal(word & 0xFFFF_FFFFL, false, null);
    }

    static Named of(Entry entry) {
        return new Named(List.of(entry));
    }

    static List<Operand> concat(List<? extends Operand> first, List<? extends Operand> rest) {
        return Stream.<Operand>concat(first.stream(), rest.stream()).toList();
    }

    /** How many words it takes in the binary. */
    default int words() {
        if (this instanceof Text text) return text.bytes().length() / 4 + 1;
        return this instanceof Literal literal && literal.wide() ? 2 : 1;
    }
}
