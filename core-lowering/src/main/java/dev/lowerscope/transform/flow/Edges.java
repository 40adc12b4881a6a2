package dev.lowerscope.transform.flow;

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
import java.util.List;
import java.util.function.Predicate;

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
        Instruction branch = edge.from().end();
        for (int i = 0; i < branch.operandCount(); i++) {
            if (branch.operand(i) == edge.to()) branch.setOperand(i, target);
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
        List<Edge> rest = new ArrayList<>(edges);
        for (Block target : targets(edges)) {
            Instruction end = target.end();
            if (end != target.first()
                    || end.operandCount() > 0
                    || isTaken.test(target)
                    || targets(rest).size() == 1) continue;
            for (Edge edge : edges) {
                if (edge.to() != target) continue;
                Block own = newBlock(target, ".early", "return early");
                own.end().erase();
                Branching.terminate(own, end.opcode(), List.of(), own.origin());
                redirect(edge, own);
                rest.remove(edge);
            }
        }
        return rest;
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
        for (Edge edge : edges) {
            Block last = edge.from().successors().size() == 1 ? edge.from() : split(edge, rule);
            context.before(last.end(), rule).store(ConstantInt.i32(targets.indexOf(edge.to())), route, 0);
            redirect(new Edge(last, edge.to()), join);
        }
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
