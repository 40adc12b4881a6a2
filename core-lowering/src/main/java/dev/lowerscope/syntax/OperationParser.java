package dev.lowerscope.syntax;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the operations that can be an instruction or a constant expression, from after their opcode. */
record OperationParser(Tokens in, TypeParser types, ValueParser values) {
    private static final Map<String, Opcode> OPCODES = Spelling.byKeyword(Opcode.values());
    private static final Map<String, Flag> FLAGS = Spelling.byKeyword(Flag.values());
    private static final Map<String, Condition> CONDITIONS = Spelling.byKeyword(Condition.values());

    private record Parts(Detail detail, Type type, List<Value> operands) {}

    static @Nullable Opcode opcode(String word) {
        Opcode opcode = OPCODES.get(word);
        return opcode == Opcode.DEBUG_RECORD ? null : opcode;
    }

    static @Nullable Flag flag(String word) {
        return FLAGS.get(word);
    }

    Set<Flag> flags(Opcode opcode) {
        if (flag(in.word()) == null) return Set.of();
        Set<Flag> flags = EnumSet.noneOf(Flag.class);
        for (Flag flag = flag(in.word()); flag != null; flag = flag(in.word())) {
            if (!flag.appliesTo(opcode)) throw in.error(Kind.SYNTAX, "'" + flag + "' does not apply to " + opcode);
            flags.add(flag);
            in.advance();
        }
        return flags;
    }

    Instruction instruction(Opcode opcode, Set<Flag> flags) {
        Parts parts = parts(opcode, false);
        return new Instruction(opcode, flags, parts.detail(), parts.type(), parts.operands());
    }

    ConstantExpr constantExpression(Opcode opcode) {
        Set<Flag> flags = flags(opcode);
        Parts parts = parts(opcode, true);
        in.expect(')');
        return new ConstantExpr(opcode, flags, parts.detail(), parts.type(), parts.operands());
    }

    private Parts parts(Opcode opcode, boolean constant) {
        Detail detail = opcode == Opcode.ICMP || opcode == Opcode.FCMP ? condition(opcode) : Detail.NONE;
        String inRange = opcode == Opcode.GETELEMENTPTR && in.accept("inrange") ? "inrange" + in.parenthesized() : "";
        if (constant) in.expect('(');
        if (opcode == Opcode.GETELEMENTPTR) return address(inRange);
        Value first = values.typed();
        if (opcode.isCast()) {
            in.expect("to");
            return new Parts(detail, types.valueType(), List.of(first));
        }
        if (opcode.isBinary() || detail instanceof Condition) {
            in.expect(',');
            List<Value> operands = List.of(first, constant ? values.typed() : values.value(first.type()));
            return new Parts(
                    detail, opcode.isBinary() ? first.type() : first.type().withScalar(IntType.I1), operands);
        }
        return switch (opcode) {
            case EXTRACTELEMENT -> new Parts(detail, first.scalarType(), List.of(first, next()));
            case INSERTELEMENT -> new Parts(detail, first.type(), List.of(first, next(), next()));
            case SELECT, SHUFFLEVECTOR -> {
                Value second = next();
                Value third = next();
                Type type =
                        opcode == Opcode.SELECT ? second.type() : third.type().withScalar(first.scalarType());
                yield new Parts(detail, type, List.of(first, second, third));
            }
            case EXTRACTVALUE -> {
                Detail.Member member = member(first.type());
                yield new Parts(member, requireNonNull(member.in(first.type())), List.of(first));
            }
            case INSERTVALUE -> {
                List<Value> operands = List.of(first, next());
                yield new Parts(member(first.type()), first.type(), operands);
            }
            default -> new Parts(detail, first.type(), List.of(first));
        };
    }

    /** A comma and a typed value. */
    Value next() {
        in.expect(',');
        return values.typed();
    }

    private Condition condition(Opcode opcode) {
        Condition condition = CONDITIONS.get(in.word());
        if (condition == null || !condition.appliesTo(opcode))
            throw in.expected("a predicate such as " + (opcode == Opcode.ICMP ? "eq or slt" : "oeq or olt"));
        in.advance();
        return condition;
    }

    private Parts address(String inRange) {
        Detail.Address address = new Detail.Address(types.type(), inRange);
        List<Value> operands = new ArrayList<>(List.of(next()));
        while (in.acceptOperandComma()) operands.add(values.typed());
        return new Parts(address, address.resultType(operands.get(0), operands.subList(1, operands.size())), operands);
    }

    private Detail.Member member(Type aggregate) {
        in.expect(',');
        int start = in.start();
        List<Integer> path = new ArrayList<>();
        do {
            path.add((int) in.unsigned("an index", Integer.MAX_VALUE));
        } while (in.acceptOperandComma());
        Detail.Member member = new Detail.Member(List.copyOf(path));
        if (member.in(aggregate) == null)
            throw new Rejection(Kind.TYPE, in.since(start), aggregate + " has no member " + Spelling.list(path));
        return member;
    }
}
