package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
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
import dev.lowerscope.transform.memory.MaskedAccesses;
import dev.lowerscope.transform.memory.MemoryCopies;
import dev.lowerscope.transform.memory.OddAccesses;
import java.util.List;
import java.util.Set;

/** The pass {@code genx-prepare}: what the optimizer has done before IGC's own passes start. */
public final class Preparation {
    private static final String WIDENED_INTRINSICS = "llvm\\.(ctpop|ctlz|cttz|bitreverse|[su]min|[su]max)";

    /** Each flag is read from a copy of them all, so the code grows with the square of this. */
    private static final int MOST_FLAGS_BY_BIT = 256;

    private Preparation() {}

    public static void run(GenxContext context) {
        PassContext pass = context.pass();
        List<Function> functions = context.module().definitions();
        for (Function function : functions) {
            DeadCode.removeUnreachableBlocks(function);
            Promotion.promoteAll(pass, function);
            context.sweep(function.instructions());
        }
        for (Instruction access : context.module().instructions(Opcode.LOAD, Opcode.STORE)) {
            if (access.access().alignment() == 0)
                access.setDetail(access.access().withAlignment(pass.layout().alignment(access.accessedType())));
        }
        BlockCopies.run(pass);
        MemoryCopies.run(pass, pointer -> null);
        pass.droppingSpentIntrinsics(() -> MaskedAccesses.run(pass));
        IntrinsicExpansion.expandPairsAndOddWidths(context);
        Aggregates.run(pass);
        unfoldAll(context);
        pass.droppingSpentIntrinsics(() -> functions.forEach(function -> removeOddWidths(pass, function)));
        unfoldAll(context);
    }

    private static void removeOddWidths(PassContext pass, Function function) {
        OddAccesses.packLanes(pass, function);
        IntegerSplitting.run(pass, function, IntType.I32);
        Scalarizer.run(pass, function, name -> name.matches(WIDENED_INTRINSICS), Preparation::hasOddLanes);
        OddAccesses.split(pass, function, type -> !Elements.isData(type), IntType.I64);
        IntegerWidening.run(pass, function, width -> !isOdd(new IntType(width)));
    }

    /** Whether it is made of integers that no register holds. */
    static boolean isOdd(Type type) {
        return type.scalar() instanceof IntType && !Elements.isData(type) && !Elements.isPredicate(type);
    }

    /** A predicate register moves only to and from an integer of 8, 16 or 32 bits; any other cast goes bit by bit. */
    private static boolean hasOddLanes(Instruction at) {
        if (!at.is(Opcode.BITCAST)) return at.mentions(type -> type instanceof VectorType && isOdd(type));
        long bits = at.type().bits();
        boolean ofFlags = Elements.isPredicate(at.type())
                != Elements.isPredicate(at.operand(0).type());
        return at.mentions(Preparation::isOdd) || (ofFlags && bits > Platform.MOST_LANES && bits <= MOST_FLAGS_BY_BIT);
    }

    private static void unfoldAll(GenxContext context) {
        context.rewrite(user -> List.copyOf(user.operands()).forEach(operand -> unfold(context.pass(), user, operand)));
    }

    /** A phi's operand is computed at the end of the block that it comes from, as nothing may stand before a phi. */
    private static void unfold(PassContext context, Instruction user, Value operand) {
        if (operand instanceof ConstantExpr expression) {
            Operands.replace(
                    context,
                    user,
                    operand,
                    "compute a constant expression",
                    b -> b.insert(
                            expression.opcode(),
                            expression.flags(),
                            expression.detail(),
                            expression.type(),
                            expression.operands()));
        } else if (operand instanceof Aggregate vector
                && operand.type() instanceof VectorType
                && !Constants.isPlain(operand)) {
            Operands.replace(context, user, operand, "compute a constant expression", b -> {
                Value built = Constant.undef(vector.type());
                for (int lane = 0; lane < vector.type().lanes(); lane++) {
                    built = b.insert(
                            Opcode.INSERTELEMENT,
                            Set.of(),
                            Detail.NONE,
                            vector.type(),
                            List.of(built, vector.member(lane), ConstantInt.i32(lane)));
                }
                return built;
            });
        }
    }
}
