package dev.lowerscope.dxil.bitcode;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.constant.ConstantString;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.syntax.Printer;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Numbers a module's globals, and after them the constants as they are asked for, operands first. */
final class ValueTable {
    private static final int BLOCK = 11;
    private static final int SET_TYPE = 1;
    private static final int NULL = 2;
    private static final int UNDEF = 3;
    private static final int INTEGER = 4;
    private static final int FLOAT = 6;
    private static final int AGGREGATE = 7;
    private static final int CAST = 11;
    private static final int ADDRESS = 12;
    private static final int ADDRESS_IN_BOUNDS = 20;
    private static final int DATA = 22;

    private record Entry(long type, int code, List<Long> operands) {}

    private final TypeTable types;
    private final int globals;
    private final Map<Entry, Integer> constants = new LinkedHashMap<>();
    private final IdentityHashMap<Value, Integer> known = new IdentityHashMap<>();

    ValueTable(List<Global> globals, TypeTable types) {
        this.types = types;
        this.globals = globals.size();
        globals.forEach(global -> known.put(global, known.size()));
    }

    int size() {
        return globals + constants.size();
    }

    long of(Value constant) {
        Integer id = known.get(constant);
        if (id == null) {
            id = constants.computeIfAbsent(entry(constant), unused -> size());
            known.put(constant, id);
        }
        return id;
    }

    private Entry entry(Value value) {
        long type = types.of(value.type());
        if (Blank.isUndefined(value)) return new Entry(type, UNDEF, List.of());
        if (value instanceof Constant constant && constant.isZero()) return new Entry(type, NULL, List.of());
        if (value instanceof ConstantInt number)
            return new Entry(type, INTEGER, List.of(Bitstream.signed(number.signed())));
        if (value instanceof ConstantFloat real) return new Entry(type, FLOAT, List.of(real.bits()));
        if (value instanceof Aggregate || value instanceof ConstantString) return aggregate(type, (Constant) value);
        if (value instanceof ConstantExpr address && value.is(Opcode.GETELEMENTPTR)) {
            Stream<Long> operands =
                    address.operands().stream().flatMap(each -> Stream.of(types.of(each.type()), of(each)));
            int code = address.has(Flag.INBOUNDS) ? ADDRESS_IN_BOUNDS : ADDRESS;
            return new Entry(
                    type,
                    code,
                    Stream.concat(Stream.of(types.of(address.sourceType())), operands)
                            .toList());
        }
        if (value instanceof ConstantExpr cast && cast.opcode().isCast())
            return new Entry(
                    type,
                    CAST,
                    List.of(Codes.of(cast.opcode()), types.of(cast.operand(0).type()), of(cast.operand(0))));
        throw Rejection.unsupported("DXIL's bitcode has no constant like " + Printer.operand(value));
    }

    /** Plain numbers stand in the record itself. LLVM 3.7 cannot do that for bools and halves. */
    private Entry aggregate(long type, Constant whole) {
        List<Value> members = IntStream.range(0, (int) whole.type().memberCount())
                .mapToObj(i -> requireNonNull(whole.member(i)))
                .toList();
        boolean plain = !(whole.type() instanceof StructType)
                && members.stream()
                        .allMatch(member -> member instanceof ConstantInt
                                ? member.scalarBits() >= Byte.SIZE
                                : member instanceof ConstantFloat && member.scalarBits() >= Float.SIZE);
        if (!plain)
            return new Entry(type, AGGREGATE, members.stream().map(this::of).toList());
        return new Entry(
                type,
                DATA,
                members.stream()
                        .map(member -> member instanceof ConstantInt number
                                ? number.unsigned()
                                : ((ConstantFloat) member).bits())
                        .toList());
    }

    void writeTo(Bitstream module) {
        Bitstream block = new Bitstream();
        long type = -1;
        for (Entry entry : constants.keySet()) {
            if (entry.type() != type) block.record(SET_TYPE, entry.type());
            type = entry.type();
            block.record(entry.code(), entry.operands().stream().mapToLong(Long::longValue));
        }
        module.block(BLOCK, block);
    }
}
