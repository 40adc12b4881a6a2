package dev.lowerscope.spirv.run;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.Label;
import dev.lowerscope.run.code.Rounds;
import dev.lowerscope.run.machine.Code;
import dev.lowerscope.run.machine.FloatMode;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.machine.Site;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.table.Spv;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compiles one function of a binary: its control flow, its variables and its calls. */
final class BinaryFunction {
    private final BinaryProgram program;
    private final List<Op> ops;
    private final Coder code;
    private final BinaryValues values;
    private final Map<Op, Site> sites = new HashMap<>();
    private final Map<Op, Map<Op, Map<Op, Op>>> phiInputs = new HashMap<>();

    /** The instructions after each label. */
    private final Map<Op, List<Op>> blocks = new LinkedHashMap<>();

    private final Map<Op, Label> labels = new HashMap<>();

    /** {@code ops} start with its {@code OpFunction}. */
    BinaryFunction(BinaryProgram program, List<Op> ops, IntFunction<Site> site) {
        this.program = program;
        this.ops = ops;
        code = new Coder(program.api);
        values = new BinaryValues(program, code);
        List<Op> block = new ArrayList<>();
        for (Op op : ops) {
            sites.put(op, site.apply(sites.size()));
            if (op.is(Spv.OpLabel)) block = blocks.computeIfAbsent(op, unused -> new ArrayList<>());
            else block.add(op);
        }
    }

    Code compile() {
        Rounds<Op> rounds = new Rounds<>(code, blocks.keySet().iterator().next(), this::successors);
        for (Op label : rounds.blocks())
            body(label).stream()
                    .filter(op -> op.is(Spv.OpLoopMerge) && program.api.relaxed())
                    .forEach(merge -> rounds.keepUntil(label, merge.op(0)));
        for (Op op : ops) {
            if (op.is(Spv.OpFunctionParameter)) values.define(op, code.parameter(values.typeOf(op)));
            if (op.is(Spv.OpPhi)) values.define(op, code.fresh(values.typeOf(op)));
        }
        FloatMode mode = program.floatMode(ops.get(0));
        if (mode != null) code.emit(f -> f.setMode(mode));
        ops.stream().filter(op -> op.is(Spv.OpFunctionParameter)).forEach(op -> add(op, op));
        for (Op label : rounds.blocks()) {
            Cancellation.check();
            code.bind(label(label));
            rounds.enter(label);
            body(label).forEach(op -> add(label, op));
            // Only in a module that is not valid can a thread come here.
            code.unreachable();
        }
        return code.finish();
    }

    private List<Op> body(Op label) {
        List<Op> body = blocks.get(label);
        if (body == null) throw new Rejection(Kind.STRUCTURE, "a branch goes to what is no block of its function");
        return body;
    }

    private List<Op> successors(Op label) {
        return body(label).stream()
                .filter(op -> op.is(Spv.OpBranch) || op.is(Spv.OpBranchConditional) || op.is(Spv.OpSwitch))
                .flatMap(branch -> branch.operands().stream())
                .flatMap(operand ->
                        operand instanceof Op target && target.is(Spv.OpLabel) ? Stream.of(target) : Stream.empty())
                .toList();
    }

    private Label label(Op block) {
        body(block);
        return labels.computeIfAbsent(block, unused -> new Label());
    }

    private void add(Op block, Op op) {
        Reg result = code.instruction(requireNonNull(sites.get(op)), () -> values.typeOf(op), () -> {
            OptionalLong rounding = program.annotations.number(op, "FPRoundingMode");
            if (rounding.isPresent()) code.under(code.rules().rounded(Operands.rounding(rounding.getAsLong())));
            if (program.annotations.has(op, "SaturatedConversion"))
                code.under(code.rules().saturating());
            Reg value = meaning(block, op);
            Type type = values.typeOf(op);
            if (type.isVoid() || type.equals(value.type())) return value;
            if (value.size() != Reg.slotsOf(type))
                throw Rejection.unsupported("cannot run " + op.entry().name() + " with this result type");
            return value.as(type);
        });
        values.define(op, result);
        code.show(result);
    }

    private Reg meaning(Op block, Op op) {
        String name = "%" + program.annotations.name(op);
        return switch (op.entry().bareName()) {
            case "Phi" -> values.of(op);
            case "FunctionParameter" ->
                program.annotations.has(op, "ByVal")
                        ? code.copyOf(values.of(op), name, values.pointee(op).size())
                        : values.of(op);
            case "LoopMerge", "SelectionMerge", "LoopControlINTEL", "RestoreMemoryINTEL" -> Reg.VOID;
            case "SaveMemoryINTEL" -> code.constant(values.typeOf(op), 0);
            case "VariableLengthArrayINTEL" ->
                code.allocate(values.typeOf(op), name, values.pointee(op).size(), values.of(op.op(0)));
            case "Variable", "UntypedVariableKHR" -> {
                Reg slot = code.allocate(
                        values.typeOf(op), name, values.pointee(op).size(), code.i32(1));
                Op first = op.initializer();
                if (first != null) GlobalVariables.initialize(values, values.pointee(op), slot, first);
                yield slot;
            }
            case "FunctionCall" ->
                code.call(
                        values.typeOf(op),
                        program.body(op.op(0)),
                        IntStream.range(1, op.operandCount())
                                .mapToObj(i -> values.of(op.op(i)))
                                .toList());
            case "Return", "ReturnValue" -> {
                Reg value = op.operandCount() > 0 ? values.of(op.op(0)) : Reg.VOID;
                code.show(value);
                yield Reg.noneAfter(() -> code.leave(value));
            }
            case "Unreachable" -> Reg.noneAfter(code::unreachable);
            case "Branch" -> Reg.noneAfter(() -> follow(block, op.op(0)));
            case "BranchConditional", "Switch" -> Reg.noneAfter(() -> branch(block, op));
            case "Line", "NoLine" -> Reg.VOID;
            default -> values.compute(op, op.entry().bareName(), op.operands());
        };
    }

    private void branch(Op block, Op branch) {
        Map<Op, Label> edges = new LinkedHashMap<>();
        IntFunction<Label> edge = index -> edges.computeIfAbsent(branch.op(index), unused -> new Label());
        Reg selector = values.of(branch.op(0));
        code.show(selector);
        if (branch.is(Spv.OpBranchConditional)) {
            code.branch(selector, edge.apply(1), edge.apply(2));
        } else {
            Map<BigInteger, Label> cases = new HashMap<>();
            for (int i = 2; i < branch.operandCount(); i += 2)
                cases.put(BigInteger.valueOf(branch.number(i)), edge.apply(i + 1));
            code.dispatch(selector, cases, edge.apply(1));
        }
        edges.forEach((next, start) -> {
            code.bind(start);
            code.instruction(
                    requireNonNull(sites.get(branch)),
                    () -> BasicType.VOID,
                    () -> Reg.noneAfter(() -> follow(block, next)));
        });
    }

    private void follow(Op from, Op to) {
        Map<Op, Op> inputs = phiInputs.computeIfAbsent(to, this::inputsByEdge).getOrDefault(from, Map.of());
        code.assign(
                inputs.keySet().stream().map(values::of).toList(),
                inputs.values().stream().map(values::of).toList());
        code.jump(label(to));
    }

    /** For each predecessor, what it gives each phi. */
    private Map<Op, Map<Op, Op>> inputsByEdge(Op block) {
        Map<Op, Map<Op, Op>> inputs = new HashMap<>();
        for (Op phi : body(block)) {
            for (int i = 0; phi.is(Spv.OpPhi) && i < phi.operandCount(); i += 2)
                inputs.computeIfAbsent(phi.op(i + 1), unused -> new LinkedHashMap<>())
                        .put(phi, phi.op(i));
        }
        return inputs;
    }
}
