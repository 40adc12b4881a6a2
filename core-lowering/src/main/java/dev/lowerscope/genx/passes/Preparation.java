package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.AddressSpaces;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.Operands;
import dev.lowerscope.transform.flow.Promotion;
import dev.lowerscope.transform.legalize.Aggregates;
import dev.lowerscope.transform.legalize.IntegerSplitting;
import dev.lowerscope.transform.legalize.IntegerWidening;
import dev.lowerscope.transform.legalize.Scalarizer;
import dev.lowerscope.transform.memory.AddressChains;
import dev.lowerscope.transform.memory.AtomicLoops;
import dev.lowerscope.transform.memory.MaskedAccesses;
import dev.lowerscope.transform.memory.MemoryCopies;
import dev.lowerscope.transform.memory.OddAccesses;
import java.util.List;
import java.util.Set;

/** The pass {@code genx-prepare}: what the optimizer has done before IGC's own passes start. */
public final class Preparation {
    private static final String UNFOLD = "compute a constant expression";

    /** In bytes: a quarter of the smallest register file. */
    private static final int LONGEST_COPY = 1024;

    /** Each flag is read from a copy of them all, so the code grows with the square of this. */
    private static final int MOST_FLAGS_BY_BIT = 256;

    private Preparation() {}

    public static void run(GenxContext context) {
        PassContext pass = context.pass();
        new Printf(pass).run();
        PrivateVariables variables = new PrivateVariables(context);
        variables.unwrapAccesses();
        variables.localize();
        new HandOvers(pass).prepare();
        ParameterPassing passing = new ParameterPassing(pass);
        passing.prepare();
        AtomicLoops.widen(pass);
        AtomicLoops.run(pass, Atomics::needsLoop);
        List<Function> functions = context.module().definitions();
        for (Function function : functions) {
            DeadCode.removeUnreachableBlocks(function);
            Promotion.promoteAll(pass, function);
            context.sweep(function.instructions());
        }
        context.module()
                .instructions(Opcode.LOAD, Opcode.STORE)
                .forEach(access -> OddAccesses.stateAlignment(pass, access));
        pass.droppingSpentIntrinsics(() -> {
            pass.forEach(context.module().calls(MemoryCopies::isCopyOrFill), call -> copyAsVector(pass, call));
            MemoryCopies.run(pass, pointer -> null);
            MaskedAccesses.run(pass);
            new IntrinsicExpansion(context).expandEarly();
        });
        Aggregates.run(pass, type -> true);
        unfoldAll(context);
        pass.droppingSpentIntrinsics(() -> functions.forEach(function -> removeOddWidths(pass, function)));
        unfoldAll(context);
        AddressChains.shorten(pass, space -> space == AddressSpaces.PRIVATE);
        functions.forEach(new ArrayPromotion(context)::run);
        passing.chooseStackCalls();
    }

    /** A short copy or fill is one vector of bytes, which takes far fewer messages than its words would. */
    private static void copyAsVector(PassContext context, Instruction call) {
        int length = call.operand(2).asIndex();
        if (length < 1 || length > LONGEST_COPY) return;
        IrBuilder b = context.before(call, "move the bytes as one vector");
        Type type = new VectorType(IntType.I8, length);
        Value bytes = Calls.is(call, "llvm.memset")
                ? Calls.spread(b, call.operand(1), type)
                : MemoryCopies.load(b, call, type, b.pointing(call.operand(1), type), 0);
        MemoryCopies.store(b, call, bytes, b.pointing(call.operand(0), type), 0);
        call.erase();
    }

    private static void removeOddWidths(PassContext pass, Function function) {
        OddAccesses.packLanes(pass, function);
        IntegerSplitting.run(pass, function, IntType.I32);
        Scalarizer.run(pass, function, IntegerWidening.INTRINSICS::contains, Preparation::hasOddLanes);
        OddAccesses.split(pass, function, type -> !Elements.isData(type), IntType.I64);
        IntegerWidening.run(pass, function, width -> !isOdd(new IntType(width)));
    }

    /** Whether it is made of integers that no register holds. */
    static boolean isOdd(Type type) {
        return type.scalar().isInteger() && !Elements.isData(type) && !Elements.isPredicate(type);
    }

    /** A predicate register moves only to and from an integer of 8, 16 or 32 bits; any other cast goes bit by bit. */
    private static boolean hasOddLanes(Instruction at) {
        if (!at.is(Opcode.BITCAST)) return at.mentions(type -> type.isVector() && isOdd(type));
        long bits = at.type().bits();
        boolean ofFlags = Elements.isPredicate(at.type())
                != Elements.isPredicate(at.operand(0).type());
        return at.mentions(Preparation::isOdd) || (ofFlags && bits > Platform.MOST_LANES && bits <= MOST_FLAGS_BY_BIT);
    }

    private static void unfoldAll(GenxContext context) {
        context.rewrite(user -> List.copyOf(user.operands()).forEach(operand -> unfold(context.pass(), user, operand)));
    }

    /** A vector of addresses is built lane by lane too, since vISA has immediates only for numbers. */
    private static void unfold(PassContext context, Instruction user, Value operand) {
        if (operand instanceof ConstantExpr expression) Operands.unfoldOne(context, user, expression, UNFOLD);
        else if (operand instanceof Aggregate vector && vector.type().isVector() && !Constants.isPlain(vector))
            Operands.replace(context, user, vector, UNFOLD, b -> insertLanes(b, vector));
    }

    private static Value insertLanes(IrBuilder b, Aggregate vector) {
        Value built = Constant.undef(vector.type());
        for (int lane = 0; lane < vector.lanes(); lane++) {
            List<Value> operands = List.of(built, vector.member(lane), ConstantInt.i32(lane));
            built = b.insert(Opcode.INSERTELEMENT, Set.of(), Detail.NONE, vector.type(), operands);
        }
        return built;
    }
}
