package dev.lowerscope.syntax;

import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one instruction, from its opcode to its last operand. */
final class InstructionParser {
    private static final Set<String> ORDERINGS =
            Set.of("unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst");
    private static final Set<String> ATOMIC_OPERATIONS = Set.copyOf(Words.split(
            "xchg add sub and nand or xor max min umax umin fadd fsub fmax fmin fmaximum fminimum fmaximumnum fminimumnum "
                    + "uinc_wrap udec_wrap usub_cond usub_sat",
            " "));
    private static final Type VOID = BasicType.VOID;

    /** Most calls are alike, and share one. */
    private final Map<Detail.CallSite, Detail.CallSite> sites = new HashMap<>();

    private final Tokens in;
    private final IrModule module;
    private final TypeParser types;
    private final ValueParser values;
    private final OperationParser operations;
    private final AttributeParser attributes;

    InstructionParser(Tokens in, IrModule module, TypeParser types, ValueParser values, AttributeParser attributes) {
        this.in = in;
        this.module = module;
        this.types = types;
        this.values = values;
        this.operations = values.operations();
        this.attributes = attributes;
    }

    /** That of the instruction which starts here; null if none does. */
    @Nullable
    Opcode opcode() {
        if (in.at(Token.DEBUG_RECORD)) return Opcode.DEBUG_RECORD;
        return tailKind() != null ? Opcode.CALL : OperationParser.opcode(in.word());
    }

    private @Nullable Flag tailKind() {
        Flag flag = OperationParser.flag(in.word());
        return flag != null && flag.isTailKind() ? flag : null;
    }

    Instruction instruction() {
        values.beginInstruction();
        if (in.at(Token.DEBUG_RECORD)) return debugRecord();
        Flag tail = tailKind();
        if (tail != null) {
            in.advance();
            in.expect("call");
            Set<Flag> flags = EnumSet.of(tail);
            flags.addAll(operations.flags(Opcode.CALL));
            return call(Opcode.CALL, flags);
        }
        Opcode opcode = OperationParser.opcode(in.word());
        if (opcode == null) throw in.expected("an instruction");
        in.advance();
        Set<Flag> flags = operations.flags(opcode);
        return switch (opcode) {
            case RET -> plain(opcode, VOID, returned());
            case BR ->
                plain(
                        opcode,
                        VOID,
                        in.at("label") ? List.of(values.label()) : List.of(values.typed(), nextLabel(), nextLabel()));
            case SWITCH -> plain(opcode, VOID, cases());
            case INDIRECTBR -> plain(opcode, VOID, indirectTargets());
            case RESUME -> plain(opcode, VOID, List.of(values.typed()));
            case UNREACHABLE -> plain(opcode, VOID, List.of());
            case CALL, INVOKE, CALLBR -> call(opcode, flags);
            case PHI -> phi(flags);
            case ALLOCA -> alloca(flags);
            case LOAD, STORE, FENCE, CMPXCHG, ATOMICRMW -> access(opcode, flags);
            case VA_ARG -> vaArg();
            case LANDINGPAD -> landingPad();
            case CATCHSWITCH, CATCHPAD, CLEANUPPAD, CATCHRET, CLEANUPRET -> funclet(opcode);
            default -> operations.instruction(opcode, flags);
        };
    }

    private static Instruction plain(Opcode opcode, Type type, List<Value> operands) {
        return new Instruction(opcode, Set.of(), Detail.NONE, type, operands);
    }

    private Value nextLabel() {
        in.expect(',');
        return values.label();
    }

    private List<Value> labelList() {
        in.expect('[');
        return in.listUntil(']', values::label);
    }

    private List<Value> returned() {
        Type type = types.type();
        return type.isVoid() ? List.of() : List.of(values.value(type));
    }

    private List<Value> cases() {
        List<Value> operands = new ArrayList<>(List.of(values.typed(), nextLabel()));
        in.expect('[');
        while (!in.accept(']')) operands.addAll(List.of(values.typed(), nextLabel()));
        return operands;
    }

    private List<Value> indirectTargets() {
        List<Value> operands = new ArrayList<>(List.of(values.typed()));
        in.expect(',');
        operands.addAll(labelList());
        return operands;
    }

    private Instruction phi(Set<Flag> flags) {
        Type type = types.valueType();
        List<Value> operands = new ArrayList<>();
        for (boolean more = in.at('['); more; more = in.acceptOperandComma()) {
            in.expect('[');
            operands.add(values.value(type));
            in.expect(',');
            operands.add(values.value(BasicType.LABEL));
            in.expect(']');
        }
        return new Instruction(Opcode.PHI, flags, Detail.NONE, type, operands);
    }

    private Instruction call(Opcode opcode, Set<Flag> flags) {
        String convention = attributes.convention();
        AttributeSet resultAttributes = attributes.ofResult();
        int addressSpace = in.addressSpace();
        Type written = types.type();
        var callee = values.callee(addressSpace);
        List<Value> operands = new ArrayList<>();
        List<AttributeSet> parameterAttributes = new ArrayList<>();
        in.expect('(');
        types.parameters(() -> {
            Type type = types.valueType();
            parameterAttributes.add(attributes.ofArgument());
            operands.add(values.value(type));
        });
        FunctionType type =
                written instanceof FunctionType signature ? signature : FunctionType.taking(written, operands);
        AttributeParser.Written functionAttributes = attributes.ofFunction();
        List<Detail.Bundle> bundles = in.accept('[') ? in.listUntil(']', () -> bundle(operands)) : List.of();
        if (opcode != Opcode.CALL) {
            in.expect("to");
            operands.add(values.label());
            if (opcode == Opcode.INVOKE) in.expect("unwind");
            operands.addAll(opcode == Opcode.INVOKE ? List.of(values.label()) : labelList());
        }
        operands.add(callee.apply(type));
        AttributeList list = new AttributeList(AttributeSet.EMPTY, resultAttributes, parameterAttributes);
        Detail.CallSite site = sites.computeIfAbsent(
                new Detail.CallSite(type, convention, list, parameterAttributes.size(), bundles), fresh -> fresh);
        Instruction call = new Instruction(opcode, flags, site, type.result(), operands);
        attributes.whenKnown(functionAttributes, set -> {
            if (!set.isEmpty())
                call.setDetail(site.withAttributes(site.attributes().withFunction(set)));
        });
        return call;
    }

    private Detail.Bundle bundle(List<Value> operands) {
        String tag = in.string();
        in.expect('(');
        List<Value> inputs = in.listUntil(')', values::typed);
        operands.addAll(inputs);
        return new Detail.Bundle(tag, inputs.size());
    }

    private long alignment() {
        return in.acceptAfterComma("align") ? in.alignment() : 0;
    }

    private Instruction alloca(Set<Flag> flags) {
        Type type = types.valueType();
        List<Value> count = new ArrayList<>(0);
        long alignment = 0;
        int addressSpace = 0;
        while (in.acceptOperandComma()) {
            if (in.accept("align")) alignment = in.alignment();
            else if (in.at("addrspace")) addressSpace = in.addressSpace();
            else if (count.isEmpty()) count.add(values.typed());
            else throw in.expected("'align' or 'addrspace'");
        }
        Detail allocation = new Detail.Allocation(type, alignment);
        return new Instruction(Opcode.ALLOCA, flags, allocation, module.pointerTo(type, addressSpace), count);
    }

    private Instruction access(Opcode opcode, Set<Flag> flags) {
        String operation =
                opcode == Opcode.ATOMICRMW ? oneOf(ATOMIC_OPERATIONS, "an operation such as add or xchg") : "";
        Type loaded = opcode == Opcode.LOAD ? types.valueType() : VOID;
        List<Value> operands = switch (opcode) {
            case LOAD -> List.of(operations.next());
            case STORE, ATOMICRMW -> List.of(values.typed(), operations.next());
            case CMPXCHG -> List.of(values.typed(), operations.next(), operations.next());
            default -> List.of();
        };
        boolean atomic = flags.contains(Flag.ATOMIC) || (opcode != Opcode.LOAD && opcode != Opcode.STORE);
        String scope = atomic ? scope() : null;
        List<String> orderings =
                !atomic ? List.of() : opcode == Opcode.CMPXCHG ? List.of(ordering(), ordering()) : List.of(ordering());
        Type type = switch (opcode) {
            case CMPXCHG -> StructType.of(operands.get(1).type(), IntType.I1);
            case ATOMICRMW -> operands.get(1).type();
            default -> loaded;
        };
        return new Instruction(
                opcode, flags, new Detail.Access(alignment(), operation, scope, orderings), type, operands);
    }

    private @Nullable String scope() {
        if (in.at("singlethread")) return in.take();
        if (!in.accept("syncscope")) return null;
        in.expect('(');
        String name = in.string();
        in.expect(')');
        return "syncscope(" + Spelling.string(name) + ")";
    }

    private String ordering() {
        return oneOf(ORDERINGS, "an ordering such as monotonic or seq_cst");
    }

    private String oneOf(Set<String> words, String what) {
        if (!words.contains(in.word())) throw in.expected(what);
        return in.take();
    }

    private Instruction vaArg() {
        Value list = values.typed();
        in.expect(',');
        return plain(Opcode.VA_ARG, types.valueType(), List.of(list));
    }

    private Instruction landingPad() {
        Type type = types.valueType();
        boolean cleanup = in.accept("cleanup");
        List<String> kinds = new ArrayList<>();
        List<Value> operands = new ArrayList<>();
        while (in.at("catch") || in.at("filter")) {
            kinds.add(in.take());
            operands.add(values.typed());
        }
        return new Instruction(Opcode.LANDINGPAD, Set.of(), new Detail.Clauses(cleanup, kinds), type, operands);
    }

    /** The instructions of Windows exception handling, which all start with the pad that they belong to. */
    private Instruction funclet(Opcode opcode) {
        in.expect(opcode.isPad() ? "within" : "from");
        List<Value> operands = new ArrayList<>(List.of(values.value(BasicType.TOKEN)));
        Type type = opcode.isPad() ? BasicType.TOKEN : VOID;
        if (opcode == Opcode.CATCHRET) {
            in.expect("to");
            operands.add(values.label());
        } else if (!opcode.isTerminator()) {
            in.expect('[');
            operands.addAll(in.listUntil(']', values::typed));
        } else {
            if (opcode == Opcode.CATCHSWITCH) operands.addAll(labelList());
            in.expect("unwind");
            boolean toCaller = in.accept("to");
            if (toCaller) in.expect("caller");
            else operands.add(values.label());
            return new Instruction(opcode, Set.of(), new Detail.Unwind(toCaller), type, operands);
        }
        return plain(opcode, type, operands);
    }

    private Instruction debugRecord() {
        Detail kind = new Detail.DebugRecord(in.take().substring(1));
        in.expect('(');
        return new Instruction(
                Opcode.DEBUG_RECORD, Set.of(), kind, VOID, in.listUntil(')', () -> values.value(BasicType.METADATA)));
    }
}
