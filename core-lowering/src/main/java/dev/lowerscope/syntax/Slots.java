package dev.lowerscope.syntax;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.metadata.MetadataNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The numbers of unnamed values, metadata nodes and attribute groups, given out in LLVM's order. */
final class Slots {
    /** The fields that LLVM holds, and so numbers, in another order than it writes them. */
    private static final Map<String, List<String>> FIELDS_FIRST = Map.of(
            "DISubprogram", List.of("file", "scope", "type", "unit", "declaration", "retainedNodes", "containingType"),
            "DIDerivedType", List.of("file"),
            "DICompositeType", List.of("file"),
            "DILexicalBlock", List.of("file"),
            "DILexicalBlockFile", List.of("file"),
            "DIModule", List.of("file"));

    private final Map<Value, Integer> unnamedGlobals = new HashMap<>();
    private final Map<Function, Map<Value, Integer>> locals = new HashMap<>();
    private final Map<MetadataNode, Integer> nodes = new LinkedHashMap<>();
    private final Map<AttributeSet, Integer> groups = new LinkedHashMap<>();

    /** Calls share few sets, and a set is slow to hash. */
    private final IdentityHashMap<AttributeSet, Integer> sameGroups = new IdentityHashMap<>();

    Slots() {}

    /** Numbers what LLVM numbers before it prints any function. The rest is numbered when it is first printed. */
    Slots(IrModule module) {
        List<Global> globals = module.globals();
        globals.stream()
                .filter(global -> global.name() == null)
                .forEach(global -> unnamedGlobals.put(global, unnamedGlobals.size()));
        for (Global global : globals) {
            if (!global.attributes().function().isEmpty())
                of(global.attributes().function());
            if (global instanceof GlobalVariable) global.attachments().forEach(attachment -> add(attachment.node()));
        }
        module.namedMetadata().values().forEach(named -> named.nodes().forEach(this::add));
    }

    /** The number of an unnamed value, or -1 if it is in no module. */
    int of(Value value) {
        Function owner = null;
        if (value instanceof Instruction instruction && instruction.isPlaced()) owner = instruction.function();
        else if (value instanceof Block block) owner = block.function();
        else if (value instanceof Argument argument) owner = argument.function();
        return (owner == null ? unnamedGlobals : locals.computeIfAbsent(owner, Slots::number)).getOrDefault(value, -1);
    }

    private static Map<Value, Integer> number(Function function) {
        Map<Value, Integer> numbers = new HashMap<>();
        for (Argument argument : function.arguments()) number(argument, numbers);
        for (Block block : function.blocks()) {
            number(block, numbers);
            for (Instruction at = block.first(); at != null; at = at.next()) number(at, numbers);
        }
        return numbers;
    }

    private static void number(Value local, Map<Value, Integer> numbers) {
        if (local.name() == null && !local.type().isVoid()) numbers.put(local, numbers.size());
    }

    int of(AttributeSet group) {
        return sameGroups.computeIfAbsent(group, unused -> groups.computeIfAbsent(group, fresh -> groups.size()));
    }

    int of(MetadataNode node) {
        if (!nodes.containsKey(node)) add(node);
        return requireNonNull(nodes.get(node));
    }

    /** Numbers the node and all below it, parents first. Debug info is too deep for recursion. */
    void add(MetadataNode root) {
        Deque<MetadataNode> waiting = new ArrayDeque<>(List.of(root));
        while (!waiting.isEmpty()) {
            MetadataNode node = waiting.pop();
            if (node.isInline() || nodes.putIfAbsent(node, nodes.size()) != null) continue;
            List<MetadataNode> children = children(node);
            for (int i = children.size() - 1; i >= 0; i--) waiting.push(children.get(i));
        }
    }

    private static List<MetadataNode> children(MetadataNode node) {
        List<MetadataNode> children = new ArrayList<>();
        for (String label : FIELDS_FIRST.getOrDefault(node.kind(), List.of())) {
            if (node.get(node.labels().indexOf(label)) instanceof MetadataNode child) children.add(child);
        }
        for (MetadataNode child : node.nodes()) {
            children.addAll(child.kind().equals(MetadataNode.BARE_LIST) ? child.nodes() : List.of(child));
        }
        return children;
    }

    List<MetadataNode> nodes() {
        return List.copyOf(nodes.keySet());
    }

    Collection<AttributeSet> groups() {
        return groups.keySet();
    }
}
