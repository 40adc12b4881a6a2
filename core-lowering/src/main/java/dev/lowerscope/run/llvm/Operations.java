package dev.lowerscope.run.llvm;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Operation;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.constant.IntegerMath;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.machine.Reg;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** The operations that only compute a value from their operands, as instructions or as constant expressions. */
record Operations(Values values) {
    Reg compute(Operation operation) {
        Coder code = values.code;
        Opcode opcode = operation.opcode();
        Type type = operation.type();
        Reg x = values.of(operation.operand(0));
        IntFunction<Reg> operand = index -> values.of(operation.operand(index));
        if (opcode.group() == Opcode.Group.INTEGER) return code.binary(opcode, x, operand.apply(1), operation.flags());
        if (opcode.group() == Opcode.Group.FLOAT) return code.arithmetic(opcode, x, operand.apply(1));
        if (opcode.isCast()) return keepingPromises(operation, x, cast(opcode, x, type));
        return switch (opcode) {
            case FNEG -> code.signless(code.fneg(x));
            case FREEZE -> code.freeze(x);
            case ICMP -> compare(operation, x, operand.apply(1));
            case FCMP -> code.fcmp(operation.condition(), x, operand.apply(1));
            case SELECT -> code.select(x, operand.apply(1), operand.apply(2)).as(type);
            case GETELEMENTPTR -> address(operation, x);
            case EXTRACTELEMENT -> code.pick(operand.apply(1), x.lanes());
            case INSERTELEMENT -> code.withLane(x, operand.apply(2), operand.apply(1));
            case SHUFFLEVECTOR -> shuffle(type, x, operand.apply(1), operand.apply(2));
            case EXTRACTVALUE -> x.member(operation.path());
            default -> x.with(operation.path(), operand.apply(1));
        };
    }

    Reg cast(Opcode opcode, Reg x, Type type) {
        Coder code = values.code;
        Reg result = switch (opcode) {
            case TRUNC, ZEXT, SEXT -> code.resize(x, type, opcode == Opcode.SEXT);
            case FPTRUNC, FPEXT -> code.convertFloat(x, type);
            case FPTOUI, FPTOSI ->
                code.toInteger(x, type, opcode == Opcode.FPTOSI, code.rules().saturates());
            case UITOFP, SITOFP -> code.toFloat(x, type, opcode == Opcode.SITOFP);
            case PTRTOINT, PTRTOADDR -> code.toAddress(x, values.widthOf(x.type()), type);
            case INTTOPTR -> code.fromAddress(x, values.widthOf(type), type);
            default -> code.bitcast(x, type);
        };
        return result.as(type);
    }

    private Reg keepingPromises(Operation cast, Reg from, Reg result) {
        Coder code = values.code;
        Reg kept = result;
        for (Flag flag : cast.flags()) {
            if (flag.isFastMath()) continue;
            Reg broken = flag == Flag.NNEG
                    ? code.icmp(Condition.SLT, from, 0)
                    : code.icmp(Condition.NE, from, code.resize(result, from.type(), flag == Flag.NSW));
            kept = code.poisonIf(broken, kept, "breaks the promise of its flag " + flag);
        }
        return kept;
    }

    private Reg compare(Operation comparison, Reg x, Reg y) {
        Coder code = values.code;
        Reg result = code.icmp(comparison.condition(), x, y);
        if (!comparison.has(Flag.SAMESIGN) || !x.scalar().isInteger()) return result;
        return code.poisonIf(
                code.icmp(Condition.SLT, code.xor(x, y), 0), result, "breaks the promise of its flag " + Flag.SAMESIGN);
    }

    private Reg address(Operation step, Reg base) {
        DataLayout layout = values.program.dialect.layout;
        int width = values.widthOf(step.type());
        Reg address = base;
        long fixed = 0;
        Type type = new ArrayType(step.sourceType(), 0);
        for (Value operand : step.indices()) {
            Reg index = values.of(operand);
            if (type instanceof StructType) {
                int member = values.code.literal(index.lane(0));
                fixed += layout.offset(type, member);
                type = type.parts().get(member);
                continue;
            }
            if (operand instanceof ConstantInt number) fixed += number.signed() * layout.stride(type);
            else address = values.code.advance(address, index, layout.stride(type), width);
            type = type.parts().get(0);
        }
        return values.code
                .advance(address, IntegerMath.signed(fixed, width))
                .spread(step.type())
                .as(step.type());
    }

    private Reg shuffle(Type type, Reg first, Reg second, Reg mask) {
        List<Reg> lanes =
                Stream.concat(first.lanes().stream(), second.lanes().stream()).toList();
        Coder code = values.code;
        return Reg.join(
                type,
                mask.lanes().stream()
                        .map(index -> code.isUndefined(index) ? code.undefined(type.scalar()) : code.pick(index, lanes))
                        .toList());
    }
}
