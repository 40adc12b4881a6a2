package dev.lowerscope.syntax;

import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import java.util.List;

/** Writes one instruction. */
record InstructionPrinter(StringBuilder out, ValuePrinter values) {
    private static final String CONTINUATION = "\n          ";

    void print(Instruction instruction) {
        if (instruction.detail() instanceof Detail.DebugRecord record) {
            values.list("    #" + record.kind() + "(", instruction.operands(), values::value, ")");
            return;
        }
        out.append("  ");
        if (!instruction.type().isVoid()) {
            values.definition(instruction);
            out.append(" = ");
        }
        if (instruction.opcode().isPure()) {
            values.operation(instruction);
        } else {
            values.opcode(instruction);
            operands(instruction);
        }
        values.attachments(", ", instruction.attachments());
    }

    private void operands(Instruction instruction) {
        List<Value> operands = instruction.operands();
        switch (instruction.opcode()) {
            case RET -> values.typed(operands.isEmpty() ? " void" : " ", operands, "");
            case SWITCH -> cases(operands);
            case INDIRECTBR -> {
                values.typed(" ", operands.subList(0, 1), ", ");
                values.typed("[", operands.subList(1, operands.size()), "]");
            }
            case CALL, INVOKE, CALLBR -> call(instruction);
            case PHI -> phi(instruction);
            case ALLOCA -> alloca(instruction);
            case LOAD, STORE, FENCE, CMPXCHG, ATOMICRMW -> access(instruction);
            case VA_ARG -> values.typed(" ", operands, ", " + instruction.type());
            case LANDINGPAD -> landingPad(instruction);
            case CATCHSWITCH, CATCHPAD, CLEANUPPAD, CATCHRET, CLEANUPRET -> funclet(instruction);
            default -> values.typed(operands.isEmpty() ? "" : " ", operands, "");
        }
    }

    private void cases(List<Value> operands) {
        values.typed(" ", operands.subList(0, 2), " [");
        for (int i = 2; i < operands.size(); i += 2) values.typed("\n    ", operands.subList(i, i + 2), "");
        out.append("\n  ]");
    }

    private void phi(Instruction phi) {
        values.word(phi.type());
        for (int i = 0; i < phi.operandCount(); i += 2) {
            values.list(i == 0 ? " [ " : ", [ ", phi.operands().subList(i, i + 2), values::value, " ]");
        }
    }

    private void call(Instruction call) {
        Detail.CallSite site = call.callSite();
        values.word(site.convention());
        values.word(site.attributes().result());
        values.addressSpace(" ", call.callee().type());
        values.word(site.type().variadic() ? site.type() : site.type().result());
        out.append(' ');
        values.spell(call.callee());
        out.append('(');
        for (int i = 0; i < site.argumentCount(); i++) {
            out.append(i == 0 ? "" : ", ").append(call.operand(i).type());
            values.word(site.attributes().parameter(i));
            out.append(' ');
            values.value(call.operand(i));
        }
        out.append(call.has(Flag.MUSTTAIL) && call.function().signature().variadic() ? ", ...)" : ")");
        values.group(site.attributes().function());
        int next = site.argumentCount();
        String separator = " [ ";
        for (Detail.Bundle bundle : site.bundles()) {
            List<Value> inputs = call.operands().subList(next, next + bundle.operandCount());
            values.typed(separator + Spelling.string(bundle.tag()) + "(", inputs, ")");
            next += bundle.operandCount();
            separator = ", ";
        }
        if (!site.bundles().isEmpty()) out.append(" ]");
        if (call.opcode() == Opcode.CALL) return;
        boolean invoke = call.opcode() == Opcode.INVOKE;
        out.append(CONTINUATION).append("to ");
        values.typed(call.operand(next));
        List<Value> others = call.operands().subList(next + 1, call.operandCount() - 1);
        values.typed(invoke ? " unwind " : " [", others, invoke ? "" : "]");
    }

    private void alignment(long alignment) {
        if (alignment != 0) out.append(", align ").append(alignment);
    }

    private void alloca(Instruction alloca) {
        values.word(alloca.allocation().allocated());
        if (alloca.operandCount() > 0) values.typed(", ", alloca.operands(), "");
        alignment(alloca.allocation().alignment());
        values.addressSpace(", ", alloca.type());
    }

    private void access(Instruction instruction) {
        Detail.Access access = instruction.access();
        values.word(access.operation());
        if (instruction.opcode() == Opcode.LOAD)
            out.append(' ').append(instruction.type()).append(',');
        if (instruction.operandCount() > 0) values.typed(" ", instruction.operands(), "");
        if (access.scope() != null) values.word(access.scope());
        access.orderings().forEach(values::word);
        alignment(access.alignment());
    }

    private void landingPad(Instruction pad) {
        Detail.Clauses clauses = (Detail.Clauses) pad.detail();
        values.word(pad.type());
        if (clauses.cleanup()) out.append(CONTINUATION).append("cleanup");
        for (int i = 0; i < pad.operandCount(); i++) {
            out.append(CONTINUATION).append(clauses.kinds().get(i)).append(' ');
            values.typed(pad.operand(i));
        }
    }

    private void funclet(Instruction instruction) {
        out.append(instruction.opcode().isPad() ? " within " : " from ");
        values.value(instruction.operand(0));
        List<Value> rest = instruction.operands().subList(1, instruction.operandCount());
        int listed = instruction.detail() instanceof Detail.Unwind unwind && !unwind.toCaller()
                ? rest.size() - 1
                : rest.size();
        if (instruction.opcode().isPad()) values.typed(" [", rest.subList(0, listed), "]");
        if (instruction.opcode() == Opcode.CATCHRET) values.typed(" to ", rest, "");
        if (instruction.detail() instanceof Detail.Unwind unwind) {
            values.typed(unwind.toCaller() ? " unwind to caller" : " unwind ", rest.subList(listed, rest.size()), "");
        }
    }
}
