package dev.lowerscope.run.llvm;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.Library;
import dev.lowerscope.run.machine.Reg;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A call of a function without a body, as it is being compiled. */
public record Call(Values values, Instruction instruction, Function callee) {
    public Coder code() {
        return values.code;
    }

    /** That of an intrinsic is without its type suffixes. */
    public String name() {
        return callee.intrinsic().isEmpty() ? callee.label() : callee.intrinsic();
    }

    public Type type() {
        return instruction.type();
    }

    public int count() {
        return instruction.callSite().argumentCount();
    }

    public Reg argument(int index) {
        return values.of(instruction.arguments().get(index));
    }

    /** An argument that must be a constant. */
    public int literal(int index) {
        return code().literal(argument(index));
    }

    /** All but those that are metadata. */
    public List<Reg> arguments() {
        return instruction.arguments().stream()
                .filter(value -> !(value instanceof Metadata.AsOperand))
                .map(values::of)
                .toList();
    }

    /** Some arguments in a row, as one vector. */
    public Reg vector(int first, int count) {
        return Reg.vector(
                IntStream.range(first, first + count).mapToObj(this::argument).toList());
    }

    /** The arguments that are metadata strings. */
    public List<String> words() {
        List<String> words = new ArrayList<>();
        for (Value argument : instruction.arguments()) {
            if (argument instanceof Metadata.AsOperand operand && operand.metadata() instanceof Metadata.Text text)
                words.add(text.bytes());
        }
        return words;
    }

    /** A function of the {@link Library} on all the arguments. */
    public Reg library(String function) {
        return new Library(code()).call(function, type(), arguments());
    }
}
