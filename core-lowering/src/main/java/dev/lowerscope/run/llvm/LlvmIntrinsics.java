package dev.lowerscope.run.llvm;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.constant.Rounding;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.Library;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.source.Words;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What LLVM's own intrinsics compute. */
final class LlvmIntrinsics {
    private static final String CONSTRAINED = "experimental.constrained.";

    /** Those that the {@link Library} has under the same name. */
    private static final Set<String> SAME = Words.set(
            "sqrt sin cos tan asin acos atan atan2 sinh cosh tanh exp exp2 exp10 log log2 log10 pow fabs floor ceil trunc round copysign minimum maximum fma ldexp frexp sincos modf");

    private static final Map<String, String> RENAMED = Words.pairs(
            "roundeven=rint minnum=fmin maxnum=fmax minimumnum=fmin maximumnum=fmax fmuladd=mad powi=pown ctpop=popcount smax=s_max smin=s_min umax=u_max umin=u_min sadd.sat=s_add_sat uadd.sat=u_add_sat ssub.sat=s_sub_sat usub.sat=u_sub_sat");
    private static final Map<String, Rounding> ROUNDINGS = Map.of(
            "round.tonearest",
            Rounding.NEAREST_EVEN,
            "round.upward",
            Rounding.UP,
            "round.downward",
            Rounding.DOWN,
            "round.towardzero",
            Rounding.TOWARD_ZERO);
    private static final Map<String, Opcode> OPCODES = Spelling.byKeyword(Opcode.values());

    private LlvmIntrinsics() {}

    /** Null if it is none that can be run. */
    static @Nullable Reg compile(Call call) {
        if (!call.callee().isIntrinsic()) return null;
        String name = call.name().substring("llvm.".length());
        if (Intrinsics.isHint(call.name()) || name.startsWith("experimental.convergence."))
            return call.code().constant(call.type(), 0);
        if (Intrinsics.isIdentity(call.name())) return call.argument(0);
        if (name.startsWith(CONSTRAINED)) return constrained(call, name.substring(CONSTRAINED.length()));
        if (name.startsWith("vector.reduce.")) return reduce(call, name.substring("vector.reduce.".length()));
        Reg result = MemoryIntrinsics.compile(call, name);
        return result != null || call.count() == 0 ? result : arithmetic(call, name);
    }

    private static @Nullable Reg constrained(Call call, String name) {
        Coder code = call.code();
        call.words().stream()
                .filter(ROUNDINGS::containsKey)
                .forEach(word -> code.under(code.rules().rounded(ROUNDINGS.get(word))));
        if (name.startsWith("fcmp"))
            return Stream.of(Condition.values())
                    .filter(condition ->
                            condition.appliesTo(Opcode.FCMP) && call.words().indexOf(condition.toString()) == 0)
                    .findFirst()
                    .map(condition -> code.fcmp(condition, call.argument(0), call.argument(1)))
                    .orElse(null);
        Opcode opcode = name.equals("trunc") ? null : OPCODES.get(name);
        if (opcode == null) return arithmetic(call, name);
        return opcode.isCast()
                ? new Operations(call.values()).cast(opcode, call.argument(0), call.type())
                : code.arithmetic(opcode, call.argument(0), call.argument(1));
    }

    private static @Nullable Reg arithmetic(Call call, String name) {
        if (SAME.contains(name) || RENAMED.containsKey(name)) return call.library(RENAMED.getOrDefault(name, name));
        Coder code = call.code();
        Library library = new Library(code);
        Type type = call.type();
        Reg x = call.argument(0);
        boolean signed = name.startsWith("s");
        if (name.endsWith(".with.overflow")) {
            Opcode opcode = requireNonNull(OPCODES.get(name.substring(1, 4)));
            return code.pair(
                    type,
                    code.binary(opcode, x, call.argument(1)),
                    code.overflows(opcode, x, call.argument(1), signed));
        }
        return switch (name) {
            case "rint", "nearbyint" -> code.rint(x);
            case "canonicalize" -> code.function(a -> a, x);
            case "lround", "llround" -> code.toInteger(library.call("round", x), type, true, false);
            case "lrint", "llrint" -> code.toInteger(code.rint(x), type, true, false);
            case "fptosi.sat", "fptoui.sat" -> code.toInteger(x, type, name.equals("fptosi.sat"), true);
            case "is.fpclass" -> code.isOfClass(x, call.literal(1));
            case "convert.to.fp16" -> library.toHalfBits(x, type);
            case "convert.from.fp16" -> library.fromHalfBits(x, type);
            case "bitreverse" -> code.reverse(x, 1);
            case "bswap" -> code.reverse(x, Byte.SIZE);
            case "abs" ->
                unless(
                        call,
                        code.icmp(Condition.SLT, code.abs(x), 0),
                        code.abs(x),
                        "takes the size of the least integer");
            case "ctlz", "cttz" ->
                unless(
                        call,
                        code.icmp(Condition.EQ, x, 0),
                        name.equals("ctlz") ? code.leadingZeros(x) : code.trailingZeros(x),
                        "counts the zeros of 0");
            case "fshl", "fshr" -> code.funnelShift(x, call.argument(1), call.argument(2), name.equals("fshl"));
            case "sshl.sat", "ushl.sat" -> {
                Reg exact = code.saturate(
                        code.binary(Opcode.SHL, code.widened(x, signed), code.widened(call.argument(1), false)),
                        true,
                        type,
                        signed);
                yield code.poisonIf(
                        code.icmp(Condition.UGT, call.argument(1), x.width() - 1),
                        exact,
                        "shifts by the width or more");
            }
            case "scmp", "ucmp" -> {
                Reg above = code.icmp(signed ? Condition.SGT : Condition.UGT, x, call.argument(1));
                Reg below = code.icmp(signed ? Condition.SLT : Condition.ULT, x, call.argument(1));
                yield code.sub(code.resize(above, type, false), code.resize(below, type, false));
            }
            case "is.constant" ->
                code.integer(
                        type,
                        call.instruction().operand(0) instanceof Constant
                                        && !x.type().isPointer()
                                ? 1
                                : 0);
            case "objectsize" -> code.integer(type, call.literal(1) == 0 ? -1 : 0);
            case "vector.reverse" ->
                Reg.vector(IntStream.range(0, type.lanes())
                        .mapToObj(i -> x.lane(type.lanes() - 1 - i))
                        .toList());
            case "vector.extract" -> x.lanes(call.literal(1), type.lanes());
            case "matrix.multiply" ->
                library.multiply(x, call.argument(1), call.literal(2), call.literal(3), call.literal(4));
            case "matrix.transpose" -> Library.transpose(x, call.literal(1), call.literal(2));
            default -> null;
        };
    }

    /** The second argument says whether a special case is poison. */
    private static Reg unless(Call call, Reg special, Reg result, String reason) {
        return call.count() > 1 && call.literal(1) != 0 ? call.code().poisonIf(special, result, reason) : result;
    }

    private static @Nullable Reg reduce(Call call, String name) {
        Coder code = call.code();
        Reg all = Reg.vector(call.arguments().stream()
                .flatMap(argument -> argument.lanes().stream())
                .toList());
        Opcode opcode = OPCODES.get(name);
        if (opcode != null)
            return code.fold(
                    all,
                    (x, y) -> opcode.group() == Opcode.Group.FLOAT
                            ? code.arithmetic(opcode, x, y)
                            : code.binary(opcode, x, y));
        String function = name.endsWith("imum") ? name.substring(1) : RENAMED.getOrDefault(name, name);
        return code.fold(all, (x, y) -> new Library(code).call(function, x, y));
    }
}
