package dev.lowerscope.analysis;

import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.List;

/** Checks the strings that a constrained intrinsic takes, so that a misspelled mode is not taken for the default. */
final class ConstrainedRules {
    private static final List<String> ROUNDINGS = Words.split(
            "round.dynamic round.tonearest round.downward round.upward round.towardzero round.tonearestaway", " ");
    private static final List<String> EXCEPTIONS = List.of("fpexcept.ignore", "fpexcept.maytrap", "fpexcept.strict");

    private ConstrainedRules() {}

    /** The last argument is about exceptions. A string before it is the rounding mode, or a comparison's predicate. */
    static void check(Instruction call) {
        String name = call.intrinsic();
        if (!name.startsWith("llvm.experimental.constrained.")) return;
        int last = call.arguments().size() - 1;
        require(call.operand(last), "exception behaviour", EXCEPTIONS);
        if (call.operand(last - 1) instanceof Metadata.AsOperand && !name.contains(".fcmp"))
            require(call.operand(last - 1), "rounding mode", ROUNDINGS);
    }

    private static void require(Value argument, String what, List<String> words) {
        String word = argument instanceof Metadata.AsOperand operand && operand.metadata() instanceof Metadata.Text text
                ? text.bytes()
                : "";
        if (words.contains(word)) return;
        String message = word.isEmpty()
                ? "the " + what + " must be named by a string"
                : "there is no " + what + " named " + Spelling.readable(word);
        throw new Rejection(Kind.INTRINSIC, message, "it is " + Words.either(words));
    }
}
