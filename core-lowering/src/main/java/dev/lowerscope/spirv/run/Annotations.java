package dev.lowerscope.spirv.run;

import dev.lowerscope.ir.Spelling;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.table.Spv;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The names and the decorations of a binary's ids. */
final class Annotations {
    private record Key(Op target, long member, String decoration) {}

    /** Its operands start at {@code first}. */
    record Decoration(Op op, int first) {}

    private static final long WHOLE = -1;

    private final Map<Key, Decoration> decorations = new HashMap<>();
    private final Map<Op, List<Op>> groups = new HashMap<>();
    private final Map<Op, String> names = new HashMap<>();

    Annotations(List<Op> ops) {
        for (Op op : ops) {
            switch (op.entry().bareName()) {
                case "Name" -> names.putIfAbsent(op.op(0), Spelling.readable(op.text(1)));
                case "Decorate", "DecorateId" ->
                    decorations.put(new Key(op.op(0), WHOLE, op.enumerant(1)), new Decoration(op, 2));
                case "MemberDecorate" ->
                    decorations.put(new Key(op.op(0), op.number(1), op.enumerant(2)), new Decoration(op, 3));
                case "GroupDecorate" ->
                    IntStream.range(1, op.operandCount())
                            .forEach(i -> groups.computeIfAbsent(op.op(i), unused -> new ArrayList<>())
                                    .add(op.op(0)));
                default -> {}
            }
            if (op.is(Spv.OpDecorate) && op.enumerant(1).equals("FuncParamAttr"))
                decorations.put(new Key(op.op(0), WHOLE, op.enumerant(2)), new Decoration(op, 3));
        }
    }

    /** An attribute of a parameter counts as a decoration of its own name. */
    Optional<Decoration> find(Op target, String decoration) {
        return Stream.concat(Stream.of(target), groups.getOrDefault(target, List.of()).stream())
                .flatMap(each -> ofMember(each, WHOLE, decoration).stream())
                .findFirst();
    }

    Optional<Decoration> ofMember(Op struct, long member, String decoration) {
        return Optional.ofNullable(decorations.get(new Key(struct, member, decoration)));
    }

    boolean has(Op target, String decoration) {
        return find(target, decoration).isPresent();
    }

    OptionalLong number(Op target, String decoration) {
        return number(find(target, decoration));
    }

    static OptionalLong number(Optional<Decoration> decoration) {
        return decoration.stream()
                .mapToLong(found -> found.op.number(found.first))
                .findFirst();
    }

    /** The name under which it is linked, or else the one for people; "" if it has neither. */
    String name(Op target) {
        return find(target, "LinkageAttributes")
                .map(found -> Spelling.readable(found.op.text(found.first)))
                .orElse(names.getOrDefault(target, ""));
    }
}
