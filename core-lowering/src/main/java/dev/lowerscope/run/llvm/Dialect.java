package dev.lowerscope.run.llvm;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.attribute.DenormalMode;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.Rounding;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.run.code.FloatRules;
import dev.lowerscope.run.code.Rounds;
import dev.lowerscope.run.machine.Api;
import dev.lowerscope.run.machine.Declaration;
import dev.lowerscope.run.machine.Entry;
import dev.lowerscope.run.machine.FloatMode;
import dev.lowerscope.run.machine.Parameter;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.machine.RootBindings;
import dev.lowerscope.run.machine.Site;
import dev.lowerscope.run.machine.Variable;
import dev.lowerscope.run.pipeline.Grid;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one module of IR means beyond LLVM's own instructions and intrinsics. This class itself adds nothing; a target extends it. */
public class Dialect {
    /** Of memory that a group shares, on every GPU. */
    protected static final int GROUP_SPACE = 3;

    /** How a function is started. */
    public record Start(Entry.Stage stage, @Nullable Grid groupSize, int waveSize) {
        public static final Start FUNCTION = new Start(Entry.Stage.FUNCTION, null, 0);
    }

    public final IrModule module;
    public final DataLayout layout;
    public final Api api;

    public Dialect(IrModule module, DataLayout layout, Api api) {
        this.module = module;
        this.layout = layout;
        this.api = api;
    }

    public Dialect(IrModule module, DataLayout layout) {
        this(module, layout, new Api("LLVM", false, false));
    }

    /** The result of a call of a function without a body, which is {@link Reg#VOID} if it has none. Null if the function is unknown. */
    public @Nullable Reg call(Call call) {
        return null;
    }

    /** The address of a global that is more than a variable; null for any other. */
    public @Nullable Reg address(Values values, GlobalVariable global) {
        return null;
    }

    public Start start(Function function) {
        return Start.FUNCTION;
    }

    public Parameter.Passing passing(Argument argument) {
        if (!argument.type().isPointer()) return Parameter.Plain.VALUE;
        return argument.type().addressSpace() == GROUP_SPACE ? Parameter.Plain.LOCAL : Parameter.Plain.POINTER;
    }

    /** Whether each thread has its own copy of the variables, and runs their constructors, as in a shader. */
    public boolean hasPrivateGlobals() {
        return false;
    }

    /** Whether an access that is not aligned as it says is undefined. Clang promises more for HLSL's buffers than they keep. */
    public boolean reliesOnAlignment() {
        return false;
    }

    /** The bytes that may be reached from a pointer, where its memory has more; 0 if there is no such rule. */
    public long reach(Value pointer) {
        return 0;
    }

    /** Whether it runs once, before all threads, although it is no constructor. */
    public boolean isInitializer(Function function) {
        return false;
    }

    public Variable.Owner owner(GlobalVariable variable) {
        if (variable.addressSpace() == GROUP_SPACE) return Variable.Owner.GROUP;
        return hasPrivateGlobals() && !variable.isConstant() ? Variable.Owner.THREAD : Variable.Owner.PROGRAM;
    }

    /** Null if it starts undefined. */
    public @Nullable Value firstValue(GlobalVariable variable) {
        Value value = variable.initializer();
        return value == null || Blank.isUndefined(value) ? null : value;
    }

    public RootBindings root() {
        return RootBindings.NONE;
    }

    public List<Declaration> declarations() {
        return List.of();
    }

    public Site.Role role(Instruction instruction) {
        return Site.Role.VALUE;
    }

    /** {@code stated} has the instruction's flags. */
    public FloatRules rules(Instruction instruction, FloatRules stated) {
        return stated;
    }

    /** Null if the function goes on in its caller's mode. */
    public @Nullable FloatMode mode(Function function) {
        AttributeSet attributes = function.attributes().function();
        Set<FloatType> flushed = EnumSet.noneOf(FloatType.class);
        if (flushes(DenormalMode.ofFloat(attributes))) flushed.add(FloatType.FLOAT);
        if (flushes(DenormalMode.ofOthers(attributes))) flushed.addAll(List.of(FloatType.HALF, FloatType.DOUBLE));
        return flushed.isEmpty() ? null : new FloatMode(Rounding.NEAREST_EVEN, flushed);
    }

    /** What the attribute of Intel's front ends says; null if the function has none. */
    protected static @Nullable FloatMode controlledMode(Function function) {
        AttributeSet attributes = function.attributes().function();
        String bits = requireNonNullElse(
                attributes.value("VCFloatControl"), requireNonNullElse(attributes.value("CMFloatControl"), ""));
        return bits.matches("0|[1-9]\\d{0,8}|0x\\p{XDigit}{1,7}")
                ? FloatMode.ofControlRegister(Long.decode(bits))
                : null;
    }

    private static boolean flushes(@Nullable DenormalMode mode) {
        return mode != null && mode.operands().equals("preserve-sign");
    }

    /** Tells which blocks belong to a loop although they do not lead back to its header. */
    public void extendLoops(Function function, Rounds<Block> rounds) {
        keepUsers("llvm.experimental.convergence.loop", function, rounds);
    }

    /** What uses the token that an intrinsic makes in a loop's header belongs to that loop. */
    protected static void keepUsers(String intrinsic, Function function, Rounds<Block> rounds) {
        for (Instruction token : function.calls(callee -> callee.intrinsic().equals(intrinsic)))
            token.users().forEach(user -> rounds.keepInLoop(token.block(), user.block()));
    }

    /** Where a shader does, its group falls into squares. */
    public boolean takesDerivatives() {
        return false;
    }
}
