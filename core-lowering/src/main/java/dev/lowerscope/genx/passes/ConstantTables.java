package dev.lowerscope.genx.passes;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.Region;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Linkage;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.transform.memory.Initializers;
import dev.lowerscope.transform.memory.Offset;
import dev.lowerscope.transform.memory.Pointer;
import java.util.List;
import java.util.Set;

/** Reads small constant variables from registers, which spares a message. The optimizer makes such a table of an ordinary {@code switch}. */
final class ConstantTables {
    private static final int MOST_BYTES = 1024;
    private static final String RULE = "keep a constant table in registers";

    /** The loader may take another definition for these. */
    private static final Set<Linkage> REPLACEABLE = Set.of(Linkage.WEAK, Linkage.LINKONCE);

    private ConstantTables() {}

    static void run(GenxContext context) {
        if (context.module().variables().stream()
                .anyMatch(variable -> isTable(variable, context.pass().layout())))
            context.forEach(context.module().instructions(Opcode.LOAD), load -> lower(context, load));
    }

    private static void lower(GenxContext context, Instruction load) {
        DataLayout layout = context.pass().layout();
        Type type = load.type();
        if (!Elements.isData(type)) return;
        if (load.pointer() instanceof Instruction lane
                && lane.is(Opcode.EXTRACTELEMENT)
                && lane.operand(0) instanceof Instruction addresses
                && addresses.is(Opcode.GETELEMENTPTR)
                && isTable(Pointer.of(addresses.operand(0), layout).base(), layout))
            context.replace(lane, RULE, b -> oneAddress(b, addresses, lane.operand(1)));
        Pointer pointer = Pointer.of(load.pointer(), layout);
        if (isTable(pointer.base(), layout))
            context.replace(load, RULE, b -> read(b, (GlobalVariable) pointer.base(), pointer.offset(), type, layout));
    }

    private static boolean isTable(Value base, DataLayout layout) {
        return base instanceof GlobalVariable table
                && table.isConstant()
                && !table.isDeclaration()
                && !REPLACEABLE.contains(table.linkage())
                && !table.qualifiers().contains("externally_initialized")
                && layout.size(table.valueType()) <= MOST_BYTES
                && !holdsAddress(requireNonNull(table.initializer()));
    }

    private static boolean holdsAddress(Value constant) {
        return constant instanceof Aggregate whole
                ? whole.operands().stream().anyMatch(ConstantTables::holdsAddress)
                : constant instanceof Global || constant instanceof ConstantExpr;
    }

    /** A lane of the addresses of a gather. */
    private static Value oneAddress(IrBuilder b, Instruction addresses, Value lane) {
        List<Value> indices = addresses.indices().stream()
                .map(index -> index.type().isVector() ? b.extractElement(index, lane) : index)
                .toList();
        return b.address(Set.of(), addresses.sourceType(), addresses.operand(0), indices);
    }

    private static Value read(IrBuilder b, GlobalVariable table, Offset offset, Type type, DataLayout layout) {
        int unit = offset.remainder(Elements.bytes(type)).isZero() ? Elements.bytes(type) : 1;
        int count = (int) layout.size(table.valueType()) / unit;
        int lanes = Elements.totalBytes(type) / unit;
        long first = offset.constant() / unit;
        if (lanes > count || (offset.isConstant() && (first < 0 || first > count - lanes)))
            return Constant.poison(type);
        IntType element = new IntType(8 * unit);
        Constant array = (Constant)
                Initializers.asArray(requireNonNull(table.initializer()), new ArrayType(element, count), layout);
        Value all = Constants.of(new VectorType(element, count), lane -> requireNonNull(array.member(lane)));
        Region region = offset.isConstant()
                ? Region.strided(element, (int) first, lanes, 1)
                : Region.at(element, lanes, b.resize(offset.build(b, 1), IntType.I16, false));
        return Calls.reinterpret(b, Calls.read(b, all, region), type);
    }
}
