package dev.lowerscope.analysis;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Placeholder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.syntax.Printer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks the shape of one function body: terminators, phis and dominance. */
final class FunctionVerifier {
    private final Function function;
    private final Diagnostics diagnostics;
    private final Dominators dominators;

    FunctionVerifier(Function function, Diagnostics diagnostics) {
        this.function = function;
        this.diagnostics = diagnostics;
        this.dominators = new Dominators(function);
    }

    void verify() {
        // Without all its edges, a function would seem to break every other rule as well.
        if (function.blocks().stream().filter(block -> !checkTerminator(block)).count() == 0) {
            function.blocks().forEach(this::checkBlock);
        }
    }

    private boolean checkTerminator(Block block) {
        if (block.terminator() != null) return true;
        List<Instruction> body = block.instructions();
        Origin end = body.isEmpty() ? block.origin() : body.get(body.size() - 1).origin();
        String message = "block " + Printer.operand(block) + " does not end in a terminator";
        diagnostics.error(Kind.STRUCTURE, end.span(), message, "end it with ret, br, switch or unreachable");
        return false;
    }

    private void checkBlock(Block block) {
        Set<Instruction> earlier = new HashSet<>();
        List<Block> predecessors = block.predecessors();
        boolean atTop = true;
        for (Instruction instruction : block.instructions()) {
            boolean phi = instruction.is(Opcode.PHI);
            if (!atTop && (phi || instruction.opcode().isPad())) {
                error(instruction, instruction.opcode() + " must be at the top of its block");
            }
            atTop &= phi;
            if (instruction.opcode().isTerminator()) checkEdges(instruction);
            if (phi) checkPhi(instruction, predecessors);
            for (int i = 0; i < instruction.operandCount(); i++) checkOperand(instruction, i, earlier);
            earlier.add(instruction);
        }
    }

    private void checkEdges(Instruction terminator) {
        List<Block> successors = terminator.successors();
        if (terminator.next() != null) error(terminator, "a terminator must be the last instruction of its block");
        if (successors.contains(function.entry())) error(terminator, "nothing may branch to the entry block");
        if (!terminator.is(Opcode.INVOKE)) return;
        if (successors.get(1).instructions().stream()
                .noneMatch(instruction -> instruction.opcode().isPad())) {
            error(terminator, "the unwind destination has no landingpad");
        } else if (!function.operandKeywords().contains("personality")) {
            error(terminator, "a function that handles exceptions needs a personality");
        }
    }

    private void checkPhi(Instruction phi, List<Block> predecessors) {
        Map<Value, Integer> edges = new LinkedHashMap<>();
        for (Block predecessor : predecessors) edges.merge(predecessor, 1, Integer::sum);
        Map<Value, Value> incoming = new HashMap<>();
        for (int i = 0; i < phi.operandCount(); i += 2) {
            Value from = phi.operand(i + 1);
            Value other = incoming.put(from, phi.operand(i));
            if (!edges.containsKey(from)) {
                error(phi, Printer.operand(from) + " is not a predecessor of this block");
                return;
            }
            if (other != null
                    && other != phi.operand(i)
                    && !Printer.operand(other).equals(Printer.operand(phi.operand(i)))) {
                error(phi, "the phi has two different values for " + Printer.operand(from));
            }
            edges.merge(from, -1, Integer::sum);
        }
        edges.forEach((from, missing) -> {
            if (missing != 0) error(phi, "the phi needs one value for each edge from " + Printer.operand(from));
        });
    }

    private void checkOperand(Instruction user, int index, Set<Instruction> earlier) {
        Value operand = user.operand(index);
        if (operand instanceof Placeholder || (operand instanceof Instruction gone && !gone.isPlaced())) {
            error(user, "operand " + (index + 1) + " is not defined anywhere");
        } else if (operand instanceof Instruction definition && !dominates(definition, user, index, earlier)) {
            String message = definition == user
                    ? "only a phi may use its own result"
                    : Printer.operand(definition) + " is not defined on every path to this use";
            diagnostics.error(Kind.DOMINANCE, user.span(), message);
        }
    }

    private boolean dominates(Instruction definition, Instruction user, int index, Set<Instruction> earlier) {
        // A phi reads its operand at the end of the incoming block.
        boolean phi = user.is(Opcode.PHI);
        Block where = phi && user.operand(index + 1) instanceof Block from ? from : user.block();
        if (!dominators.isReachable(where)) return true;
        if (definition.is(Opcode.INVOKE)) {
            Block normal = definition.successors().get(0);
            return (phi && where == definition.block() && user.block() == normal)
                    || (dominators.dominates(definition.block(), normal) && dominators.dominates(normal, where));
        }
        if (!phi && where == definition.block()) return earlier.contains(definition);
        return dominators.dominates(definition.block(), where);
    }

    private void error(Instruction at, String message) {
        diagnostics.error(Kind.STRUCTURE, at.span(), message);
    }
}
