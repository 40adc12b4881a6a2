package dev.lowerscope.transform.memory;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Bits;
import dev.lowerscope.transform.DeadCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Copies and fills become loads and stores of the values that the memory holds. */
public final class MemoryCopies {
    public static final Set<String> INTRINSICS = Set.of("llvm.memcpy", "llvm.memmove", "llvm.memset");

    private final PassContext context;
    private final DataLayout layout;

    private final java.util.function.Function<Pointer, @Nullable Type> objectTypes;

    private MemoryCopies(PassContext context, java.util.function.Function<Pointer, @Nullable Type> objectTypes) {
        this.objectTypes = objectTypes;
        this.context = context;
        this.layout = context.layout();
    }

    /** {@code objectTypes} tells the type of the memory that a pointer leads into, if that is known. */
    public static void run(PassContext context, java.util.function.Function<Pointer, @Nullable Type> objectTypes) {
        context.droppingSpentIntrinsics(
                () -> context.module().definitions().forEach(function -> run(context, function, objectTypes)));
    }

    public static void run(
            PassContext context, Function function, java.util.function.Function<Pointer, @Nullable Type> objectTypes) {
        context.forEach(function.calls(MemoryCopies::isCopyOrFill), new MemoryCopies(context, objectTypes)::expand);
    }

    public static boolean isCopyOrFill(Function callee) {
        return INTRINSICS.contains(callee.intrinsic());
    }

    private void expand(Instruction call) {
        if (!(call.operand(2) instanceof ConstantInt constant)) {
            expand(CopyLoops.roll(context, call, objectTypes));
            return;
        }
        if (constant.asIndex() < 0) throw Leaf.tooMany();
        boolean fill = call.calls("llvm.memset");
        long length = constant.asIndex();
        List<Leaf> leaves = leavesAt(call.operand(0), length)
                .or(() -> fill ? Optional.empty() : leavesAt(call.operand(1), length))
                .orElseGet(() -> words(0, length));
        IrBuilder builder = context.before(call, fill ? "fill value by value" : "copy value by value");
        // The ranges of a memmove may overlap, so it reads everything first.
        List<Value> early = call.calls("llvm.memmove")
                ? leaves.stream().map(leaf -> read(builder, call, leaf)).toList()
                : List.of();
        for (int i = 0; i < leaves.size(); i++) {
            Leaf leaf = leaves.get(i);
            Value value = fill
                    ? repeated(builder, call.operand(1), leaf.type())
                    : early.isEmpty() ? read(builder, call, leaf) : early.get(i);
            store(builder, call, value, address(builder, call.operand(0), leaf), leaf.offset());
        }
        DeadCode.eraseWithOperands(call);
    }

    private static Value read(IrBuilder builder, Instruction call, Leaf leaf) {
        return load(builder, call, leaf.type(), address(builder, call.operand(1), leaf), leaf.offset());
    }

    /** Reads a part of a copy's source, which lies a multiple of {@code offset} bytes from its start. */
    public static Value load(IrBuilder b, Instruction call, Type type, Value address, long offset) {
        return b.insert(Opcode.LOAD, flags(call), aligned(call, 1, offset), type, List.of(address));
    }

    /** Writes a part of the destination of a copy or a fill, likewise. */
    public static void store(IrBuilder b, Instruction call, Value value, Value address, long offset) {
        b.insert(Opcode.STORE, flags(call), aligned(call, 0, offset), BasicType.VOID, List.of(value, address));
    }

    private static Set<Flag> flags(Instruction call) {
        return call.operand(call.arguments().size() - 1).asIndex() == 1 ? Set.of(Flag.VOLATILE) : Set.of();
    }

    private static Value address(IrBuilder builder, Value base, Leaf leaf) {
        return builder.pointing(builder.offset(base, leaf.offset()), leaf.type());
    }

    private static Detail aligned(Instruction call, int argument, long offset) {
        long written = call.callSite().attributes().parameter(argument).alignment();
        return Detail.Access.aligned(DataLayout.commonAlignment(Math.max(1, written), offset));
    }

    private static Value repeated(IrBuilder builder, Value fill, Type type) {
        if (fill instanceof Constant constant && constant.isZero()) return Constant.zero(type);
        Type scalar = type.scalar();
        if (scalar.bits() == 0) throw Rejection.unsupported("cannot fill " + type + " with anything but zero");
        return builder.gather(
                type, Collections.nCopies(type.lanes(), Bits.slice(builder, unused -> fill, IntType.I8, 0, scalar)));
    }

    /** The values in a range, with offsets from its start, if the memory's type is known and the range cuts no scalar. */
    private Optional<List<Leaf>> leavesAt(Value address, long length) {
        Pointer pointer = Pointer.of(address, layout).inOwnSpace(layout);
        Type object = objectTypes.apply(pointer);
        if (object == null) return Optional.empty();

        long start = Math.floorMod(pointer.offset().constant(), Math.max(1, layout.size(object)));
        if (start + length > layout.size(object)) return Optional.empty();
        List<Leaf> leaves = new ArrayList<>();
        for (Leaf leaf : Leaf.within(object, start, start + length, layout)) {
            boolean whole = leaf.offset() >= start && leaf.offset() + layout.storeSize(leaf.type()) <= start + length;
            Type piece = whole ? leaf.type() : leaf.type().scalar();
            long size = layout.storeSize(piece);
            for (long at = leaf.offset() - start;
                    at < leaf.offset() - start + layout.storeSize(leaf.type());
                    at += size) {
                if (at >= 0 && at + size <= length) leaves.add(new Leaf(piece, at, List.of()));
                else if (at + size > 0 && at < length) return Optional.empty();
            }
        }
        boolean skipsGaps =
                leaves.stream().mapToLong(leaf -> layout.storeSize(leaf.type())).sum() < length;
        boolean looksAlike = pointer.offset().terms().stream()
                .allMatch(term -> movesByElements(object, start, length, term.scale()));
        return skipsGaps && !looksAlike ? Optional.empty() : Optional.of(withBytesJoined(leaves));
    }

    /** Whether the step is one of whole elements of an array around the range, or of whole objects. */
    private boolean movesByElements(Type type, long start, long length, long step) {
        if (start + length > layout.size(type)) return false;
        if (step % Math.max(1, layout.size(type)) == 0) return true;
        if (type instanceof ArrayType array)
            return step % layout.stride(type) == 0
                    || movesByElements(array.element(), start % layout.stride(type), length, step);
        int member = type instanceof StructType ? type.parts().size() - 1 : -1;
        while (member >= 0 && layout.offset(type, member) > start) member--;
        return member >= 0
                && movesByElements(type.parts().get(member), start - layout.offset(type, member), length, step);
    }

    /** Clang pads structs with arrays of bytes, and a shader cannot move a single byte. */
    private static List<Leaf> withBytesJoined(List<Leaf> leaves) {
        List<Leaf> joined = new ArrayList<>();
        int next = 0;
        while (next < leaves.size()) {
            Leaf first = leaves.get(next);
            int run = 0;
            while (next + run < leaves.size()
                    && leaves.get(next + run).type().equals(IntType.I8)
                    && leaves.get(next + run).offset() == first.offset() + run) run++;
            joined.addAll(run == 0 ? List.of(first) : words(first.offset(), run));
            next += Math.max(1, run);
        }
        return joined;
    }

    /** A range as the widest aligned integers of up to 32 bits. */
    private static List<Leaf> words(long start, long length) {
        if (length / 4 > Leaf.LIMIT) throw Leaf.tooMany();
        List<Leaf> leaves = new ArrayList<>();
        long at = start;
        while (at < start + length) {
            long size = Math.min(DataLayout.commonAlignment(4, at), Long.highestOneBit(start + length - at));
            leaves.add(new Leaf(new IntType(8 * (int) size), at, List.of()));
            at += size;
        }
        return leaves;
    }
}
