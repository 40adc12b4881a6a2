package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.Region;
import dev.lowerscope.genx.platform.AddressSpaces;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import java.util.ArrayList;
import java.util.List;

/**
 * Moves a run of bytes of global or local memory. A block message ignores the low four bits of its address, and a scattered one of
 * dwords the low two, so the alignment chooses the message. vISA's text cannot say that a block is unaligned.
 */
final class Messages {
    private static final int OWORD = 16;
    private static final int LARGEST_BLOCK = 8 * OWORD;
    private static final int MOST_SCATTERED = 16;

    /** The elements that one message moves. */
    private record Part(Region region, boolean block) {}

    private final IrBuilder b;
    private final boolean cached;
    private final boolean local;
    private final Value base;
    private final long alignment;
    private final Type flat;

    /** {@code type} is that of the whole run, with elements of whole bytes. A base of 32 bits is an offset in local memory. */
    Messages(IrBuilder b, Platform platform, Value base, Type type, long alignment) {
        this.b = b;
        this.cached = !platform.has(Feature.DATA_PORT);
        this.local = base.type().equals(IntType.I32);
        this.base = base;
        this.alignment = alignment;
        int size = Elements.totalBytes(type);
        int unit = size % 4 == 0 && alignment >= 4 ? 4 : 1;
        this.flat = new VectorType(new IntType(unit * 8), size / unit);
    }

    private List<Part> parts() {
        List<Part> parts = new ArrayList<>();
        int size = Elements.totalBytes(flat);
        int unit = Elements.bytes(flat);
        for (int done = 0, bytes; done < size; done += bytes) {
            boolean block = !local && size - done >= OWORD && alignment >= OWORD && unit == 4;
            bytes = Integer.highestOneBit(Math.min(size - done, block ? LARGEST_BLOCK : MOST_SCATTERED * unit));
            parts.add(new Part(Region.strided(flat, done / unit, bytes / unit, 1), block));
        }
        return parts;
    }

    private Value address(Part part) {
        return part.region.offset() == 0 ? base : b.add(base, part.region.offset());
    }

    /** A move to nowhere keeps each message of a volatile load, also from IGC's finalizer. */
    Value load(Type type, boolean isVolatile) {
        Value data = Constant.undef(flat);
        for (Part part : parts()) {
            Type partType = new VectorType(flat.scalar(), part.region.lanes());
            Value address = address(part);
            Value loaded = part.block ? Calls.mixed(b, "svm.block.ld", partType, address) : gather(address, partType);
            if (isVolatile) {
                Value first = Calls.read(b, loaded, Region.strided(flat, 0, 1, 1), flat.scalar());
                Calls.call(b, "dummy.mov", BasicType.VOID, List.of(first), first.type());
            }
            data = part.region.isAllOf(flat) ? loaded : Calls.write(b, data, loaded, part.region);
        }
        return Calls.reinterpret(b, data, type);
    }

    void store(Value value) {
        Value data = Calls.reinterpret(b, value, flat);
        for (Part part : parts()) {
            Value address = address(part);
            Value stored = Calls.read(b, data, part.region);
            if (part.block)
                Calls.call(b, "svm.block.st", BasicType.VOID, List.of(address, stored), IntType.I64, stored.type());
            else scatter(address, stored);
        }
    }

    private Value gather(Value address, Type type) {
        Type padded = padded(type);
        List<Value> arguments = scattered(address, type, Constant.undef(padded));
        Value gathered = local
                ? Calls.reinterpret(b, inLocalMemory(false, arguments, type), padded)
                : Calls.call(
                        b,
                        "svm.gather",
                        padded,
                        arguments,
                        padded,
                        type.withScalar(IntType.I1),
                        type.withScalar(IntType.I64));
        return Calls.read(b, gathered, Region.strided(type, 0, type.lanes(), padded.lanes() / type.lanes()));
    }

    private void scatter(Value address, Value data) {
        Type type = data.type();
        Type padded = padded(type);
        Value payload = padded.equals(type)
                ? data
                : Calls.write(b, Constant.undef(padded), data, Region.strided(type, 0, type.lanes(), 4));
        List<Value> arguments = scattered(address, type, payload);
        Type flags = type.withScalar(IntType.I1);
        if (local) inLocalMemory(true, arguments, type);
        else Calls.call(b, "svm.scatter", BasicType.VOID, arguments, flags, type.withScalar(IntType.I64), padded);
    }

    /** Takes the arguments of the message to global memory. */
    private Value inLocalMemory(boolean stores, List<Value> arguments, Type type) {
        Value flags = arguments.get(0);
        Value offsets = arguments.get(2);
        Type words = offsets.type();
        Value data = Calls.reinterpret(b, arguments.get(3), words);
        if (cached)
            return LscMessages.move(
                    b, stores, LscMessages.Place.of(true, offsets), flags, Elements.bytes(type), 1, data);
        List<Value> scaled = List.of(
                flags,
                ConstantInt.i32(Elements.bytes(type) / 2),
                Constant.zero(IntType.I16),
                ConstantInt.i32(AddressSpaces.LOCAL_SURFACE),
                ConstantInt.i32(0),
                offsets,
                data);
        return stores
                ? Calls.call(b, "scatter.scaled", BasicType.VOID, scaled, flags.type(), words, words)
                : Calls.call(b, "gather.scaled", words, scaled, words, flags.type(), words);
    }

    /** A scattered message gives each lane four bytes, even if it moves only one. */
    private static Type padded(Type type) {
        return new VectorType(type.scalar(), type.lanes() * 4 / Elements.bytes(type));
    }

    private List<Value> scattered(Value address, Type type, Value data) {
        Type addresses = type.withScalar(address.type());
        Value each = Calls.spread(b, address, addresses);
        Value offsets =
                Constants.of(addresses, lane -> Constant.integer(address.type(), (long) lane * Elements.bytes(type)));
        if (type.lanes() > 1) each = b.add(each, offsets);
        return List.of(Constant.integer(type.withScalar(IntType.I1), 1), ConstantInt.i32(0), each, data);
    }
}
