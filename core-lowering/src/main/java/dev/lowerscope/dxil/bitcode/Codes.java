package dev.lowerscope.dxil.bitcode;

import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.List;
import java.util.Map;

/** The numbers that LLVM 3.7's bitcode has for keywords. Each list is in their order. */
final class Codes {
    private static final List<String> BINARY = words("add sub mul udiv sdiv urem srem shl lshr ashr and or xor");
    private static final List<String> FLOAT_BINARY = words("fadd fsub fmul - fdiv - frem");
    private static final List<String> CASTS =
            words("trunc zext sext fptoui fptosi uitofp sitofp fptrunc fpext ptrtoint inttoptr bitcast addrspacecast");
    private static final List<String> FLOAT_CONDITIONS =
            words("false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true");
    private static final List<String> INTEGER_CONDITIONS = words("eq ne ugt uge ult ule sgt sge slt sle");
    private static final int FIRST_INTEGER_CONDITION = 32;
    private static final List<String> ATOMICS = words("xchg add sub and nand or xor max min umax umin");
    private static final List<String> ORDERINGS = words("- unordered monotonic acquire release acq_rel seq_cst");

    private static final Map<Flag, Long> FLAGS = Map.of(
            Flag.NUW,
            1L,
            Flag.NSW,
            2L,
            Flag.EXACT,
            1L,
            Flag.FAST,
            31L,
            Flag.NNAN,
            2L,
            Flag.NINF,
            4L,
            Flag.NSZ,
            8L,
            Flag.ARCP,
            16L);

    private Codes() {}

    private static List<String> words(String text) {
        return Words.split(text, " ");
    }

    static long of(Opcode opcode) {
        return find(opcode.isCast() ? CASTS : opcode.group() == Opcode.Group.FLOAT ? FLOAT_BINARY : BINARY, opcode);
    }

    static long condition(Instruction comparison) {
        return comparison.is(Opcode.FCMP)
                ? find(FLOAT_CONDITIONS, comparison.condition())
                : FIRST_INTEGER_CONDITION + find(INTEGER_CONDITIONS, comparison.condition());
    }

    static long atomic(String operation) {
        return find(ATOMICS, operation);
    }

    static long ordering(String ordering) {
        return find(ORDERINGS, ordering);
    }

    static long flags(Instruction instruction) {
        return instruction.flags().stream()
                .mapToLong(flag -> FLAGS.getOrDefault(flag, 0L))
                .reduce(0, (a, b) -> a | b);
    }

    private static long find(List<String> keywords, Object keyword) {
        int code = keywords.indexOf(keyword.toString());
        if (code < 0) throw Rejection.unsupported("DXIL's bitcode has no " + keyword);
        return code;
    }
}
