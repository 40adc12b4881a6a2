package dev.lowerscope.ir.metadata;

import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A tuple, or a specialized node such as {@code !DILocation(line: 3)}. It is empty until it is defined. */
public final class MetadataNode implements Metadata {
    /** The kind of the {@code {...}} list in a {@code !GenericDINode}. */
    public static final String BARE_LIST = "{}";

    private String kind = "";
    private boolean distinct;
    private List<String> labels = List.of();
    private List<Metadata> operands = List.of();
    private Origin origin = Origin.NONE;

    public static MetadataNode tuple(List<? extends Metadata> operands, Origin origin) {
        MetadataNode node = new MetadataNode();
        node.define("", List.of(), operands);
        node.setOrigin(origin);
        return node;
    }

    /** {@code labels} has one entry for each operand, or none at all. */
    public void define(String kind, List<String> labels, List<? extends Metadata> operands) {
        this.kind = kind;
        this.labels = List.copyOf(labels);
        this.operands = List.copyOf(operands);
    }

    /** Such as {@code DILocation}; empty for a tuple. */
    public String kind() {
        return kind;
    }

    public boolean isDistinct() {
        return distinct;
    }

    public void setDistinct(boolean distinct) {
        this.distinct = distinct;
    }

    /** Whether it is always written where it is used, and never gets a number. */
    public boolean isInline() {
        return kind.equals("DIExpression") || kind.equals("DIArgList") || kind.equals(BARE_LIST);
    }

    public List<String> labels() {
        return labels;
    }

    public List<Metadata> operands() {
        return operands;
    }

    public Origin origin() {
        return origin;
    }

    public void setOrigin(Origin origin) {
        this.origin = origin;
    }

    /** The operand, or {@link Metadata#NULL} past the end. */
    public Metadata get(int index) {
        return index >= 0 && index < operands.size() ? operands.get(index) : NULL;
    }

    /** A field of a specialized node. */
    public Metadata get(String label) {
        return get(labels.indexOf(label));
    }

    public @Nullable MetadataNode node(String label) {
        return node(labels.indexOf(label));
    }

    public @Nullable MetadataNode node(int index) {
        return get(index) instanceof MetadataNode node ? node : null;
    }

    public @Nullable Value value(int index) {
        return get(index) instanceof OfValue mention ? mention.value() : null;
    }

    public long number(int index, long fallback) {
        return value(index) instanceof ConstantInt constant ? constant.unsigned() : fallback;
    }

    /** The string, or "" if the operand is none. */
    public String text(int index) {
        return get(index) instanceof Text text ? text.bytes() : "";
    }

    /** Visits the values that these nodes and the nodes below them mention. */
    public static void forEachValue(List<MetadataNode> roots, Consumer<Value> visit) {
        Set<Metadata> seen = new HashSet<>();
        Deque<Metadata> waiting = new ArrayDeque<>(roots);
        while (!waiting.isEmpty()) {
            Metadata next = waiting.pop();
            if (next instanceof OfValue mention) visit.accept(mention.value());
            else if (next instanceof MetadataNode node && seen.add(node)) waiting.addAll(node.operands);
        }
    }

    /** The operands that are nodes. */
    public List<MetadataNode> nodes() {
        return operands.stream()
                .filter(MetadataNode.class::isInstance)
                .map(MetadataNode.class::cast)
                .toList();
    }
}
