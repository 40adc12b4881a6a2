package dev.lowerscope.spirv.structure;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.constant.SymbolConstant;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.List;
import java.util.Set;

/** The calls by which a header names its merge block and its continue target. They stand just before its terminator. */
public final class Merges {
    public static final String LOOP = "llvm.spv.loop.merge";
    public static final String SELECTION = "llvm.spv.selection.merge";

    private Merges() {}

    static Instruction declareLoop(IrBuilder builder, Block merge, Block continuing) {
        FunctionType type = new FunctionType(BasicType.VOID, List.of(), true);
        Function callee = builder.module().declare(LOOP, type, AttributeSet.EMPTY, builder.declarationOrigin());
        Detail site = new Detail.CallSite(type, "", AttributeList.EMPTY, 2, List.of());
        List<Value> operands = List.of(address(builder, merge), address(builder, continuing), callee);
        return builder.insert(Opcode.CALL, Set.of(), site, BasicType.VOID, operands);
    }

    /** The second argument is HLSL's hint: 1 for {@code [branch]} and 2 for {@code [flatten]}. */
    static void declareSelection(IrBuilder builder, Block merge, Instruction branch) {
        MetadataNode hint = Metadata.Attachment.find(branch.attachments(), "hlsl.controlflow.hint");
        builder.intrinsic(
                SELECTION,
                BasicType.VOID,
                List.of(address(builder, merge), ConstantInt.i32(hint == null ? 0 : hint.number(1, 0))));
    }

    private static Value address(IrBuilder builder, Block block) {
        return new SymbolConstant(
                builder.module().pointerTo(IntType.I8, 0), "blockaddress", List.of(block.function(), block));
    }

    public static Block block(Instruction call, int argument) {
        if (argument < call.arguments().size()
                && call.operand(argument) instanceof SymbolConstant address
                && address.operand(address.operandCount() - 1) instanceof Block block) return block;
        throw new Rejection(Kind.INTRINSIC, call.intrinsic() + " takes a blockaddress as argument " + (argument + 1));
    }

    static boolean isMerge(Instruction call) {
        return call.calls(LOOP) || call.calls(SELECTION);
    }

    /** The merge block and, for a loop, the continue target; none if the block is no header. */
    public static List<Block> namedBy(Block header) {
        Instruction call = header.end().previous();
        if (call == null || !isMerge(call)) return List.of();
        return call.calls(LOOP) ? List.of(block(call, 0), block(call, 1)) : List.of(block(call, 0));
    }
}
