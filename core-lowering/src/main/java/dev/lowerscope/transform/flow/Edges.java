package dev.lowerscope.transform.flow;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.pass.PassContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Redraws the edges of a function that has no phis. */
public record Edges(PassContext context) {
    public record Edge(Block from, Block to) {}

    /** A block that only branches on, or with no target is unreachable. It is put in its place at the end. */
    public Block newBlock(Block model, String suffix, String rule, Block... target) {
        Block block = new Block(model.function());
        block.setName(model.derivedName(suffix));
        block.setOrigin(context.origin(model.end().span(), rule));
        model.function().append(block);
        Branching.terminate(
                block, target.length == 0 ? Opcode.UNREACHABLE : Opcode.BR, List.of(target), block.origin());
        return block;
    }

    public static void redirect(Edge edge, Block target) {
        redirect(Map.of(edge, target));
    }

    /** Gives each edge its new target, in one sweep of each branch: a switch may have thousands. */
    public static void redirect(Map<Edge, Block> targets) {
        for (Block from : targets.keySet().stream().map(Edge::from).distinct().toList()) {
            Instruction branch = from.end();
            for (int i = 0; i < branch.operandCount(); i++) {
                Block target = branch.operand(i) instanceof Block to ? targets.get(new Edge(from, to)) : null;
                if (target != null) branch.setOperand(i, target);
            }
        }
    }

    /** Puts a new block on the edge. */
    public Block split(Edge edge, String rule) {
        Block middle = newBlock(edge.from(), ".edge", rule, edge.to());
        redirect(edge, middle);
        return middle;
    }

    public static List<Block> targets(List<Edge> edges) {
        return edges.stream().map(Edge::to).distinct().toList();
    }

    /** While the edges have several targets, those to a block that only returns get a return of their own. Gives the rest. */
    public List<Edge> withEarlyReturns(List<Edge> edges, Predicate<Block> isTaken) {
        Map<Block, List<Edge>> byTarget =
                edges.stream().collect(Collectors.groupingBy(Edge::to, LinkedHashMap::new, Collectors.toList()));
        Map<Edge, Block> returning = new LinkedHashMap<>();
        for (Block target : List.copyOf(byTarget.keySet())) {
            Instruction end = target.end();
            if (end != target.first() || end.operandCount() > 0 || isTaken.test(target) || byTarget.size() == 1)
                continue;
            for (Edge edge : requireNonNull(byTarget.remove(target))) {
                Block own = newBlock(target, ".early", "return early");
                own.end().erase();
                Branching.terminate(own, end.opcode(), List.of(), own.origin());
                returning.put(edge, own);
            }
        }
        redirect(returning);
        return edges.stream().filter(edge -> !returning.containsKey(edge)).toList();
    }

    /** Leads the edges through one new block. If they have several targets, each sets a number by which that block goes on. */
    public Block funnel(List<Edge> edges, Block header, String rule) {
        List<Block> targets = targets(edges);
        Block join = newBlock(header, ".merge", rule, targets.get(0));
        if (targets.size() == 1) {
            edges.forEach(edge -> redirect(edge, join));
            return join;
        }
        Instruction route = Demotion.newSlot(context, header.end(), IntType.I32, "route");
        Map<Block, Integer> numbers = new HashMap<>();
        targets.forEach(target -> numbers.put(target, numbers.size()));
        Map<Edge, Block> moved = new LinkedHashMap<>();
        for (Edge edge : edges) {
            boolean alone = edge.from().end().operandCount() == 1;
            Block last = alone ? edge.from() : newBlock(edge.from(), ".edge", rule, join);
            context.before(last.end(), rule).store(ConstantInt.i32(requireNonNull(numbers.get(edge.to()))), route, 0);
            moved.put(edge, alone ? join : last);
        }
        redirect(moved);
        IrBuilder builder = context.before(join.end(), rule);
        Value number = builder.load(IntType.I32, route, 0);
        List<Value> operands = new ArrayList<>(
                List.of(targets.size() == 2 ? builder.compare(Condition.EQ, number, 0) : number, targets.get(0)));
        for (int i = 1; i < targets.size(); i++)
            operands.addAll(
                    targets.size() == 2 ? List.of(targets.get(i)) : List.of(ConstantInt.i32(i), targets.get(i)));
        join.end().erase();
        Branching.terminate(join, targets.size() == 2 ? Opcode.BR : Opcode.SWITCH, operands, join.origin());
        return join;
    }
}
