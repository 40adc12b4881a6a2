package dev.lowerscope.genx.run;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.genx.visa.DataType;
import dev.lowerscope.genx.visa.Operand;
import dev.lowerscope.genx.visa.VisaKernel;
import dev.lowerscope.ir.constant.IntegerMath;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.ThreadQuery;
import dev.lowerscope.run.machine.FloatMode;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The variables of a vISA kernel. A predicate is held in slots, and any other in memory, since an operand may index it. */
final class RegisterFile {
    private static final int FLAGS = 32;

    /** Of a predefined variable, whose size no declaration says. */
    private static final int PREDEFINED_BYTES = 128;

    private final Coder code;
    private final int registerBytes;
    private final Map<String, Reg> places = new HashMap<>();

    /** Emits the code that makes the variables. */
    RegisterFile(Coder code, VisaKernel kernel, int registerBytes) {
        this.code = code;
        this.registerBytes = registerBytes;
        for (VisaKernel.Declaration declared : kernel.declarations()) {
            Operand.Variable variable = declared.variable();
            if (variable.aliased() != null) continue;
            places.put(
                    variable.name(),
                    switch (variable.kind()) {
                        case PREDICATE -> code.fresh(new VectorType(IntType.I1, FLAGS));
                        case ADDRESS -> code.fresh(new VectorType(IntType.I64, variable.elements()));
                        // A message may write whole registers.
                        default -> allocate(variable, DataLayout.alignUp(variable.bytes(), registerBytes));
                    });
        }
        for (String name : ThreadState.registers()) {
            boolean needed = name.equals("%cr0")
                    || kernel.declarations().stream()
                            .map(declared -> declared.variable().aliased())
                            .anyMatch(own -> own != null && own.name().equals(name));
            if (needed) places.put(name, ThreadState.address(code, name));
        }
        for (String name : List.of(
                "%sr0",
                "%hw_id",
                "%msg0",
                "%r0",
                "%null",
                "%group_id_x",
                "%group_id_y",
                "%group_id_z",
                "%thread_x",
                "%thread_y")) {
            Operand.Variable variable = Operand.Variable.predefined(Operand.Variable.Kind.GENERAL, name);
            Reg place = allocate(variable, PREDEFINED_BYTES);
            places.put(name, place);
            code.fill(place, code.i32(0), code.i32(PREDEFINED_BYTES));
            if (name.matches(".*_[xyz]"))
                code.store(
                        Layout.packed(IntType.I32),
                        place,
                        ThreadQuery.GROUP_ID.along(code, IntType.I32, code.i32(name.charAt(name.length() - 1) - 'x')));
        }
        applyFloatControl();
    }

    private Reg allocate(Operand.Variable variable, long bytes) {
        return code.allocate(PointerType.PTR, variable.name(), bytes, code.i32(1));
    }

    static Type typeOf(DataType type) {
        return switch (type) {
            case HF -> FloatType.HALF;
            case BF -> FloatType.BFLOAT;
            case F -> FloatType.FLOAT;
            case DF -> FloatType.DOUBLE;
            case V -> IntType.I16;
            case BOOL -> IntType.I1;
            default -> new IntType(Byte.SIZE * type.bytes);
        };
    }

    static boolean isSigned(DataType type) {
        return type != DataType.BOOL && !type.name().startsWith("U");
    }

    /** The address of a variable in memory, and the slots of any other. */
    Reg place(Operand.Variable variable) {
        Reg place = places.get(requireNonNullElse(variable.aliased(), variable).name());
        if (place == null) throw Rejection.unsupported("cannot run " + variable.name());
        return place;
    }

    private void applyFloatControl() {
        int control = code.load(Layout.packed(IntType.I32), place(Operand.Variable.FLOAT_CONTROL))
                .slot(0);
        code.emit(f -> f.setMode(FloatMode.ofControlRegister(f.values[control])));
    }

    static DataType dataType(Operand operand) {
        if (operand instanceof Operand.Destination destination) return dataType(destination.place());
        if (operand instanceof Operand.Direct direct) return direct.variable().type();
        if (operand instanceof Operand.Raw raw) return raw.variable().type();
        if (operand instanceof Operand.Indirect indirect) return indirect.type();
        if (operand instanceof Operand.Immediate number) return requireNonNullElse(number.type(), DataType.UQ);
        return ((Operand.Variable) operand).type();
    }

    Alu.Source source(Operand operand, Operand.ExecutionSize size) {
        if (!(operand instanceof Operand.Modified by))
            return new Alu.Source(read(operand, size), isSigned(dataType(operand)));
        return new Alu.Source(
                read(by.source(), size), isSigned(dataType(by.source())), by.negated(), by.absolute(), by.inverted());
    }

    Reg read(Operand operand, Operand.ExecutionSize size) {
        int lanes = size.lanes();
        DataType data = dataType(operand);
        Type type = new VectorType(typeOf(data), lanes);
        if (operand instanceof Operand.Immediate number)
            return code.constant(
                    type,
                    LongStream.range(0, lanes)
                            .map(lane -> data == DataType.V
                                    ? IntegerMath.wrap(
                                            IntegerMath.signed(number.bits() >> (4 * (lane % 8)), 4), Short.SIZE)
                                    : number.bits())
                            .toArray());
        if (data == DataType.BOOL) return place((Operand.Variable) operand).lanes(size.firstFlag(), lanes);
        if (operand instanceof Operand.Direct direct)
            return code.load(layout(operand, 0, lanes), place(direct.variable()));
        if (!(operand instanceof Operand.Indirect)) return code.load(Layout.packed(type), start(operand));
        return Reg.join(
                type,
                IntStream.range(0, lanes)
                        .mapToObj(lane -> code.load(layout(operand, lane, 1), base(operand, lane)))
                        .toList());
    }

    Reg scalar(Operand operand) {
        return read(operand, Operand.ExecutionSize.ONE).lane(0);
    }

    /** {@code enabled} is null if all lanes are. */
    void write(Operand destination, Operand.ExecutionSize size, Reg value, @Nullable Reg enabled) {
        Operand operand = ((Operand.Destination) destination).place();
        if (dataType(operand) == DataType.BOOL) {
            Reg flags = read(operand, size);
            code.assign(List.of(flags), List.of(enabled == null ? value : code.select(enabled, value, flags)));
        } else if (enabled == null && operand instanceof Operand.Direct) {
            code.store(layout(operand, 0, size.lanes()), base(operand, 0), value);
        } else {
            for (int lane = 0; lane < size.lanes(); lane++)
                code.store(
                        layout(operand, lane, 1),
                        base(operand, lane),
                        value.lane(lane),
                        enabled == null ? code.i32(1) : enabled.lane(lane));
        }
        if (operand instanceof Operand.Direct direct && direct.variable().equals(Operand.Variable.FLOAT_CONTROL))
            applyFloatControl();
    }

    /** The address at which a message's operand starts. */
    Reg start(Operand operand) {
        if (operand instanceof Operand.Destination destination) return start(destination.place());
        return operand instanceof Operand.Raw raw
                ? code.advance(place(raw.variable()), raw.offset())
                : place((Operand.Variable) operand);
    }

    /** What the offset of a lane counts from. */
    private Reg base(Operand region, int lane) {
        if (!(region instanceof Operand.Indirect indirect)) return place(((Operand.Direct) region).variable());
        Operand.Strides strides = indirect.strides();
        return place(indirect.address())
                .lane(indirect.element()
                        + (strides.vertical() == Operand.Strides.ADDRESS_PER_ROW ? lane / strides.width() : 0));
    }

    /** Of some lanes of a region. */
    private Layout layout(Operand region, int first, int lanes) {
        DataType data = dataType(region);
        Type scalar = typeOf(data);
        Operand.Strides strides = region instanceof Operand.Direct direct
                ? requireNonNullElse(direct.strides(), Operand.Strides.every(1))
                : ((Operand.Indirect) region).strides();
        long start = region instanceof Operand.Direct direct
                ? (long) direct.row() * registerBytes + (long) direct.column() * data.bytes
                : ((Operand.Indirect) region).offset();
        List<Layout.Cell> cells = new ArrayList<>();
        for (int lane = first; lane < first + lanes; lane++) {
            int element = lane / strides.width() * Math.max(0, strides.vertical())
                    + lane % strides.width() * strides.horizontal();
            cells.add(new Layout.Cell(start + (long) element * data.bytes, -1, Byte.SIZE * data.bytes, scalar));
        }
        return new Layout(new VectorType(scalar, lanes), cells, 0);
    }
}
