package dev.lowerscope.genx.run;

import dev.lowerscope.genx.platform.AddressSpaces;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.Combiner;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.machine.Variable;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A message that moves some elements for each of its lanes.
 *
 * @param bytes of an element in memory
 * @param heldBytes of an element in the registers
 * @param elements the distance of each from its lane's address, in elements
 * @param spacing the elements that each lane has in a row in the registers; 0 if the first elements of all lanes come first
 */
record Message(Coder code, Reg addresses, Reg enabled, int bytes, int heldBytes, List<Integer> elements, int spacing) {
    private static final int MOST_ELEMENTS = 64;

    static final int OWORD = 16;

    private static final int STATELESS = 255;
    private static final Variable SHARED =
            new Variable("shared local memory", ThreadState.LOCAL_BYTES, Variable.Owner.GROUP, false, null);
    private static final Map<String, String> ATOMICS = Words.pairs(
            "inc=add iinc=add dec=sub idec=sub iadd=add isub=sub min=umin max=umax minsint=min maxsint=max smin=min smax=max store=xchg load=or");

    /** The address at which a surface starts. */
    static Reg surface(Coder code, Reg index) {
        return code.query(IntType.I64, f -> {
            long number = f.decisive(index.slot(0), "a surface");
            return number == STATELESS
                    ? 0
                    : number == AddressSpaces.LOCAL_SURFACE
                            ? f.thread.addressOf(SHARED)
                            : f.machine().indexed(number).bytes.address();
        });
    }

    static Reg localMemory(Coder code) {
        return surface(code, code.i32(AddressSpaces.LOCAL_SURFACE));
    }

    /** A base and offsets, which have no sign and wrap in their own width. */
    static Reg at(Coder code, Reg base, Reg offsets) {
        return code.add(code.resize(offsets, IntType.I64, false), base.as(IntType.I64));
    }

    static Reg aligned(Coder code, Reg addresses, int alignment) {
        return code.binary(Opcode.AND, code.resize(addresses, IntType.I64, false), -alignment);
    }

    private static List<Integer> first(int count) {
        if (count < 0 || count > MOST_ELEMENTS)
            throw Rejection.unsupported("cannot run a message with this many elements in a lane");
        return IntStream.range(0, count).boxed().toList();
    }

    private static List<Integer> chosen(long mask) {
        return first(4).stream().filter(channel -> (mask >> channel & 1) != 0).toList();
    }

    /** A lane of bytes has at least four of them. */
    static Message svm(Coder code, Reg addresses, Reg enabled, int bytes, int blocks) {
        return new Message(
                code,
                aligned(code, addresses, bytes),
                enabled,
                bytes,
                bytes,
                first(blocks),
                bytes == 1 ? Math.max(4, blocks) : 0);
    }

    /** One element for each lane, in at least a word. */
    static Message single(Coder code, Reg addresses, Reg enabled, int bytes) {
        return new Message(code, addresses, enabled, bytes, Math.max(4, bytes), first(1), 0);
    }

    static Message channels(Coder code, Reg addresses, Reg enabled, long mask) {
        return new Message(code, addresses, enabled, 4, 4, chosen(mask), 0);
    }

    /** {@code size} and {@code shape} are LSC's numbers. The shape is a mask of channels if it is a {@code quad}. */
    static Message cached(Coder code, Reg addresses, Reg enabled, int size, int shape, boolean quad) {
        int bytes = List.of(1, 2, 4, 8, 1, 2).get(size - 1);
        return new Message(
                code,
                addresses,
                enabled,
                bytes,
                size > 4 ? 4 : bytes,
                quad ? chosen(shape) : first(shape <= 4 ? shape : 1 << (shape - 2)),
                0);
    }

    static Reg cachedAddresses(Coder code, Reg base, Reg offsets, long scale, long offset) {
        return at(code, base, code.binary(Opcode.ADD, code.binary(Opcode.MUL, offsets, scale), offset));
    }

    /** The elements that it spans in the registers. */
    int count() {
        return addresses.size() * Math.max(spacing, elements.size());
    }

    private int place(int lane, int element) {
        return spacing == 0 ? element * addresses.size() + lane : lane * spacing + element;
    }

    private Reg address(int lane, int element) {
        return code.advance(addresses.lane(lane), (long) elements.get(element) * bytes);
    }

    /** The same bits in lanes of the size that it moves. */
    private Reg held(Reg data) {
        int bits = Byte.SIZE * heldBytes;
        return data.width() == bits
                ? data
                : code.bitcast(data, new VectorType(new IntType(bits), data.size() * data.width() / bits));
    }

    private Type inMemory(Reg held) {
        return bytes == heldBytes ? held.scalar() : new IntType(Byte.SIZE * bytes);
    }

    /** {@code old} is what the lanes keep that are not enabled. */
    Reg load(Reg old) {
        Reg held = held(old);
        List<Reg> lanes = new ArrayList<>(held.lanes());
        Layout layout = Layout.packed(inMemory(held));
        for (int lane = 0; lane < addresses.size(); lane++) {
            for (int i = 0; i < elements.size(); i++)
                lanes.set(
                        place(lane, i),
                        code.load(layout, address(lane, i), enabled.lane(lane), lanes.get(place(lane, i)))
                                .as(held.scalar()));
        }
        return code.bitcast(Reg.join(held.type(), lanes), old.type());
    }

    Reg store(Reg data) {
        Reg held = held(data);
        Layout layout = Layout.packed(inMemory(held));
        for (int lane = 0; lane < addresses.size(); lane++) {
            for (int i = 0; i < elements.size(); i++)
                code.store(layout, address(lane, i), held.lane(place(lane, i)), enabled.lane(lane));
        }
        return data;
    }

    /** {@code operation} is a suffix of vISA's. An operand that it has no use for may be null. */
    Reg atomic(String operation, @Nullable Reg first, @Nullable Reg second, Reg old) {
        Type integer = new IntType(Byte.SIZE * bytes);
        Type type = !operation.startsWith("f")
                ? integer
                : bytes == 2 ? FloatType.HALF : bytes == 4 ? FloatType.FLOAT : FloatType.DOUBLE;
        Layout layout = Layout.packed(type);
        Reg held = held(old);
        List<Reg> lanes = new ArrayList<>(held.lanes());
        boolean counts = operation.matches("i?(inc|dec)");
        for (int i = 0; i < addresses.size(); i++) {
            int lane = i;
            java.util.function.Function<@Nullable Reg, Reg> operand =
                    given -> given == null || counts || operation.equals("load")
                            ? code.integer(integer, counts ? 1 : 0)
                            : code.resize(held(given).lane(lane), integer, false)
                                    .as(type);
            Supplier<Reg> update = () -> switch (operation) {
                case "cmpxchg" ->
                    code.compareExchange(layout, address(lane, 0), operand.apply(second), operand.apply(first));
                case "icas", "fcas", "fcmpwr" ->
                    code.compareExchange(layout, address(lane, 0), operand.apply(first), operand.apply(second));
                default ->
                    code.atomic(
                            Combiner.named(ATOMICS.getOrDefault(operation, operation)),
                            layout,
                            address(lane, 0),
                            operand.apply(first));
            };
            lanes.set(lane, code.when(enabled.lane(lane), update, lanes.get(lane)));
        }
        return code.bitcast(Reg.join(held.type(), lanes), old.type());
    }
}
