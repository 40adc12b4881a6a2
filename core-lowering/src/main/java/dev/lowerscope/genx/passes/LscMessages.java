package dev.lowerscope.genx.passes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Intrinsic;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds messages to the load/store cache. */
final class LscMessages {
    // LSC's numbers for sizes of addresses, of elements, and of vectors.
    private static final int A32 = 2;
    private static final int A64 = 3;
    static final Map<Integer, Integer> ELEMENT_SIZES = Map.of(1, 5, 4, 3, 8, 4);
    static final List<Integer> VECTOR_SIZES = List.of(0, 1, 2, 3, 4, 8, 16, 32, 64);

    /** Where a message goes: {@code memory} is "ugm", "bti" or "slm". */
    record Place(String memory, Value surface, Value address) {
        static Place of(boolean local, Value address) {
            return local
                    ? new Place("slm", ConstantInt.i32(0), address)
                    : new Place("ugm", ConstantInt.i64(0), address);
        }

        private Value addressSize() {
            return ConstantInt.i8(Elements.bytes(address.type()) == 8 ? A64 : A32);
        }

        /** With no cache policy before them, and a scale and an offset after them. */
        private List<Value> arguments() {
            return List.of(
                    Constant.zero(new VectorType(IntType.I8, 2)),
                    surface,
                    address,
                    Constant.integer(IntType.I16, 1),
                    ConstantInt.i32(0));
        }
    }

    private LscMessages() {}

    /** {@code data} is what is stored, or what the lanes that are not loaded keep. */
    static Value move(
            IrBuilder b, boolean stores, Place place, Value flags, int elementBytes, int elements, Value data) {
        List<Value> arguments = new ArrayList<>(List.of(
                flags, place.addressSize(), elementSize(elementBytes), ConstantInt.i8(VECTOR_SIZES.indexOf(elements))));
        arguments.addAll(place.arguments());
        arguments.add(data);
        List<Value> overloads = new ArrayList<>(List.of(flags, arguments.get(4), place.address));
        overloads.add(stores ? overloads.size() : 0, data);
        return b.intrinsic(
                name(stores ? "store" : "load", place, overloads), stores ? BasicType.VOID : data.type(), arguments);
    }

    static Value atomic(IrBuilder b, int operation, Place place, List<Value> operands) {
        Type type = operands.get(0).type();
        Value flags = Constant.integer(type.withScalar(IntType.I1), 1);
        Value none = Constant.undef(type);
        List<Value> arguments = new ArrayList<>(
                List.of(flags, ConstantInt.i8(operation), place.addressSize(), elementSize(Elements.bytes(type))));
        arguments.addAll(place.arguments());
        arguments.addAll(List.of(operands.get(0), operands.size() > 1 ? operands.get(1) : none, none));
        return b.intrinsic(
                name("atomic", place, List.of(none, flags, arguments.get(4), place.address)), type, arguments);
    }

    private static Value elementSize(int bytes) {
        return ConstantInt.i8(requireNonNull(ELEMENT_SIZES.get(bytes)));
    }

    private static String name(String operation, Place place, List<Value> overloads) {
        return "llvm.vc.internal.lsc." + operation + "." + place.memory
                + overloads.stream()
                        .map(value -> "." + Intrinsic.mangle(value.type()))
                        .collect(joining());
    }
}
