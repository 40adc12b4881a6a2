package dev.lowerscope.ui.graph;

import dev.lowerscope.inspect.FlowGraph;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import org.eclipse.elk.alg.layered.options.CycleBreakingStrategy;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.RecursiveGraphLayoutEngine;
import org.eclipse.elk.core.options.CoreOptions;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** A control-flow graph with a place for everything, by the Eclipse Layout Kernel's layered algorithm. Sizes are pixels. */
public record GraphLayout(FlowGraph graph, double width, double height, List<Box> boxes, List<Arrow> arrows) {
    /** More take seconds to lay out, and cannot be read. */
    public static final int MOST_BLOCKS = 500;

    public static final double LINE_HEIGHT = 15;
    public static final double PADDING = 7;

    /** Of the code font at the graph's size. */
    private static final double CHARACTER_WIDTH = 6.6;

    private static final int MOST_LINES = 7;
    private static final int WIDEST_LINE = 40;
    private static final int WIDEST_CONDITION = 16;

    /** A block: its label, and under that its code. */
    public record Box(FlowGraph.Node block, List<String> code, Rectangle2D bounds) {}

    /** {@code back} is whether it runs against the flow, as the edge that closes a loop does. */
    public record Arrow(List<Point2D> points, String label, Point2D labelAt, boolean back) {}

    public static GraphLayout of(FlowGraph graph) {
        ElkNode root = ElkGraphUtil.createGraph();
        root.setProperty(CoreOptions.ALGORITHM, LayeredOptions.ALGORITHM_ID)
                .setProperty(CoreOptions.DIRECTION, Direction.DOWN)
                .setProperty(LayeredOptions.CYCLE_BREAKING_STRATEGY, CycleBreakingStrategy.DEPTH_FIRST)
                .setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 18.0)
                .setProperty(LayeredOptions.SPACING_EDGE_LABEL, 4.0);
        List<List<String>> codes =
                graph.nodes().stream().map(block -> code(graph.page(), block)).toList();
        List<ElkNode> nodes = new ArrayList<>();
        for (int i = 0; i < codes.size(); i++)
            nodes.add(node(root, graph.nodes().get(i).label(), codes.get(i)));
        List<ElkEdge> edges = new ArrayList<>();
        for (var edge : graph.edges()) edges.add(edge(nodes.get(edge.from()), nodes.get(edge.to()), edge.label()));
        new RecursiveGraphLayoutEngine().layout(root, new NullElkProgressMonitor());
        List<Box> boxes = IntStream.range(0, nodes.size())
                .mapToObj(i -> new Box(graph.nodes().get(i), codes.get(i), bounds(nodes.get(i))))
                .toList();
        List<Arrow> arrows = edges.stream().map(GraphLayout::arrow).toList();
        return new GraphLayout(graph, root.getWidth(), root.getHeight(), boxes, arrows);
    }

    /** A long block shows its beginning and its terminator. */
    private static List<String> code(Page page, FlowGraph.Node block) {
        List<String> lines = IntStream.rangeClosed(block.first(), block.last())
                .mapToObj(line -> page.line(line).strip())
                .filter(line -> !line.isEmpty() && !line.startsWith(";"))
                .map(line -> shortened(line, WIDEST_LINE))
                .toList();
        if (lines.size() <= MOST_LINES) return lines;
        String omitted = "; " + Words.count(lines.size() - MOST_LINES + 1, "more line");
        Stream<String> end = Stream.of(omitted, lines.get(lines.size() - 1));
        return Stream.concat(lines.stream().limit(MOST_LINES - 2), end).toList();
    }

    private static String shortened(String text, int width) {
        return text.length() <= width ? text : text.substring(0, width - 1) + "…";
    }

    private static ElkNode node(ElkNode root, String label, List<String> code) {
        int widest = Math.max(
                Math.min(label.length(), WIDEST_LINE) + 1,
                code.stream().mapToInt(String::length).max().orElse(0));
        ElkNode node = ElkGraphUtil.createNode(root);

        node.setDimensions(
                Math.ceil(widest * CHARACTER_WIDTH + 2 * PADDING), (code.size() + 1) * LINE_HEIGHT + 2 * PADDING);
        return node;
    }

    private static ElkEdge edge(ElkNode from, ElkNode to, String condition) {
        ElkEdge edge = ElkGraphUtil.createSimpleEdge(from, to);
        String label = shortened(condition, WIDEST_CONDITION);
        if (!label.isEmpty())
            ElkGraphUtil.createLabel(label, edge).setDimensions(label.length() * CHARACTER_WIDTH, LINE_HEIGHT);
        return edge;
    }

    private static Rectangle2D bounds(ElkNode node) {
        return new Rectangle2D(Math.rint(node.getX()), Math.rint(node.getY()), node.getWidth(), node.getHeight());
    }

    private static Arrow arrow(ElkEdge edge) {
        ElkEdgeSection route = edge.getSections().get(0);
        List<Point2D> points = new ArrayList<>(List.of(new Point2D(route.getStartX(), route.getStartY())));
        route.getBendPoints().forEach(bend -> points.add(new Point2D(bend.getX(), bend.getY())));
        points.add(new Point2D(route.getEndX(), route.getEndY()));
        boolean back = route.getEndY() <= route.getStartY();
        if (edge.getLabels().isEmpty()) return new Arrow(points, "", Point2D.ZERO, back);
        ElkLabel label = edge.getLabels().get(0);
        return new Arrow(points, label.getText(), new Point2D(label.getX(), label.getY()), back);
    }
}
