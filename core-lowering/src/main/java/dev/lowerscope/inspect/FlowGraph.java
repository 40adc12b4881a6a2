package dev.lowerscope.inspect;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.syntax.Printer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The blocks of one function of a page, and the branches between them. The entry block is the first. */
public record FlowGraph(Page page, String function, List<Node> nodes, List<Edge> edges) {
    /** A block, and the lines of its first and last instruction. {@code start} is the line of its label, if it has one. */
    public record Node(String label, int start, int first, int last) {}

    /** Between nodes, by their index. The label is the condition, or "". */
    public record Edge(int from, int to, String label) {}

    /** The graph of the function around a line. It may have to parse the page. */
    public static Optional<FlowGraph> at(Page page, int line) {
        return functionAt(page, line).map(function -> {
            List<Block> blocks = function.blocks().stream()
                    .filter(block -> block.first() != null)
                    .toList();
            Map<Block, Integer> indices = new HashMap<>();
            blocks.forEach(block -> indices.put(block, indices.size()));
            List<Edge> edges = new ArrayList<>();
            blocks.forEach(block -> edges.addAll(edges(block, indices)));
            return new FlowGraph(
                    page,
                    function.label(),
                    blocks.stream().map(block -> node(page, block)).toList(),
                    edges);
        });
    }

    static Optional<Function> functionAt(Page page, int line) {
        return page.outline()
                .at(line)
                .flatMap(entry -> page.module().definitions().stream()
                        .filter(function -> function.origin().span().isKnown()
                                && entry.contains(page.text()
                                        .lineOf(function.origin().span().start())))
                        .findFirst());
    }

    private static Node node(Page page, Block block) {
        List<Instruction> body = block.instructions();
        SourceText text = page.text();
        int first = text.lineOf(body.get(0).span().start());
        Span label = block.origin().span();
        String written = label.isKnown() ? text.text().substring(label.start(), label.end()) : "";
        int last = text.lineOf(body.get(body.size() - 1).span().end());
        if (written.endsWith(":"))
            return new Node(written.substring(0, written.length() - 1), text.lineOf(label.start()), first, last);
        return new Node(
                block.equals(block.function().entry())
                        ? "entry"
                        : Printer.operand(block).substring(1),
                first,
                first,
                last);
    }

    /** One edge to each successor, however many conditions lead there. */
    private static List<Edge> edges(Block block, Map<Block, Integer> indices) {
        Instruction terminator = block.terminator();
        if (terminator == null) return List.of();
        List<Block> successors = terminator.successors();
        List<String> conditions = conditions(terminator);
        Map<Integer, String> labels = new LinkedHashMap<>();
        for (int i = 0; i < successors.size(); i++) {
            Integer to = indices.get(successors.get(i));
            if (to != null)
                labels.merge(
                        to, i < conditions.size() ? conditions.get(i) : "", (a, b) -> a.isEmpty() ? b : a + ", " + b);
        }
        int from = requireNonNull(indices.get(block));
        return labels.entrySet().stream()
                .map(edge -> new Edge(from, edge.getKey(), edge.getValue()))
                .toList();
    }

    private static List<String> conditions(Instruction terminator) {
        return switch (terminator.opcode()) {
            case BR -> terminator.successors().size() == 2 ? List.of("true", "false") : List.of();
            case INVOKE -> List.of("normal", "unwind");
            case SWITCH ->
                Stream.concat(
                                Stream.of("default"),
                                terminator.operands().stream()
                                        .skip(1)
                                        .filter(Constant.class::isInstance)
                                        .map(Printer::operand))
                        .toList();
            default -> List.of();
        };
    }
}
