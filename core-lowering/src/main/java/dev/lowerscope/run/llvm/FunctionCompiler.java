package dev.lowerscope.run.llvm;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.InlineAsm;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.Combiner;
import dev.lowerscope.run.code.Label;
import dev.lowerscope.run.code.Rounds;
import dev.lowerscope.run.machine.Code;
import dev.lowerscope.run.machine.FloatMode;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.machine.Site;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.Rejection;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Compiles one function: its control flow, its accesses to memory and its calls. */
final class FunctionCompiler {
    private final IrProgram program;
    private final Dialect dialect;
    private final Function function;
    private final Coder code;
    private final Values values;
    private final Map<Instruction, Site> sites = new HashMap<>();
    private final Map<Block, Label> labels = new HashMap<>();

    /** What is under all the steps of each address so far. */
    private final Map<Value, Value> bases = new HashMap<>();

    /** For each phi, what it takes from each block. */
    private final Map<Instruction, Map<Value, Value>> incoming = new HashMap<>();

    /** {@code firstOrdinal} is the number of instructions in the functions before it. */
    FunctionCompiler(IrProgram program, Function function, int firstOrdinal) {
        this.program = program;
        this.function = function;
        dialect = program.dialect;
        code = new Coder(dialect.api);
        values = new Values(program, code);
        function.instructions()
                .forEach(each ->
                        sites.put(each, new Site(firstOrdinal + sites.size(), each.span(), dialect.role(each))));
    }

    Code compile() {
        Rounds<Block> rounds = new Rounds<>(code, function.entry(), Block::successors);
        dialect.extendLoops(function, rounds);
        List<Reg> parameters = function.arguments().stream()
                .map(argument -> code.parameter(argument.type()))
                .toList();
        code.instruction(
                new Site(-1, function.span()), () -> BasicType.VOID, () -> Reg.noneAfter(() -> prologue(parameters)));
        for (Instruction phi : function.instructions(Opcode.PHI)) {
            values.define(phi, code.fresh(phi.type()));
            Map<Value, Value> byBlock = incoming.computeIfAbsent(phi, unused -> new HashMap<>());
            for (int i = 0; i < phi.operandCount(); i += 2) byBlock.put(phi.operand(i + 1), phi.operand(i));
        }
        for (Block block : rounds.blocks()) {
            Cancellation.check();
            code.bind(label(block));
            rounds.enter(block);
            for (Instruction instruction : block.instructions()) {
                for (Value operand : instruction.isCall() ? instruction.operands() : List.<Value>of()) {
                    if (operand instanceof Instruction token
                            && token.intrinsic().startsWith("llvm.experimental.convergence."))
                        rounds.narrow(block, token.block());
                }
                add(instruction);
            }
        }
        return code.finish();
    }

    private void prologue(List<Reg> parameters) {
        FloatMode mode = dialect.mode(function);
        if (mode != null) code.emit(f -> f.setMode(mode));
        for (int i = 0; i < parameters.size(); i++) {
            Argument argument = function.arguments().get(i);
            Type copied = function.attributes().parameter(i).type("byval");
            Reg given = parameters.get(i);
            values.define(
                    argument,
                    copied == null ? given : code.copyOf(given, nameOf(argument), dialect.layout.size(copied)));
        }
    }

    private static String nameOf(Value slot) {
        return slot.name() == null ? "a stack slot" : "%" + Spelling.readable(slot.derivedName(""));
    }

    private Label label(Block block) {
        return labels.computeIfAbsent(block, unused -> new Label());
    }

    private void add(Instruction instruction) {
        Reg result = code.instruction(requireNonNull(sites.get(instruction)), instruction::type, () -> {
            code.under(dialect.rules(instruction, code.rules().with(instruction.flags())));
            return meaning(instruction);
        });
        if (instruction.is(Opcode.GETELEMENTPTR))
            bases.put(instruction, bases.getOrDefault(instruction.operand(0), instruction.operand(0)));
        values.define(instruction, result);
        code.show(result);
    }

    private void checkAddress(Instruction access) {
        Value pointer = access.pointer();
        if (dialect.reliesOnAlignment())
            code.requireAligned(values.of(pointer), access.access().alignment());
        Value base = bases.getOrDefault(pointer, pointer);
        long reach = base == pointer ? 0 : dialect.reach(base);
        if (reach > 0)
            code.requireWithin(
                    values.of(pointer), dialect.layout.storeSize(access.accessedType()), values.of(base), reach);
    }

    /** For a store, what it stores. */
    private Reg meaning(Instruction instruction) {
        if (instruction.opcode().isPure()) return new Operations(values).compute(instruction);
        IntFunction<Reg> operand = index -> values.of(instruction.operand(index));
        if (instruction.is(Opcode.LOAD) || instruction.is(Opcode.STORE)) checkAddress(instruction);
        return switch (instruction.opcode()) {
            case PHI -> values.of(instruction);
            case CALL -> call(instruction);
            case ALLOCA -> {
                long size = dialect.layout.size(instruction.allocation().allocated());
                yield code.allocate(
                        instruction.type(),
                        nameOf(instruction),
                        size,
                        instruction.operandCount() > 0 ? operand.apply(0) : code.i32(1));
            }
            case LOAD -> code.load(values.layout(instruction.type()), operand.apply(0));
            case STORE -> code.store(values.layout(instruction.accessedType()), operand.apply(1), operand.apply(0));
            case ATOMICRMW ->
                code.atomic(
                        Combiner.named(instruction.access().operation()),
                        values.layout(instruction.type()),
                        operand.apply(0),
                        operand.apply(1));
            case CMPXCHG -> {
                Reg expected = operand.apply(1);
                Reg old = code.compareExchange(
                        values.layout(expected.type()), operand.apply(0), expected, operand.apply(2));
                yield code.pair(instruction.type(), old, code.icmp(Condition.EQ, old, expected));
            }
            case FENCE, DEBUG_RECORD -> Reg.VOID;
            case RET -> {
                Reg value = instruction.operandCount() > 0 ? operand.apply(0) : Reg.VOID;
                code.show(value);
                yield Reg.noneAfter(() -> code.leave(value));
            }
            case UNREACHABLE -> Reg.noneAfter(code::unreachable);
            case BR, SWITCH -> Reg.noneAfter(() -> branch(instruction));
            default -> throw Rejection.unsupported("cannot run " + instruction.opcode());
        };
    }

    /** An edge to a block with phis has code of its own, which gives them their values. */
    private void branch(Instruction branch) {
        Map<Block, Label> edges = new LinkedHashMap<>();
        IntFunction<Label> edge = index -> {
            Block next = (Block) branch.operand(index);
            return next.afterPhis().equals(next.first())
                    ? label(next)
                    : edges.computeIfAbsent(next, unused -> new Label());
        };
        if (branch.operandCount() == 1) {
            follow(branch.block(), (Block) branch.operand(0));
            return;
        }
        Reg selector = values.of(branch.operand(0));
        code.show(selector);
        if (branch.is(Opcode.BR)) {
            code.branch(selector, edge.apply(1), edge.apply(2));
        } else {
            Map<BigInteger, Label> cases = new HashMap<>();
            for (int i = 2; i < branch.operandCount(); i += 2)
                cases.put(((ConstantInt) branch.operand(i)).value(), edge.apply(i + 1));
            code.dispatch(selector, cases, edge.apply(1));
        }
        edges.forEach((next, start) -> {
            code.bind(start);
            code.instruction(
                    requireNonNull(sites.get(branch)),
                    () -> BasicType.VOID,
                    () -> Reg.noneAfter(() -> follow(branch.block(), next)));
        });
    }

    private void follow(Block from, Block to) {
        List<Reg> phis = new ArrayList<>();
        List<Reg> given = new ArrayList<>();
        for (Instruction phi = to.first(); phi != null && phi.is(Opcode.PHI); phi = phi.next()) {
            phis.add(values.of(phi));
            given.add(values.of(requireNonNull(requireNonNull(incoming.get(phi)).get(from))));
        }
        code.assign(phis, given);
        code.jump(label(to));
    }

    private Reg call(Instruction instruction) {
        if (instruction.callee() instanceof InlineAsm) throw Rejection.unsupported("cannot run inline assembly");
        Function callee = instruction.calledFunction();
        if (callee != null && callee.isDeclaration()) {
            Call call = new Call(values, instruction, callee);
            Reg result = dialect.call(call);
            if (result == null) result = LlvmIntrinsics.compile(call);
            if (result == null)
                throw Rejection.unsupported("cannot run "
                        + (callee.isIntrinsic() ? call.name() : "@" + callee.label() + ", which has no body"));
            if (call.type().isVoid()) return result;
            if (result.size() != Reg.slotsOf(call.type()))
                throw Rejection.unsupported("cannot run " + call.name() + " with this result type");
            return result.as(call.type());
        }
        List<Reg> arguments = instruction.arguments().stream().map(values::of).toList();
        if (callee != null) return code.call(instruction.type(), program.body(callee), arguments);
        int address = values.of(instruction.callee()).slot(0);
        Reg result = code.fresh(instruction.type());
        code.emit(f -> f.thread.call(program.bodyAt(f.decisive(address, "a call")), f, arguments, result));
        return result;
    }
}
