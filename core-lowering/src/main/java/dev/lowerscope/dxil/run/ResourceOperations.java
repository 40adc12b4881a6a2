package dev.lowerscope.dxil.run;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.constant.IntegerMath;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.run.code.Assembly;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.Combiner;
import dev.lowerscope.run.code.Lookup;
import dev.lowerscope.run.code.ResourceOps;
import dev.lowerscope.run.llvm.Call;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.machine.Resource;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The operations on handles, buffers, textures and signatures, by their names in the table. Argument 0 is the opcode. */
record ResourceOperations(Call call, Handles handles) {
    private static final int ROW_BYTES = 16;
    static final List<Combiner> ATOMICS = List.of(
            Combiner.ADD,
            Combiner.AND,
            Combiner.OR,
            Combiner.XOR,
            Combiner.MIN,
            Combiner.MAX,
            Combiner.UMIN,
            Combiner.UMAX,
            Combiner.XCHG);

    /** Null if it is none of these. */
    @Nullable
    Reg compile(String name) {
        Coder code = call.code();
        Type type = call.type();
        return switch (name) {
            case "LoadInput", "StoreOutput" -> StageValues.ofOperation(call);
            case "CreateHandle" -> handles.ofRecord(call);
            case "CreateHandleForLib" -> handles.ofVariable(call);
            case "CreateHandleFromBinding", "CreateHandleFromHeap" -> code.constant(type, 0);
            case "AnnotateHandle" -> handles.annotated(call);
            case "CBufferLoad" -> code.load(Layout.packed(type), code.bytesOf(handle(), call.argument(2)));
            case "CBufferLoadLegacy" -> row(code, type, handle(), call.argument(2));
            case "BufferLoad" -> load(address(component(), call.vector(2, 2)), usedLanes());
            case "RawBufferLoad" -> load(address(component(), call.vector(2, 2)), call.literal(4));
            case "RawBufferVectorLoad" -> {
                Reg address = address(component().scalar(), call.vector(2, 2));
                yield code.pair(type, code.load(Layout.packed(component()), address), status(address));
            }
            case "TextureLoad" ->
                withStatus(code.loadTexel(
                        new VectorType(component(), 4),
                        handle(),
                        code.shifted(call.vector(3, 3), call.vector(6, 3)),
                        call.argument(2)));
            case "BufferStore", "RawBufferStore" -> store(call.vector(2, 2), call.vector(4, 4), call.literal(8));
            case "TextureStore" -> store(call.vector(2, 3), call.vector(5, 4), call.literal(9));
            case "RawBufferVectorStore" ->
                code.store(
                        Layout.packed(call.argument(4).type()),
                        address(call.argument(4).scalar(), call.vector(2, 2)),
                        call.argument(4));
            case "AtomicBinOp" ->
                code.atomic(
                        ATOMICS.get(call.literal(2)),
                        Layout.packed(type),
                        address(type, call.vector(3, 3)),
                        call.argument(6));
            case "AtomicCompareExchange" ->
                code.compareExchange(
                        Layout.packed(type), address(type, call.vector(2, 3)), call.argument(5), call.argument(6));
            case "UpdateCounter" -> code.updateCounter(code.counterOf(IntType.I64, handle()), call.argument(2));
            case "CheckAccessFullyMapped" -> code.icmp(Condition.EQ, call.argument(1), 0);
            case "GetDimensions" -> dimensions();
            case "CalculateLOD" -> {
                Lookup lookup = new Lookup(handle(), call.argument(2), call.vector(3, 3));
                code.deriveGradients(lookup);
                yield code.select(call.argument(6), code.levelOf(lookup, true), code.levelOf(lookup, false));
            }
            case "TextureGather",
                    "TextureGatherCmp",
                    "Sample",
                    "SampleBias",
                    "SampleLevel",
                    "SampleGrad",
                    "SampleCmp",
                    "SampleCmpLevelZero",
                    "SampleCmpLevel",
                    "SampleCmpGrad",
                    "SampleCmpBias" -> sample(name);
            default -> null;
        };
    }

    private Reg handle() {
        return call.argument(1);
    }

    /** Of a {@code ResRet}. */
    private Type component() {
        return call.type().parts().get(0);
    }

    private Reg withStatus(Reg lanes) {
        return call.code().pair(call.type(), lanes, call.code().i32(0));
    }

    /** 0 where the memory is there. */
    private Reg status(Reg address) {
        Coder code = call.code();
        return code.resize(code.not(isMapped(code, handle(), address)), IntType.I32, false);
    }

    static Reg isMapped(Coder code, Reg handle, Reg address) {
        return code.query(IntType.I1, f -> ResourceOps.resource(f, handle).isMapped(f.values[address.slot(0)]) ? 1 : 0);
    }

    static Reg row(Coder code, Type type, Reg handle, Reg number) {
        Layout layout = Layout.packed(new VectorType(type.parts().get(0), (int) type.memberCount()));
        return code.load(layout, code.element(PointerType.PTR, handle, resource -> resource.bytes, number, ROW_BYTES));
    }

    /** A byte-address buffer has a stride of 0, and only the first coordinate. */
    static Reg rawAddress(Coder code, Reg handle, Reg stride, Reg index, Reg offset) {
        Assembly.Lane distance = (step, element, within) ->
                step == 0 ? element : step * element + IntegerMath.signed(within, Integer.SIZE);
        return code.bytesOf(
                handle,
                code.map(IntType.I64, distance, stride, index, code.isUndefined(offset) ? code.i32(0) : offset));
    }

    /** The same operations serve typed and raw resources, and only the handle tells which it is. */
    private Reg address(Type component, Reg coordinates) {
        Coder code = call.code();
        Reg handle = handle();
        Reg raw = rawAddress(code, handle, Handles.stride(code, handle), coordinates.lane(0), coordinates.lane(1));
        return code.select(hasTexels(), code.texel(PointerType.PTR, handle, component, coordinates, code.i32(0)), raw);
    }

    private Reg hasTexels() {
        Reg handle = handle();
        return call.code()
                .query(IntType.I1, f -> ResourceOps.resource(f, handle).kind().hasTexels() ? 1 : 0);
    }

    /** A load without a mask reads four components. Those that nothing takes are left, so that they do not count as out of bounds. */
    private int usedLanes() {
        int mask = 0;
        for (Instruction user : call.instruction().users())
            mask |= user.is(Opcode.EXTRACTVALUE) ? 1 << user.path().get(0) : -1;
        return mask;
    }

    private Reg load(Reg address, int mask) {
        Coder code = call.code();
        Layout layout = Layout.packed(component());
        IntFunction<Reg> lane = i -> (mask >> i & 1) == 0
                ? code.undefined(component())
                : code.load(layout, code.advance(address, i * layout.size()));
        return code.pair(
                call.type(), Reg.vector(IntStream.range(0, 4).mapToObj(lane).toList()), status(address));
    }

    private Reg store(Reg coordinates, Reg value, int mask) {
        Coder code = call.code();
        Layout layout = Layout.packed(value.scalar());
        Reg address = address(value.scalar(), coordinates);
        List<Reg> stored = IntStream.range(0, 4)
                .filter(i -> (mask >> i & 1) != 0)
                .mapToObj(i -> code.store(layout, code.advance(address, i * layout.size()), value.lane(i)))
                .toList();
        return stored.isEmpty() ? Reg.VOID : Reg.vector(stored);
    }

    private Reg dimensions() {
        Coder code = call.code();
        Reg handle = handle();
        Reg stride = Handles.stride(code, handle);
        Reg sizes = code.sizeOf(handle, call.argument(2));
        Reg length = code.query(IntType.I32, f -> {
            Resource resource = ResourceOps.resource(f, handle);
            return resource.kind().hasTexels()
                    ? f.values[sizes.slot(0)]
                    : resource.length(Math.max(1, f.values[stride.slot(0)]));
        });
        return sizes.with(List.of(0), length);
    }

    private Reg sample(String name) {
        Coder code = call.code();
        boolean gathers = name.contains("Gather");
        Lookup lookup = new Lookup(handle(), call.argument(2), call.vector(3, 4));
        lookup.offset = call.vector(7, gathers ? 2 : 3);
        if (gathers) lookup.gathered = call.argument(9);
        int next = 10;
        if (name.contains("Cmp")) lookup.reference = call.argument(next++);
        if (name.endsWith("Bias")) lookup.bias = call.argument(next++);
        if (name.endsWith("Level")) lookup.level = call.argument(next++);
        if (name.endsWith("Grad")) {
            lookup.gradientX = call.vector(next, 3);
            lookup.gradientY = call.vector(next + 3, 3);
            next += 6;
        }
        if (next < call.count()) lookup.leastLevel = call.argument(next);
        if (name.matches("Sample(Cmp)?(Bias)?")) code.deriveGradients(lookup);
        return withStatus(code.sample(new VectorType(component(), 4), lookup));
    }
}
