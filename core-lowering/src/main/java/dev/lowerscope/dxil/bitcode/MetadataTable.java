package dev.lowerscope.dxil.bitcode;

import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.source.Rejection;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Numbers metadata as it is asked for, and the kinds of attachment. */
final class MetadataTable {
    private static final int BLOCK = 15;
    private static final int STRING = 1;
    private static final int VALUE = 2;
    private static final int NODE = 3;
    private static final int NAME = 4;
    private static final int DISTINCT_NODE = 5;
    private static final int KIND = 6;
    private static final int NAMED_NODES = 10;

    private record Mention(long type, long value) {}

    private final TypeTable types;
    private final ValueTable values;
    private final Map<Object, Integer> ids = new LinkedHashMap<>();
    private final Map<String, Integer> kinds = new LinkedHashMap<>();
    private final Set<MetadataNode> open = new HashSet<>();

    MetadataTable(TypeTable types, ValueTable values) {
        this.types = types;
        this.values = values;
    }

    /** Operands come first, except where a node leads back to itself. */
    long of(Metadata metadata) {
        if (metadata instanceof MetadataNode node && !ids.containsKey(node) && open.add(node)) {
            if (!node.kind().isEmpty())
                throw Rejection.unsupported("a container is written without " + node.kind())
                        .at(node.origin().span());
            node.operands().stream()
                    .filter(operand -> !operand.equals(Metadata.NULL))
                    .forEach(this::of);
        }
        Object key = metadata instanceof Metadata.OfValue mention
                ? new Mention(types.of(mention.value().type()), values.of(mention.value()))
                : metadata;
        return ids.computeIfAbsent(key, unused -> ids.size());
    }

    long kind(String name) {
        return kinds.computeIfAbsent(name, unused -> kinds.size());
    }

    void writeTo(Bitstream module, Collection<Metadata.Named> named) {
        Bitstream block = new Bitstream();
        for (Object entry : List.copyOf(ids.keySet())) {
            if (entry instanceof Metadata.Text text) block.text(STRING, text.bytes());
            else if (entry instanceof Mention mention) block.record(VALUE, mention.type(), mention.value());
            else if (entry instanceof MetadataNode node)
                block.record(
                        node.isDistinct() ? DISTINCT_NODE : NODE,
                        node.operands().stream()
                                .mapToLong(operand -> operand.equals(Metadata.NULL) ? 0 : of(operand) + 1));
        }
        for (Metadata.Named each : named) {
            block.text(NAME, each.name());
            block.record(NAMED_NODES, each.nodes().stream().mapToLong(this::of));
        }
        module.block(BLOCK, block);
        Bitstream names = new Bitstream();
        kinds.forEach((name, id) -> names.text(KIND, name, id));
        module.block(BLOCK, names);
    }
}
