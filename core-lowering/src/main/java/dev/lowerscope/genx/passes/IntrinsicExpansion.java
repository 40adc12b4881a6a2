package dev.lowerscope.genx.passes;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.genx.table.GenxOp;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.expand.Expander;
import dev.lowerscope.transform.expand.Expansion;
import dev.lowerscope.transform.expand.FloatExpansions;
import dev.lowerscope.transform.expand.IntegerExpansions;
import dev.lowerscope.transform.expand.Power;
import dev.lowerscope.transform.legalize.IntegerSplitting;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The pass {@code genx-translate-intrinsics}: LLVM's intrinsics that the table lacks, in terms of those that it has. */
public final class IntrinsicExpansion {
    private static final Set<String> HINTS = Set.of(
            "llvm.assume",
            "llvm.donothing",
            "llvm.prefetch",
            "llvm.sideeffect",
            "llvm.experimental.noalias.scope.decl",
            "llvm.lifetime.start",
            "llvm.lifetime.end",
            "llvm.dbg.value",
            "llvm.dbg.declare",
            "llvm.dbg.label");

    private static final int THREAD_SPAWNER = 7;
    private static final int GATEWAY = 3;
    private static final int END_OF_THREAD = 0x0200_0010;

    /** Those that no target owns. */
    private static final Map<String, Expansion> PLAIN = plainRules();

    private static final Map<String, Expansion> RULES = rules();

    private IntrinsicExpansion() {}

    private static Map<String, Expansion> plainRules() {
        Map<String, Expansion> rules = new HashMap<>(IntegerExpansions.all());
        rules.putAll(FloatExpansions.all());
        return Map.copyOf(rules);
    }

    private static Map<String, Expansion> rules() {
        Map<String, Expansion> rules = new HashMap<>(PLAIN);
        // These have an instruction or a modifier, but for atan2, whose expansion needs atan.
        rules.keySet().removeAll(Set.of("llvm.abs", "llvm.atan2", "llvm.minnum", "llvm.maxnum"));
        rules.put("llvm.fabs", (b, call) -> Calls.uniform(b, "absf", call.operand(0)));
        rules.put(
                "llvm.pow",
                (b, call) -> Power.of(b, call.operand(0), call.operand(1), (x, y) -> Calls.uniform(b, "pow", x, y)));
        rules.put("llvm.ldexp", (b, call) -> FloatExpansions.scale(b, call.operand(0), call.operand(1)));
        Map.of(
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
                .forEach((theirs, ours) ->
                        rules.put("llvm." + theirs, (b, call) -> FloatRounding.toWhole(b, ours, call.operand(0))));
        rules.put("llvm.sqrt", (b, call) -> {
            boolean approximate =
                    (call.has(Flag.AFN) || call.has(Flag.FAST)) && call.type().scalar() != FloatType.DOUBLE;
            return Calls.uniform(b, approximate ? "sqrt" : "ieee.sqrt", call.operand(0));
        });
        rules.put(
                "llvm.fmuladd",
                (b, call) -> call.type().scalar() == FloatType.BFLOAT
                        ? b.binary(
                                Opcode.FADD, b.binary(Opcode.FMUL, call.operand(0), call.operand(1)), call.operand(2))
                        : b.intrinsic("llvm.fma", call.type(), call.arguments()));
        rules.put("llvm.readcyclecounter", (b, call) -> {
            Type halves = new VectorType(IntType.I32, 2);
            return b.cast(Opcode.BITCAST, Calls.call(b, "timestamp", halves, List.of(), halves), call.type());
        });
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
        Map.of("fptosi", "fptosi", "fptoui", "fptoui", "sadd", "ssadd", "uadd", "uuadd")
                .forEach((theirs, ours) -> {
                    Expansion plain = requireNonNull(PLAIN.get("llvm." + theirs + ".sat"));
                    rules.put(
                            "llvm." + theirs + ".sat",
                            (b, call) -> Elements.isData(call.type()) && Elements.bytes(call.type()) <= 4
                                    ? Calls.mixed(
                                            b,
                                            ours + ".sat",
                                            call.type(),
                                            call.arguments().toArray(Value[]::new))
                                    : plain.build(b, call));
                });
        return Map.copyOf(rules);
    }

    /** These must be gone before structs are taken apart and integers widened. */
    static void expandPairsAndOddWidths(GenxContext context) {
        Expander expander = new Expander(
                context.pass(),
                call -> (call.type().isAggregate() || call.mentions(Preparation::isOdd)) && !hasUsersRow(context, call)
                        ? PLAIN.get(call.intrinsic())
                        : null);
        context.pass()
                .droppingSpentIntrinsics(() -> context.pass()
                        .forEach(context.module().calls(callee -> PLAIN.containsKey(callee.intrinsic())), call -> {
                            if (!call.mentions(IntegerSplitting::isWide)) expander.expand(call);
                        }));
    }

    public static void run(GenxContext context) {
        context.rewrite(call -> {
            String name = call.intrinsic();
            Expansion rule = name.isEmpty() || hasUsersRow(context, call) ? null : rule(context, name);
            if (HINTS.contains(name) || call.is(Opcode.DEBUG_RECORD)) call.erase();
            else if (rule != null) context.replace(call, "expand " + name, b -> rule.build(b, call));
        });
    }

    /** A row that the user adds for an intrinsic wins over its expansion. */
    private static boolean hasUsersRow(GenxContext context, Instruction call) {
        GenxOp row = context.ops().named(call.intrinsic());
        return row != null && row.fromUser();
    }

    private static @Nullable Expansion rule(GenxContext context, String name) {
        if (SaturatingProducts.includes(name))
            return (b, call) ->
                    SaturatingProducts.expand(b, requireNonNull(context.ops().named(name)), call);
        if (name.equals("llvm.trap") || name.equals("llvm.ubsantrap"))
            return (b, call) -> endThread(b, context.platform());
        return RULES.get(name);
    }

    /** The message that a kernel's {@code ret} sends, which ends the thread from within a subroutine too. */
    private static Value endThread(IrBuilder b, Platform platform) {
        Type header = new VectorType(IntType.I32, platform.registerBytes() / 4);
        int unit = platform.has(Feature.LSC) ? GATEWAY : THREAD_SPAWNER;
        List<Value> arguments = List.of(
                ConstantInt.i8(2),
                ConstantInt.i8(0),
                ConstantInt.i1(true),
                ConstantInt.i8(1),
                ConstantInt.i8(unit),
                // Before Xe, the finalizer takes the unit from the extended descriptor.
                ConstantInt.i32(platform.has(Feature.DP4A) ? 0 : unit),
                ConstantInt.i32(END_OF_THREAD),
                Calls.call(b, "r0", header, List.of(), header));
        return Calls.call(b, "raw.send2.noresult", BasicType.VOID, arguments, IntType.I1, header);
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
