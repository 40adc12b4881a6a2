package dev.lowerscope.spirv;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.DataLayout;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IntType;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.VectorType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.friendly.Legality;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.Rule;
import dev.lowerscope.transform.IntegerWidening;
import dev.lowerscope.transform.Scalarizer;

/** The pass {@code spirv-legalize}: replaces operations on types that SPIR-V cannot compute with. */
final class Legalization {
    private final PassContext context;
    private final Environment environment;

    private Legalization(PassContext context, Environment environment) {
        this.context = context;
        this.environment = environment;
    }

    static void run(PassContext context, Environment environment) {
        Legalization pass = new Legalization(context, environment);
        for (Function function : context.module().definitions()) {
            if (!function.mayMention(pass::mayNeedWork)) continue;
            Scalarizer.run(context, function, pass::isLaneWise, pass::mustSplit);
            context.forEach(
                    function.instructions().stream()
                            .filter(access -> access.is(Opcode.LOAD) || access.is(Opcode.STORE))
                            .toList(),
                    pass::splitOddAccess);
            IntegerWidening.run(context, function, Legality::isLegalWidth);
        }
        context.forEachInstruction(new Booleans(context, environment)::legalize);
    }

    private boolean mayNeedWork(Type type) {
        return Legality.isOdd(type)
                || Legality.mustSplit(type, environment)
                || (type instanceof VectorType && type.scalar().equals(IntType.I1));
    }

    /** A bool has no bits, so a vector of them cannot be reinterpreted whole. */
    private boolean mustSplit(Instruction instruction) {
        if (instruction.is(Opcode.BITCAST)
                && instruction.mentions(type -> type.scalar().equals(IntType.I1) || Legality.isOdd(type))) return true;
        return instruction.mentions(type -> Legality.mustSplit(type, environment));
    }

    private boolean isLaneWise(String intrinsic) {
        return !intrinsic.startsWith("llvm.spv.")
                && !environment
                        .grammar()
                        .matches(Rule.Source.INTRINSIC, intrinsic)
                        .isEmpty();
    }

    /** A store of the whole container would write bytes that are not the value's. */
    private void splitOddAccess(Instruction access) {

        Type type = access.accessedType();
        long size = context.layout().storeSize(type);
        if (!(type instanceof IntType) || !Legality.isOdd(type) || Long.bitCount(size) == 1) return;
        IrBuilder b = context.before(access, "move an odd width in pieces");
        Type container = Legality.container(type);
        Value whole =
                access.is(Opcode.STORE) ? b.resize(access.operand(0), container, false) : Constant.zero(container);
        for (long at = 0; at < size; at += Long.highestOneBit(size - at)) {
            Type piece = new IntType(Byte.SIZE * (int) Long.highestOneBit(size - at));
            Value address = b.pointing(b.offset(access.pointer(), at), piece);
            long alignment = DataLayout.commonAlignment(access.access().alignment(), at);
            if (access.is(Opcode.STORE))
                b.store(b.resize(b.binary(Opcode.LSHR, whole, Byte.SIZE * at), piece, false), address, alignment);
            else
                whole = b.binary(
                        Opcode.OR,
                        whole,
                        b.binary(
                                Opcode.SHL,
                                b.resize(b.load(piece, address, alignment), container, false),
                                Byte.SIZE * at));
        }
        if (access.is(Opcode.STORE)) access.erase();
        else access.replaceWith(b.resize(whole, type, false));
    }
}
