package dev.lowerscope.reduce;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.Attribute;
import dev.lowerscope.ir.metadata.DebugInfo;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.flow.Branching;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The ways to make a module smaller. Each lists its changes, of which any stretch can be made by itself. */
final class Reductions {
    interface Reduction {
        List<Runnable> changes(IrModule module);
    }

    /** The coarse ones first, so that the fine ones have little left to try. */
    static final List<Reduction> ALL = List.of(
            module -> DebugInfo.isIn(module) ? List.of(() -> DebugInfo.strip(module)) : List.of(),
            Reductions::functions,
            Reductions::returns,
            module -> branches(module, 0),
            module -> branches(module, 1),
            module -> instructions(module, Constant::zero),
            Reductions::mergedBlocks,
            Reductions::results,
            Reductions::shortcuts,
            Reductions::operands,
            module -> instructions(module, Constant::poison),
            Reductions::variables,
            Reductions::describedVariables,
            Reductions::trimmings,
            Reductions::annotations);

    private Reductions() {}

    private static <T> List<Runnable> each(Stream<T> things, Consumer<T> change) {
        return things.<Runnable>map(thing -> () -> change.accept(thing)).toList();
    }

    /** A function goes with its calls. */
    private static List<Runnable> functions(IrModule module) {
        return each(module.definitions().stream(), function -> {
            function.users().stream()
                    .filter(user -> user.calledFunction() == function && user.is(Opcode.CALL))
                    .forEach(call -> remove(call, Constant::zero));
            module.remove(function);
        });
    }

    private static void remove(Instruction instruction, java.util.function.Function<Type, Constant> standIn) {
        if (!instruction.isPlaced()) return;
        if (instruction.isUsed())
            instruction.replaceAllUsesWith(
                    instruction.type() instanceof TargetType
                            ? Constant.poison(instruction.type())
                            : standIn.apply(instruction.type()));
        instruction.erase();
    }

    /** A token has no constant to stand in for it, so it goes only when its uses have. */
    private static List<Runnable> instructions(IrModule module, java.util.function.Function<Type, Constant> standIn) {
        Stream<Instruction> removable = module.instructions().stream()
                .filter(each -> !each.opcode().isTerminator() && !(each.type() == BasicType.TOKEN && each.isUsed()));
        return each(removable, instruction -> remove(instruction, standIn));
    }

    /** A block returns, where it went on. */
    private static List<Runnable> returns(IrModule module) {
        return each(module.instructions(Opcode.BR, Opcode.SWITCH).stream(), branch -> {
            Type result = branch.isPlaced() ? branch.function().signature().result() : BasicType.VOID;
            replaceTerminator(branch, Opcode.RET, result.isVoid() ? List.of() : List.of(Constant.zero(result)));
        });
    }

    /** A branch always goes one way. */
    private static List<Runnable> branches(IrModule module, int way) {
        return each(
                module.instructions(Opcode.BR, Opcode.SWITCH).stream()
                        .filter(branch -> branch.successors().size() > 1),
                branch -> {
                    if (branch.isPlaced())
                        replaceTerminator(
                                branch, Opcode.BR, List.of(branch.successors().get(way)));
                });
    }

    private static void replaceTerminator(Instruction old, Opcode opcode, List<Value> operands) {
        if (!old.isPlaced()) return;
        Block block = old.block();
        List<Block> lost = new ArrayList<>(old.successors());
        operands.forEach(lost::remove);
        old.erase();
        Branching.terminate(block, opcode, operands, old.origin());
        for (Block successor : lost)
            successor.instructions().stream()
                    .filter(each -> each.is(Opcode.PHI))
                    .forEach(phi -> dropInput(phi, block));
        DeadCode.removeUnreachableBlocks(block.function());
    }

    private static void dropInput(Instruction phi, Block from) {
        List<Value> operands = new ArrayList<>(phi.operands());
        int at = operands.indexOf(from);
        if (at > 0) operands.subList(at - 1, at + 1).clear();
        phi.setOperands(operands);
    }

    /** A block joins the one that is the only way to it, and has no other way on. */
    private static List<Runnable> mergedBlocks(IrModule module) {
        Predicate<Block> follows = block -> block.predecessors().size() == 1
                && block.predecessors().get(0) != block
                && block.predecessors().get(0).end().is(Opcode.BR)
                && block.predecessors().get(0).successors().size() == 1;
        return each(
                module.definitions().stream()
                        .flatMap(function -> function.blocks().stream())
                        .filter(follows),
                block -> {
                    if (!follows.test(block)) return;
                    Block first = block.predecessors().get(0);
                    first.end().erase();
                    for (Instruction moved : block.instructions()) {
                        if (moved.is(Opcode.PHI)) moved.replaceWith(moved.operand(0));
                        else moved.moveToEndOf(first);
                    }
                    block.replaceAllUsesWith(first);
                    block.function().removeBlocks(Set.of(block));
                });
    }

    /** A function of one block that nothing calls returns a value early, which keeps that alive without all that stored it. */
    private static List<Runnable> results(IrModule module) {
        Stream<Instruction> early = module.definitions().stream()
                .filter(function -> function.blocks().size() == 1 && !function.isUsed())
                .flatMap(function -> function.instructions().stream())
                .filter(each -> each.users().stream().anyMatch(user -> !user.is(Opcode.RET)))
                .filter(each -> each.type() != BasicType.TOKEN
                        && !(each.type() instanceof TargetType || each.type() instanceof PointerType));
        return each(early, value -> {
            if (value.isPlaced()) returnEarly(module, value);
        });
    }

    private static void returnEarly(IrModule module, Instruction value) {
        Function old = value.function();
        FunctionType signature = new FunctionType(value.type(), old.signature().parameters(), false);
        Function fresh = new Function(module.pointerTo(signature, 0), signature);
        Block body = new Block(fresh);
        fresh.append(body);
        for (int i = 0; i < old.arguments().size(); i++)
            old.arguments().get(i).replaceAllUsesWith(fresh.arguments().get(i));
        List<Instruction> all = old.instructions();
        all.subList(0, all.indexOf(value) + 1).forEach(kept -> kept.moveToEndOf(body));
        Branching.terminate(body, Opcode.RET, List.of(value), value.origin());
        if (old.name() != null) fresh.setName(old.name());
        module.remove(old);
        module.add(fresh);
    }

    /** An instruction gives way to an operand of its own type, for the faults that a constant hides. */
    private static List<Runnable> shortcuts(IrModule module) {
        return each(
                module.instructions().stream()
                        .filter(each -> each.isUsed() && likeOperand(each).isPresent()),
                instruction -> likeOperand(instruction).ifPresent(instruction::replaceWith));
    }

    private static Optional<Value> likeOperand(Instruction instruction) {
        return instruction.operands().stream()
                .filter(operand -> operand != instruction
                        && !(operand instanceof Constant)
                        && operand.type().equals(instruction.type()))
                .findFirst();
    }

    private static List<Runnable> operands(IrModule module) {
        List<Runnable> changes = new ArrayList<>();
        for (Instruction user : module.instructions()) {
            for (int i = 0; i < user.operandCount(); i++) {
                int index = i;
                Value operand = user.operand(i);
                boolean named = operand instanceof Instruction
                        || operand instanceof GlobalVariable
                        || operand instanceof ConstantExpr;
                if (named && operand.type() != BasicType.TOKEN && !(operand.type() instanceof TargetType))
                    changes.add(() -> user.setOperand(index, Constant.zero(operand.type())));
            }
        }
        return changes;
    }

    /** Variables, and the declarations that nothing calls. */
    private static List<Runnable> variables(IrModule module) {
        return each(
                module.globals().stream()
                        .filter(global -> !(global instanceof Function function)
                                || (function.isDeclaration() && !function.isUsed() && !function.isImplicit())),
                module::remove);
    }

    /** A back end that finds only half of such a description fails in another way, so it goes with its variables and their uses. */
    private static List<Runnable> describedVariables(IrModule module) {
        return each(List.copyOf(module.namedMetadata().values()).stream(), named -> {
            module.namedMetadata().remove(named.name());
            for (GlobalVariable variable : variablesIn(named)) {
                variable.users().forEach(user -> {
                    if (!user.opcode().isTerminator()) remove(user, Constant::zero);
                });
                module.remove(variable);
            }
        });
    }

    private static List<GlobalVariable> variablesIn(Metadata.Named named) {
        return named.nodes().stream()
                .flatMap(node -> node.operands().stream())
                .map(operand -> operand instanceof Metadata.OfValue mention ? mention.value() : null)
                .filter(GlobalVariable.class::isInstance)
                .map(GlobalVariable.class::cast)
                .distinct()
                .toList();
    }

    /** What takes lines of its own outside the functions. */
    private static List<Runnable> trimmings(IrModule module) {
        List<Runnable> changes = new ArrayList<>(
                each(List.copyOf(module.namedMetadata().keySet()).stream(), module.namedMetadata()::remove));
        changes.addAll(each(List.copyOf(module.header().keySet()).stream(), module.header()::remove));
        changes.addAll(each(
                Stream.of(IrModule.Section.values()).map(module::lines).filter(lines -> !lines.isEmpty()),
                List::clear));
        for (Metadata.Named named : module.namedMetadata().values()) {
            if (named.nodes().size() > 1)
                changes.addAll(each(
                        named.nodes().stream(),
                        node -> module.namedMetadata()
                                .computeIfPresent(
                                        named.name(),
                                        (name, now) -> new Metadata.Named(
                                                name,
                                                now.nodes().stream()
                                                        .filter(other -> other != node)
                                                        .toList(),
                                                now.origin()))));
        }
        changes.add(module.looseMetadata()::clear);
        changes.add(() -> DeadCode.removeUnusedStructs(module));
        return changes;
    }

    /** Attachments, attributes, flags and bundles. Only a defined function's attributes are tried one by one, since some make it an entry point. */
    private static List<Runnable> annotations(IrModule module) {
        List<Runnable> changes = new ArrayList<>();
        for (Global global : module.globals()) {
            if (!global.attachments().isEmpty()) changes.add(() -> global.setAttachments(List.of()));
            Predicate<Attribute> apart = attribute -> !global.isDeclaration() && attribute.quoted();
            if (!global.attributes().keeping(apart).equals(global.attributes()))
                changes.add(() -> global.setAttributes(global.attributes().keeping(apart)));
            changes.addAll(each(
                    global.attributes().function().all().stream().filter(apart),
                    one -> global.setAttributes(global.attributes().keeping(other -> !other.equals(one)))));
        }
        for (Instruction instruction : module.instructions()) {
            if (!instruction.attachments().isEmpty()) changes.add(() -> instruction.setAttachments(List.of()));
            if (!instruction.flags().isEmpty()) changes.add(() -> instruction.setFlags(Set.of()));
            if (instruction.is(Opcode.CALL) && !instruction.callSite().equals(plain(instruction.callSite())))
                changes.add(() -> makePlain(instruction));
        }
        return changes;
    }

    private static Detail.CallSite plain(Detail.CallSite site) {
        return new Detail.CallSite(
                site.type(),
                site.convention(),
                site.attributes().keeping(attribute -> attribute.type() != null),
                site.argumentCount(),
                List.of());
    }

    private static void makePlain(Instruction call) {
        call.setOperands(Stream.concat(call.arguments().stream(), Stream.of(call.callee()))
                .toList());
        call.setDetail(plain(call.callSite()));
    }
}
