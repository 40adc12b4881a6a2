package dev.lowerscope.genx.emit;

import dev.lowerscope.genx.bale.Region;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.genx.visa.DataType;
import dev.lowerscope.genx.visa.Operand;
import dev.lowerscope.genx.visa.Operand.Variable;
import dev.lowerscope.genx.visa.VisaOpcode;
import dev.lowerscope.ir.InlineAsm;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Emits inline assembly, which is vISA with {@code $0}, {@code $1} and so on for its results and then its arguments. */
record AssemblyEmitter(Registers registers, Variables variables, Code code) {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$(?:(\\d{1,3})|\\{(\\d{1,3})})|\\$\\$");

    /** What stands before the letters: that it is a result, an early one, and how many letters there are. */
    private static final Pattern PREFIX = Pattern.compile("=?&?(\\^|@\\d)?");

    void emit(Instruction call) {
        InlineAsm assembly = (InlineAsm) call.callee();
        List<String> constraints = Words.split(assembly.constraints(), ",").stream()
                .filter(constraint -> !constraint.startsWith("~"))
                .toList();
        List<Operand> operands = operands(call, constraints);
        for (String line : assembly.template().replace('\t', ' ').lines().toList()) {
            if (line.isBlank()) continue;
            List<Operand> text = List.of(fill(Spelling.readable(line.strip()), operands));
            code.add(null, new VisaOpcode(""), List.of(), null, text, "inline assembly");
        }
    }

    private List<Operand> operands(Instruction call, List<String> constraints) {
        Type type = call.type();
        List<Type> results = type.isVoid() ? List.of() : type.isAggregate() ? type.parts() : List.of(type);
        if (constraints.size() != results.size() + call.arguments().size())
            throw refusal("needs a constraint for each result and each argument");
        List<Variable> homes = new ArrayList<>();
        List<Operand> operands = new ArrayList<>();
        for (int i = 0; i < constraints.size(); i++) {
            String letters = PREFIX.matcher(constraints.get(i)).replaceFirst("");
            boolean written = i < results.size();
            Value argument = written ? null : call.operand(i - results.size());
            if (constraints.get(i).startsWith("=") != written)
                throw refusal("must name its results first, each with =");
            if (argument == null) {
                if (results.get(i).isAggregate()) throw refusal("cannot return a nested aggregate");
                homes.add(type.isAggregate() ? registers.member(call, i) : registers.home(call));
                operands.add(result(letters, homes.get(i), results.get(i)));
            } else if (letters.matches("\\d{1,3}")) {
                int tied = Integer.parseInt(letters);
                if (tied >= results.size() || !results.get(tied).equals(argument.type()))
                    throw refusal("ties $" + i + " to no result of its type");
                registers.assign(homes.get(tied), argument);
                operands.add(region(
                        homes.get(tied),
                        argument.type(),
                        Region.whole(argument.type()).strides()));
            } else operands.add(argument(letters, argument));
        }
        return operands;
    }

    private Operand result(String letters, Variable home, Type type) {
        requireFit(letters, type);
        return switch (letters) {
            case "cr" -> home;
            case "rw" -> registers.align(home);
            case "r", "a" -> new Operand.Destination(region(home, type, Operand.Strides.every(1)));
            default -> throw unknown(letters, "r, a, rw or cr");
        };
    }

    /** A value that is no constant is given as a register even where an immediate was asked for, as IGC does. */
    private Operand argument(String letters, Value value) {
        requireFit(letters, value.type());
        return switch (letters) {
            case "cr" -> new Operand.Group(List.of(registers.home(value)), List.of("(", ")"));
            case "rw" -> registers.aligned(value);
            case "r", "a", "i", "F" -> registers.plain(value, DataType.of(value.type()));
            case "n" -> {
                if (!(value instanceof ConstantInt)) throw refusal("needs a constant integer for the constraint n");
                long number = Constants.bits(value, 0);
                yield new Operand.Encoded(number, Long.toString(number));
            }
            default -> throw unknown(letters, "r, a, rw, cr, i, n or F");
        };
    }

    private Operand region(Variable home, Type type, Operand.Strides strides) {
        return Elements.isPredicate(type) ? home : variables.region(home, DataType.of(type), 0, strides);
    }

    private static void requireFit(String letters, Type type) {
        if (letters.equals("cr") != Elements.isPredicate(type))
            throw refusal("cannot pass " + type + " as " + letters + ", since cr is for predicates alone");
    }

    private static Operand fill(String line, List<Operand> operands) {
        List<Operand> parts = new ArrayList<>();
        List<String> punctuation = List.of(PLACEHOLDER.split(line, -1));
        for (MatchResult hole : PLACEHOLDER.matcher(line).results().toList()) {
            String number = hole.group(1) != null ? hole.group(1) : hole.group(2);
            if (number != null && Integer.parseInt(number) >= operands.size())
                throw refusal("has no operand $" + number);
            parts.add(number == null ? new Operand.Encoded(0, "$") : operands.get(Integer.parseInt(number)));
        }
        return new Operand.Group(parts, punctuation);
    }

    private static Rejection unknown(String letters, String known) {
        return refusal("has the constraint " + Spelling.readable(letters) + ", where it can have " + known);
    }

    private static Rejection refusal(String complaint) {
        return new Rejection(GenxKind.OPERAND, "this inline assembly " + complaint);
    }
}
