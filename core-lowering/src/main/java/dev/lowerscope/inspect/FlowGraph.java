package dev.lowerscope.inspect;

import dev.lowerscope.syntax.Statement;
import dev.lowerscope.syntax.Statement.Operand;
import dev.lowerscope.syntax.Statement.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The blocks of one function of a page, and the branches between them. The entry block is the first. */
public record FlowGraph(Page page, String function, List<Node> nodes, List<Edge> edges) {
    /** A block, and the lines of its first and last instruction. {@code start} is the line of its label, if it has one. */
    public record Node(String label, int start, int first, int last) {}

    /** Between nodes, by their index. The label is the condition, or "". */
    public record Edge(int from, int to, String label) {}

    /** A label, and the instructions after it. The entry block may have none. */
    private record Block(@Nullable Statement label, List<Statement> body) {
        String name() {
            return label == null ? "" : label.definedName();
        }

        Statement last() {
            return body.get(body.size() - 1);
        }
    }

    /** The graph of the function around a line. */
    public static Optional<FlowGraph> at(Page page, int line) {
        return page.outline().at(line).map(function -> {
            List<Block> blocks = blocks(page, function);
            Map<String, Integer> indices = new HashMap<>();
            for (int i = 0; i < blocks.size(); i++)
                indices.putIfAbsent(blocks.get(i).name(), i);
            List<Edge> edges = new ArrayList<>();
            for (int i = 0; i < blocks.size(); i++) {
                Statement last = blocks.get(i).last();
                if (page.notation().roleOf(last) == Role.TERMINATOR) edges.addAll(edges(i, last, indices));
            }
            List<Node> nodes = blocks.stream().map(block -> node(page, block)).toList();
            return new FlowGraph(page, function.name(), nodes, edges);
        });
    }

    private static List<Block> blocks(Page page, Outline.Entry function) {
        List<Block> blocks = new ArrayList<>(List.of(new Block(null, new ArrayList<>())));
        page.statements(function.first(), function.last(), role -> true).forEach(statement -> {
            Role role = page.notation().roleOf(statement);
            // Where instructions mark the blocks, those before the first label are the function's heading.
            boolean inBlock = page.isIr() || blocks.size() > 1;
            if (role == Role.LABEL) blocks.add(new Block(statement, new ArrayList<>()));
            else if (inBlock && (role == Role.INSTRUCTION || role == Role.TERMINATOR))
                blocks.get(blocks.size() - 1).body().add(statement);
        });
        blocks.removeIf(block -> block.body().isEmpty());
        return blocks;
    }

    private static Node node(Page page, Block block) {
        int first = page.firstLine(block.body().get(0));
        int last = page.lastLine(block.last());
        return block.label() == null
                ? new Node("entry", first, first, last)
                : new Node(block.name().substring(1), page.lastLine(block.label()), first, last);
    }

    /** One edge to each successor, however many conditions lead there. */
    private static List<Edge> edges(int from, Statement terminator, Map<String, Integer> indices) {

        List<Operand> operands = terminator.operands();
        Map<Integer, String> labels = new LinkedHashMap<>();
        for (int i = 0; i < operands.size(); i++) {
            Integer to = indices.get(operands.get(i).text());
            if (to != null) labels.merge(to, condition(terminator, i), (a, b) -> a.isEmpty() ? b : a + ", " + b);
        }
        return labels.entrySet().stream()
                .map(edge -> new Edge(from, edge.getKey(), edge.getValue()))
                .toList();
    }

    /** When a terminator goes to the label that is its operand at an index. SPIR-V's have the operands of LLVM's. */
    private static String condition(Statement terminator, int index) {
        List<Operand> operands = terminator.operands();
        String opcode = terminator.opcode().toLowerCase(Locale.ROOT).replaceFirst("^op", "");
        return switch (opcode) {
            case "br", "branchconditional" -> index == 0 ? "" : index == 1 ? "true" : "false";
            case "invoke" -> index == operands.size() - 1 ? "unwind" : "normal";
            case "switch" -> index <= 1 ? "default" : operands.get(index - 1).text();
            default -> "";
        };
    }
}
