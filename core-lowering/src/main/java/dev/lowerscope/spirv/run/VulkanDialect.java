package dev.lowerscope.spirv.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.FloatRules;
import dev.lowerscope.run.code.Library;
import dev.lowerscope.run.code.Rounds;
import dev.lowerscope.run.llvm.Call;
import dev.lowerscope.run.llvm.ShaderDialect;
import dev.lowerscope.run.llvm.Values;
import dev.lowerscope.run.machine.Api;
import dev.lowerscope.run.machine.Arrangement;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.pipeline.Format;
import dev.lowerscope.run.pipeline.Pipeline;
import dev.lowerscope.run.pipeline.Place;
import dev.lowerscope.run.pipeline.ResourceKind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.structure.Convergence;
import dev.lowerscope.spirv.structure.Merges;
import dev.lowerscope.spirv.table.Grammar;
import dev.lowerscope.spirv.vulkan.BufferLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The meaning of the IR of Vulkan's shaders, at any stage. */
public final class VulkanDialect extends ShaderDialect {
    static final Api VULKAN = new Api("Vulkan", true, false);

    private static final int INPUT_SPACE = 7;
    private static final int OUTPUT_SPACE = 8;
    private static final int PUSH_CONSTANT_SPACE = 13;
    private static final long UNIFORM = 2;

    private final SpelledCalls spelled;
    private final Map<List<Object>, Arrangement> arrangements = new HashMap<>();

    public VulkanDialect(IrModule module, DataLayout layout, Grammar grammar) {
        super(module, layout, VULKAN, "llvm.spv.");
        spelled = new SpelledCalls(grammar);
    }

    @Override
    public @Nullable Reg call(Call call) {
        Reg result = spelled.compile(call);
        return result != null ? result : super.call(call);
    }

    @Override
    public boolean takesDerivatives() {
        return super.takesDerivatives()
                || !module.calls(callee -> callee.label().matches(".*__spirv_(DPd[xy]|Fwidth).*"))
                        .isEmpty();
    }

    @Override
    public FloatRules rules(Instruction instruction, FloatRules stated) {
        return spelled.rules(instruction, stated);
    }

    @Override
    public void extendLoops(Function function, Rounds<Block> rounds) {
        super.extendLoops(function, rounds);
        keepUsers(Convergence.TOKEN, function, rounds);
        function.calls(callee -> callee.intrinsic().equals(Merges.LOOP))
                .forEach(call -> rounds.keepUntil(call.block(), Merges.block(call, 0)));
    }

    @Override
    protected View view(Type handle) {
        List<Long> numbers = handle instanceof TargetType target ? target.numbers() : List.of();
        String name = handle instanceof TargetType target ? target.name() : "";
        if (name.equals("spirv.Sampler")) return new View(ResourceKind.SAMPLER, false, Place.DESCRIPTORS, Format.HEX32);
        if (name.matches("spirv\\.(Signed)?Image")
                && numbers.size() > 4
                && handle.parts().size() == 1)
            return new View(
                    ImageInstructions.kind(numbers),
                    numbers.get(4) == 2,
                    Place.DESCRIPTORS,
                    ImageInstructions.format(handle.parts().get(0), name.contains("Signed")));
        if (!name.equals("spirv.VulkanBuffer")
                || numbers.size() != 2
                || handle.parts().size() != 1) throw Rejection.unsupported("cannot run a resource of type " + handle);
        boolean ofBytes = handle.parts().get(0).equals(new ArrayType(IntType.I8, 0));
        return new View(
                numbers.get(0) == UNIFORM
                        ? ResourceKind.CONSTANT
                        : ofBytes ? ResourceKind.BYTE_ADDRESS : ResourceKind.STRUCTURED,
                numbers.get(1) != 0,
                Place.DESCRIPTORS,
                Format.HEX32);
    }

    @Override
    protected @Nullable Reg intrinsic(Call call, String name) {
        Coder code = call.code();
        Library library = new Library(code);
        return switch (name) {
            case "loop.merge", "selection.merge", "loop.token", "inside.loop" -> code.constant(call.type(), 0);
            case "abort" -> Reg.noneAfter(code::trap);
            case "named.boolean.spec.constant" -> SpelledCalls.specialized(code, call.literal(0), call.argument(1));
            case "packhalf2x16" -> code.bitcast(library.toHalfBits(call.argument(0), IntType.I16), call.type());
            case "unpackhalf2x16" ->
                library.fromHalfBits(code.bitcast(call.argument(0), call.type().withScalar(IntType.I16)), call.type());
            case "resource.counterhandlefrombinding",
                    "resource.counterhandlefromimplicitbinding",
                    "resource.counterhandlefromheap" -> code.counterOf(call.type(), call.argument(0));
            case "resource.updatecounter" -> code.updateCounter(call.argument(0), call.argument(1));
            case "resource.getpointer" -> pointer(code, call.argument(0), call.argument(1));
            case "resource.getbasepointer" ->
                whole(code, call.argument(0), content(call.argument(0)), isUniform(call.argument(0)));
            case "resource.load.typedbuffer" ->
                code.loadTexel(call.type(), call.argument(0), call.argument(1), code.i32(0));
            case "resource.store.typedbuffer" ->
                code.storeTexel(call.argument(0), call.argument(1), code.i32(0), call.argument(2));
            case "resource.getdimensions.x" ->
                content(call.argument(0)) instanceof ArrayType array
                        ? code.lengthOf(call.argument(0), elements(array, false).stride())
                        : null;
            default -> null;
        };
    }

    private static Type content(Reg handle) {
        return handle.type().parts().get(0);
    }

    @Override
    protected Type elementOf(Type handle) {
        Type content = super.elementOf(handle);
        return content instanceof ArrayType array ? array.element() : content;
    }

    private boolean isUniform(Reg handle) {
        return view(handle.type()).kind() == ResourceKind.CONSTANT;
    }

    /** The index is that of a texel, an element or a field. */
    private Reg pointer(Coder code, Reg handle, Reg index) {
        Type content = content(handle);
        Reg narrow = code.resize(index, IntType.I32, false);
        if (view(handle.type()).kind().hasTexels())
            return code.texel(PointerType.PTR, handle, content, narrow, code.i32(0));
        if (content instanceof ArrayType array)
            return code.element(PointerType.PTR, handle, elements(array, isUniform(handle)), narrow);
        return content instanceof StructType struct
                ? field(code, handle, struct, code.literal(index))
                : code.startOf(PointerType.PTR, handle);
    }

    @Override
    protected Reg field(Coder code, Reg handle, StructType struct, int field) {
        return code.advance(whole(code, handle, struct, isUniform(handle)), layout.offset(struct, field));
    }

    private Reg whole(Coder code, Reg handle, Type content, boolean inCBuffer) {
        return code.element(PointerType.PTR, handle, elements(new ArrayType(content, 0), inCBuffer), code.i32(0));
    }

    private Arrangement elements(ArrayType array, boolean inCBuffer) {
        return arrangements.computeIfAbsent(List.of(array, inCBuffer), unused -> {
            BufferLayout actual = new BufferLayout(layout, inCBuffer);
            Arrangement arrangement = new Arrangement(layout.size(array.element()), actual.stride(array));
            place(arrangement, actual, array.element(), 0, 0);
            return arrangement;
        });
    }

    private void place(Arrangement arrangement, BufferLayout actual, Type type, long written, long moved) {
        ArrayType whole = BufferLayout.wholeArray(type);
        if (BufferLayout.isVacant(type)) return;
        if (!type.isAggregate() && !type.isVector()) arrangement.move(written, layout.size(type), moved);
        Type outer = requireNonNullElse(whole, type);
        for (int i = 0; i < outer.memberCount(); i++) {
            long offset = outer instanceof StructType struct ? actual.offset(struct, i) : i * actual.stride(outer);
            place(
                    arrangement,
                    actual,
                    requireNonNull(whole == null ? type.member(i) : type.member(1)),
                    written + layout.offset(outer, i),
                    moved + offset);
        }
    }

    @Override
    public @Nullable Reg address(Values values, GlobalVariable global) {
        Coder code = values.code;
        int space = global.addressSpace();
        if (space == PUSH_CONSTANT_SPACE)
            return whole(code, code.namedBuffer(Pipeline.PUSH_CONSTANTS), global.valueType(), false);
        String builtIn = spelled.builtIn(global);
        Reg own = builtIn == null ? null : spelled.builtIns().address(code, builtIn, values.layout(global.valueType()));
        if (own != null) return own;
        if (builtIn == null && space != INPUT_SPACE && space != OUTPUT_SPACE) return super.address(values, global);
        OptionalLong location =
                spelled.decoration(Metadata.Attachment.find(global.attachments(), Calls.DECORATIONS), "Location");
        return whole(
                code,
                stageValue(code, space == OUTPUT_SPACE, builtIn, location, global.label()),
                global.valueType(),
                false);
    }

    /** The handle of the buffer for an input or an output, which is named as the built-in is, or after its location. */
    static Reg stageValue(Coder code, boolean output, @Nullable String builtIn, OptionalLong location, String label) {
        String name = builtIn != null
                ? builtIn
                : location.isPresent() ? (output ? "Output" : "Input") + location.getAsLong() : label;
        return output ? code.stageOutput(name) : code.stageInput(name);
    }
}
