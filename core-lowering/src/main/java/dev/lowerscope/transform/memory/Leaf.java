package dev.lowerscope.transform.memory;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.transform.Members;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A part of a type that is no array and no struct: its type, its distance from the start, and the indices that lead to it. */
public record Leaf(Type type, long offset, List<Integer> path) {
    /** More would make more code than anyone could read. */
    public static final int LIMIT = 65_536;

    /** All the leaves of a type, without the gaps of a cbuffer's layout. */
    public static List<Leaf> of(Type type, DataLayout layout) {
        return within(type, 0, Long.MAX_VALUE, layout);
    }

    /** The leaves that have a byte in the range. */
    public static List<Leaf> within(Type type, long from, long to, DataLayout layout) {
        List<Leaf> leaves = new ArrayList<>();
        new Leaf(type, 0, List.of()).collect(from, to, layout, leaves);
        return leaves;
    }

    private void collect(long from, long to, DataLayout layout, List<Leaf> leaves) {
        if (offset >= to
                || offset + layout.storeSize(type) <= from
                || layout.storeSize(type) == 0
                || DataLayout.isPadding(type)) return;
        if (!type.isAggregate()) {
            if (leaves.size() == LIMIT) throw tooMany();
            leaves.add(this);
            return;
        }
        long first = type instanceof ArrayType ? Math.max(0, from - offset) / layout.stride(type) : 0;
        for (long i = first; i < type.memberCount() && offset + layout.offset(type, i) < to; i++) {
            List<Integer> longer =
                    Stream.concat(path.stream(), Stream.of((int) i)).toList();
            new Leaf(requireNonNull(type.member(i)), offset + layout.offset(type, i), longer)
                    .collect(from, to, layout, leaves);
        }
    }

    public static Rejection tooMany() {
        return new Rejection(Kind.LIMIT, "cannot move more than " + Words.count(LIMIT, "value") + " at once");
    }

    public Value extractFrom(IrBuilder builder, Value whole) {
        Value known = Members.inserted(whole, path);
        if (known != null) return known;
        Value part = whole;
        for (int index : path) part = builder.extractValue(part, index);
        return part;
    }

    public Value insertInto(IrBuilder builder, Value whole, Value part) {
        if (path.isEmpty()) return part;
        return builder.make(Opcode.INSERTVALUE, Set.of(), new Detail.Member(path), whole.type(), List.of(whole, part));
    }
}
