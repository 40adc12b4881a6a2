package dev.lowerscope.genx;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.ops.GenxOp;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.FloatType;
import dev.lowerscope.ir.IntType;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Expansion;
import dev.lowerscope.transform.FloatExpansions;
import dev.lowerscope.transform.IntegerExpansions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The pass {@code genx-translate-intrinsics}: LLVM's intrinsics that the table lacks, in terms of those that it has. */
final class IntrinsicExpansion {
    private static final Set<String> HINTS = Set.of(
            "llvm.assume",
            "llvm.donothing",
            "llvm.sideeffect",
            "llvm.experimental.noalias.scope.decl",
            "llvm.lifetime.start",
            "llvm.lifetime.end",
            "llvm.dbg.value",
            "llvm.dbg.declare",
            "llvm.dbg.label");

    private static final Map<String, Expansion> RULES = rules();

    private IntrinsicExpansion() {}

    private static Map<String, Expansion> rules() {
        Map<String, Expansion> rules = new HashMap<>(IntegerExpansions.all());
        rules.putAll(FloatExpansions.all());
        // These have an instruction or a modifier, but for atan2, whose expansion needs atan.
        rules.keySet().removeAll(Set.of("llvm.abs", "llvm.pow", "llvm.atan2", "llvm.minnum", "llvm.maxnum"));
        Map.of(
                        "fabs",
                        "absf",
                        "floor",
                        "rndd",
                        "ceil",
                        "rndu",
                        "trunc",
                        "rndz",
                        "rint",
                        "rnde",
                        "nearbyint",
                        "rnde",
                        "roundeven",
                        "rnde")
                .forEach((theirs, ours) -> rules.put("llvm." + theirs, (b, call) -> unary(b, ours, call.operand(0))));
        rules.put(
                "llvm.sqrt",
                (b, call) -> Calls.uniform(
                        b, call.type().scalar() == FloatType.DOUBLE ? "ieee.sqrt" : "sqrt", call.operand(0)));
        rules.put("llvm.fmuladd", (b, call) -> b.intrinsic("llvm.fma", call.type(), call.arguments()));
        rules.put("llvm.fptosi.sat", (b, call) -> Calls.mixed(b, "fptosi.sat", call.type(), call.operand(0)));
        rules.put("llvm.fptoui.sat", (b, call) -> Calls.mixed(b, "fptoui.sat", call.type(), call.operand(0)));
        rules.put("llvm.expect", (b, call) -> call.operand(0));
        rules.put("llvm.expect.with.probability", (b, call) -> call.operand(0));
        rules.put(
                "llvm.genx.local.id",
                (b, call) -> b.resize(
                        Calls.call(b, "local.id16", call.type().withScalar(IntType.I16), List.of()),
                        call.type(),
                        false));
        for (String name : List.of("ctpop", "ctlz", "cttz", "bitreverse"))
            rules.put("llvm." + name, (b, call) -> countBits(b, name, call.operand(0)));
        for (String sign : List.of("s", "u")) {
            Expansion wide = requireNonNull(rules.get("llvm." + sign + "add.sat"));
            rules.put(
                    "llvm." + sign + "add.sat",
                    (b, call) -> Elements.bytes(call.type()) == 8
                            ? wide.build(b, call)
                            : Calls.mixed(b, sign + sign + "add.sat", call.type(), call.operand(0), call.operand(1)));
        }
        return Map.copyOf(rules);
    }

    static void run(GenxContext context) {
        context.rewrite(call -> {
            String name = call.intrinsic();
            GenxOp row = context.ops().named(name);
            // A row that the user adds for an intrinsic wins over its expansion.
            Expansion rule = row != null && row.fromUser() ? null : RULES.get(name);
            if (HINTS.contains(name) || call.is(Opcode.DEBUG_RECORD)) call.erase();
            else if (rule != null) context.replace(call, "expand " + name, b -> rule.build(b, call));
        });
    }

    private static Value unary(IrBuilder b, String name, Value x) {
        if (name.startsWith("rnd") && Elements.bytes(x.type()) > 4)
            throw new Rejection(Kind.UNSUPPORTED, "GenX rounds only half and float to an integer");
        if (!name.startsWith("rnd") || x.type().scalar() == FloatType.FLOAT) return Calls.uniform(b, name, x);
        return b.cast(
                Opcode.FPTRUNC,
                Calls.uniform(b, name, b.cast(Opcode.FPEXT, x, x.type().withScalar(FloatType.FLOAT))),
                x.type());
    }

    /** The bit instructions have 32 bits, so a narrower integer is padded and a wider one is done on its halves. */
    private static Value countBits(IrBuilder b, String name, Value x) {
        long width = x.type().scalar().bits();
        if (width > 64 || (width > 32 && width < 64))
            throw new Rejection(Kind.UNSUPPORTED, "GenX has no llvm." + name + " of " + x.type());
        if (width == 64) return onHalves(b, name, Halves.of(b, x)).join(b, x.type());
        Value word = b.resize(x, x.type().withScalar(IntType.I32), false);
        long spare = 32 - width;
        Value result =
                onWord(b, name, name.equals("cttz") && spare > 0 ? b.binary(Opcode.OR, word, 1L << width) : word);
        if (spare > 0 && name.equals("ctlz")) result = b.binary(Opcode.ADD, result, -spare);
        if (spare > 0 && name.equals("bitreverse")) result = b.binary(Opcode.LSHR, result, spare);
        return b.resize(result, x.type(), false);
    }

    private static Value onWord(IrBuilder b, String name, Value x) {
        return switch (name) {
            case "ctpop" -> Calls.mixed(b, "cbit", x.type(), x);
            case "ctlz" -> Calls.uniform(b, "lzd", x);
            case "cttz" -> Calls.uniform(b, "lzd", Calls.uniform(b, "bfrev", x));
            default -> Calls.uniform(b, "bfrev", x);
        };
    }

    private static Halves onHalves(IrBuilder b, String name, Halves x) {
        Value low = onWord(b, name, x.low());
        Value high = onWord(b, name, x.high());
        if (name.equals("bitreverse")) return new Halves(/* low= */ high, /* high= */ low);
        Value count = b.binary(Opcode.ADD, low, high);
        // A run of zeros reaches the second half only if it fills the first.
        if (name.equals("ctlz")) count = b.select(b.compare(Condition.EQ, x.high(), 0), count, high);
        if (name.equals("cttz")) count = b.select(b.compare(Condition.EQ, x.low(), 0), count, low);
        return new Halves(count, Constant.zero(count.type()));
    }
}
