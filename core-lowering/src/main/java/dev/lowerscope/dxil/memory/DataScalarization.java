package dev.lowerscope.dxil.memory;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.memory.Initializers;
import dev.lowerscope.transform.memory.Leaf;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The pass {@code dxil-data-scalarization}: vectors in variables and stack slots become arrays, and so does a vector that is
 * indexed by a variable. Every byte stays where it was, so no address needs to change.
 */
public final class DataScalarization {
    private final PassContext context;
    private final DataLayout layout;
    private final Map<StructType, Type> structs = new HashMap<>();

    private DataScalarization(PassContext context) {
        this.context = context;
        this.layout = context.layout();
    }

    public static void run(PassContext context) {
        DataScalarization pass = new DataScalarization(context);
        Memory.reshape(context, "vectors in memory become arrays", pass::withoutVectors, pass::convert);
        List<Instruction> indexed =
                context.module().instructions(Opcode.EXTRACTELEMENT, Opcode.INSERTELEMENT, Opcode.GETELEMENTPTR);
        context.forEach(indexed, at -> {
            if (at.is(Opcode.GETELEMENTPTR)) pass.retypeAddress(at);
            else if (!(at.operand(at.operandCount() - 1) instanceof Constant)) pass.indexThroughMemory(at);
        });
    }

    private Type withoutVectors(Type type) {
        if (type instanceof ArrayType array) return new ArrayType(withoutVectors(array.element()), array.length());
        if (type instanceof StructType struct) {
            if (!structs.containsKey(struct)) structs.put(struct, withoutVectors(struct));
            return requireNonNull(structs.get(struct));
        }
        boolean wholeBytes = type instanceof VectorType vector
                && !vector.scalable()
                && vector.element().bits() == 8 * layout.size(vector.element());
        return wholeBytes ? new ArrayType(type.scalar(), layout.size(type) / layout.size(type.scalar())) : type;
    }

    /** An array is aligned less strictly than a vector, so the new struct is packed, with its gaps written out. */
    private Type withoutVectors(StructType struct) {
        if (struct.parts().stream().map(this::withoutVectors).toList().equals(struct.parts())) return struct;
        List<Type> fields = new ArrayList<>();
        long end = 0;
        for (int i = 0; i <= struct.memberCount(); i++) {
            Type field = struct.member(i);
            long start = field == null ? layout.size(struct) : layout.offset(struct, i);
            if (start > end) fields.add(new ArrayType(IntType.I8, start - end));
            if (field == null) break;
            fields.add(withoutVectors(field));
            end = start + layout.size(field);
        }
        return struct.name() == null
                ? StructType.literal(fields, true)
                : context.module().struct(struct.name() + ".scalarized", fields, true);
    }

    /** Each member goes to the one at its offset, and what is left over is zero. */
    private Value convert(Value constant, Type type) {
        Type old = constant.type();
        if (old.equals(type)) return constant;
        List<Value> members = new ArrayList<>();
        int next = 0;
        for (int i = 0; i < type.memberCount(); i++) {
            Type member = requireNonNull(type.member(i));
            boolean matches = next < old.memberCount() && layout.offset(old, next) == layout.offset(type, i);
            members.add(matches ? convert(Initializers.member(constant, next++), member) : Constant.zero(member));
        }
        return new Aggregate(type, members);
    }

    /** A struct's fields may have new numbers, so an address in one is left for {@link FlattenArrays} to work out. */
    private void retypeAddress(Instruction address) {
        Type innermost = address.sourceType();
        while (innermost instanceof ArrayType array) innermost = array.element();
        if (!innermost.isVector() || context.module().hasTypedPointers()) return;
        Type source = withoutVectors(address.sourceType());
        if (source.equals(address.sourceType())) return;
        IrBuilder builder = context.before(address, "index an array, not a vector");
        address.replaceWith(builder.address(address.flags(), source, address.operand(0), address.indices()));
    }

    private void indexThroughMemory(Instruction instruction) {
        String rule = "index a vector through memory";
        Value vector = instruction.operand(0);
        Type scalar = vector.scalarType();
        if (!(withoutVectors(vector.type()) instanceof ArrayType) || vector.lanes() > Leaf.LIMIT) return;
        Type array = new ArrayType(scalar, vector.lanes());
        long alignment = layout.alignment(scalar);
        Value slot = context.atEntry(instruction, rule)
                .named(vector.derivedName(".alloca"))
                .alloca(array, alignment);
        IrBuilder builder = context.before(instruction, rule);
        UnaryOperator<Value> element =
                index -> builder.address(Set.of(Flag.INBOUNDS), array, slot, List.of(ConstantInt.i32(0), index));
        List<Value> places = new ArrayList<>();
        for (Value lane : builder.lanes(vector)) {
            places.add(element.apply(ConstantInt.i32(places.size())));
            builder.store(lane, places.get(places.size() - 1), alignment);
        }
        Value chosen =
                element.apply(builder.resize(instruction.operand(instruction.operandCount() - 1), IntType.I32, false));
        if (instruction.is(Opcode.EXTRACTELEMENT)) {
            instruction.replaceWith(builder.load(scalar, chosen, alignment));
        } else {
            builder.store(instruction.operand(1), chosen, alignment);
            places.replaceAll(place -> builder.load(scalar, place, alignment));
            instruction.replaceWith(builder.gather(vector.type(), places));
        }
    }
}
