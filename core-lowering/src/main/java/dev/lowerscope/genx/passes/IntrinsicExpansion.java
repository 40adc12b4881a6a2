package dev.lowerscope.genx.passes;

import static dev.lowerscope.transform.expand.Expansion.unary;
import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.genx.platform.FloatControl;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.genx.table.GenxOp;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsic;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.expand.ConstrainedCall;
import dev.lowerscope.transform.expand.Expander;
import dev.lowerscope.transform.expand.Expansion;
import dev.lowerscope.transform.expand.SpecialValues;
import dev.lowerscope.transform.expand.TargetIntrinsics;
import dev.lowerscope.transform.legalize.IntegerSplitting;
import dev.lowerscope.transform.legalize.IntegerWidening;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pass {@code genx-translate-intrinsics}: LLVM's intrinsics that the table lacks, in terms of those that it has. */
public record IntrinsicExpansion(GenxContext context) implements TargetIntrinsics {
    private static final int THREAD_SPAWNER = 7;
    private static final int GATEWAY = 3;
    private static final int END_OF_THREAD = 0x0200_0010;

    public static void run(GenxContext context, Function function) {
        IntrinsicExpansion target = new IntrinsicExpansion(context);
        Expander expander = new Expander(context.pass(), target);
        context.rewrite(function, at -> {
            Expansion rule = expander.ruleFor(at);
            boolean hint = at.is(Opcode.CALL) && Intrinsics.isHint(at.intrinsic()) && !target.hasUsersRow(at);
            if (hint || at.is(Opcode.DEBUG_RECORD)) at.erase();
            else if (rule != null) context.replace(at, "expand " + at.intrinsic(), b -> rule.build(b, at));
        });
    }

    /**
     * The part of {@code genx-prepare}: these calls must be gone before structs are taken apart, pointers become integers, and
     * integers are widened. Constrained calls go here too, where the whole module says whether the thread rounds to the nearest.
     */
    void expandEarly() {
        boolean nearest = !FloatControl.anyRoundsDirected(context.module().definitions());
        Expander expander = new Expander(context.pass(), call -> hasUsersRow(call) || !isEarly(call, nearest));
        context.pass().forEach(context.module().calls(Function::isIntrinsic), expander::expand);
    }

    private static boolean isEarly(Instruction call, boolean nearest) {
        if (call.mentions(IntegerSplitting::isWide) || IntegerWidening.INTRINSICS.contains(call.intrinsic()))
            return false;
        // GenX has only an approximate pow, which a constrained call cannot allow.
        if (ConstrainedCall.is(call)) return nearest && !call.intrinsic().endsWith(".pow");
        return call.type().isAggregate() || call.scalarType().isPointer() || call.mentions(Preparation::isOdd);
    }

    /** A row that the user adds for an intrinsic wins over its expansion. */
    private boolean hasUsersRow(Instruction call) {
        GenxOp row = context.ops().named(call.intrinsic());
        return row != null && row.fromUser();
    }

    /** {@code abs} is a modifier of an operand. A constrained call that is still here is to be refused. */
    @Override
    public boolean isNative(Instruction call) {
        GenxOp row = context.ops().named(call.intrinsic());
        if (row != null && row.fromUser()) return true;
        return (row != null || Calls.is(call, "llvm.abs") || ConstrainedCall.is(call)) && ownRule(call) == null;
    }

    @Override
    public @Nullable Expansion ownRule(Instruction call) {
        String name = call.intrinsic();
        Type type = call.type();
        GenxOp counterpart = context.ops().counterpart(name);
        if (counterpart != null) return rename(call, counterpart.name());
        if (SaturatingProducts.includes(name))
            return (b, unused) ->
                    SaturatingProducts.expand(b, requireNonNull(context.ops().named(name)), call);
        return switch (name) {
            // fabs(x) → absf(x)
            case "llvm.fabs" -> unary((b, x) -> Calls.uniform(b, "absf", x));
            // pow(x, y) → the instruction on |x|, with the sign and the special values of C
            case "llvm.pow" -> SpecialValues.power((b, x, y) -> Calls.uniform(b, "pow", x, y));
            // sqrt(x) → the approximate instruction if the call allows it, else the one that rounds correctly
            case "llvm.sqrt" -> {
                boolean approximate = Expansion.mayApproximate(call) && type.scalar() != FloatType.DOUBLE;
                yield unary((b, x) -> Calls.uniform(b, approximate ? "sqrt" : "ieee.sqrt", x));
            }
            // fmuladd(x, y, z) → fma(x, y, z), which mad is
            case "llvm.fmuladd" ->
                type.scalar() == FloatType.BFLOAT
                        ? null
                        : (b, unused) -> b.intrinsic("llvm.fma", type, call.arguments());
            // ctpop(x) → cbit(x), ctlz(x) → lzd(x), cttz(x) → lzd(bfrev(x)), bitreverse(x) → bfrev(x)
            case "llvm.ctpop", "llvm.ctlz", "llvm.cttz", "llvm.bitreverse" ->
                unary((b, x) -> countBits(b, name.substring("llvm.".length()), x));
            // readcyclecounter() → the two words of the time stamp
            case "llvm.readcyclecounter" -> {
                Type halves = new VectorType(IntType.I32, 2);
                yield (b, unused) -> b.bitcast(Calls.call(b, "timestamp", halves, List.of(), halves), type);
            }
            // local.id() → zext local.id16()
            case "llvm.genx.local.id" ->
                (b, unused) ->
                        b.resize(Calls.call(b, "local.id16", type.withScalar(IntType.I16), List.of()), type, false);
            // convert(x) → x, which moves only between IGC's own kinds of register
            case "llvm.genx.convert" ->
                call.arguments().size() == 1 && call.operand(0).type().equals(type) ? unary((b, x) -> x) : null;
            // get.hwid() → fields of the state register
            case "llvm.genx.get.hwid" ->
                type.equals(IntType.I32) ? (b, unused) -> HardwareThread.id(b, context.platform()) : null;
            // trap() → the end of the thread
            case "llvm.trap", "llvm.ubsantrap" -> (b, unused) -> endThread(b, context.platform());
            default -> null;
        };
    }

    /** Calls the operation whose row names the intrinsic. vISA rounds only floats, and saturates only up to 32 bits. */
    private static @Nullable Expansion rename(Instruction call, String operation) {
        Type type = call.type();
        String overloaded = operation + "." + Intrinsic.mangle(type);
        if (operation.matches("llvm\\.genx\\.rnd[duze]")) {
            Type single = type.withScalar(FloatType.FLOAT);
            if (type.scalarBits() > Long.SIZE) throw Rejection.unsupported("GenX cannot compute with " + type.scalar());
            if (type.scalar() == FloatType.DOUBLE) return null;
            return unary((b, x) -> {
                Value whole = b.intrinsic(operation + "." + Intrinsic.mangle(single), b.cast(Opcode.FPEXT, x, single));
                return b.cast(Opcode.FPTRUNC, whole, type);
            });
        }
        if (!operation.endsWith(".sat")) return (b, unused) -> b.intrinsic(overloaded, type, call.arguments());
        if (!Elements.isData(type) || Elements.bytes(type) > 4) return null;
        return unary((b, x) -> b.intrinsic(overloaded + "." + Intrinsic.mangle(x.type()), type, call.arguments()));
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
        long width = x.scalarBits();
        if (width > 64 || (width > 32 && width < 64))
            throw Rejection.unsupported("GenX has no llvm." + name + " of " + x.type());
        if (width == 64) return onHalves(b, name, Halves.of(b, x)).join(b, x.type());
        Value word = b.resize(x, x.type().withScalar(IntType.I32), false);
        long spare = 32 - width;
        Value result = onWord(b, name, name.equals("cttz") && spare > 0 ? b.or(word, 1L << width) : word);
        if (spare > 0 && name.equals("ctlz")) result = b.add(result, -spare);
        if (spare > 0 && name.equals("bitreverse")) result = b.lshr(result, spare);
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
        Value count = b.add(low, high);
        // A run of zeros reaches the second half only if it fills the first.
        if (name.equals("ctlz")) count = b.select(b.compare(Condition.EQ, x.high(), 0), count, high);
        if (name.equals("cttz")) count = b.select(b.compare(Condition.EQ, x.low(), 0), count, low);
        return new Halves(count, Constant.zero(count.type()));
    }
}
