package dev.lowerscope.driver;

import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Parser;
import dev.lowerscope.target.ModuleReader;

/** Reads LLVM's text. It takes any source that no target's reader claims, and says what is wrong with it. */
final class LlvmReader implements ModuleReader {
    @Override
    public boolean claims(SourceText source) {
        return true;
    }

    @Override
    public IrModule read(SourceText source, Diagnostics diagnostics) {
        return Parser.parse(source, diagnostics);
    }

    /** A byte type differs from an integer in poison and provenance, which no GPU has. So passes get integers. */
    @Override
    public IrModule simplified(IrModule written, SourceText source) {
        if (!written.hasByteTypes()) return written;
        IrModule module = Parser.parseWithBytesAsIntegers(source);
        for (Instruction cast : module.instructions(Opcode.BITCAST)) {
            Value from = cast.operand(0);
            Type to = cast.type();
            boolean fromPointer = from.scalarType().isPointer();
            if (from.type().equals(to)) {
                cast.replaceWith(from);
            } else if (fromPointer != to.scalar().isPointer()) {
                IrBuilder b = new IrBuilder(module, cast, cast, Stage.PARSED, "bytes as an integer");
                if (fromPointer)
                    cast.replaceWith(b.bitcast(b.cast(Opcode.PTRTOINT, from, lanesOf(from.type(), to)), to));
                else cast.replaceWith(b.cast(Opcode.INTTOPTR, b.bitcast(from, lanesOf(to, from.type())), to));
            }
        }
        return module;
    }

    /** The bits of {@code bytes}, as one integer for each of the pointers. */
    private static Type lanesOf(Type pointers, Type bytes) {
        return pointers.withScalar(new IntType((int) Math.max(1, bytes.bits() / pointers.lanes())));
    }
}
