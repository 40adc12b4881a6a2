package dev.lowerscope.run.llvm;

import dev.lowerscope.hlsl.CBufferAccess;
import dev.lowerscope.hlsl.Derivatives;
import dev.lowerscope.hlsl.Heaps;
import dev.lowerscope.hlsl.Shader;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.constant.ConstantString;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.machine.Api;
import dev.lowerscope.run.machine.Bytes;
import dev.lowerscope.run.machine.Declaration;
import dev.lowerscope.run.machine.Entry;
import dev.lowerscope.run.machine.Frame;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.pipeline.Format;
import dev.lowerscope.run.pipeline.Grid;
import dev.lowerscope.run.pipeline.Place;
import dev.lowerscope.run.pipeline.ResourceKind;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The IR that clang makes of HLSL. Each target has the same intrinsics under a prefix of its own, and its own types of handle. */
public abstract class ShaderDialect extends Dialect {
    private static final String EXPLICIT = "resource.handlefrombinding";
    private static final String IMPLICIT = "resource.handlefromimplicitbinding";
    private static final int LONGEST_NAME = 1024;

    /** What the type of a handle says. {@code file} is that of its {@link Place}. */
    public record View(ResourceKind kind, boolean writable, char file, Format format) {
        public Declaration inHeap() {
            return at("", Heaps.SPACE, 0, false, 0);
        }

        public Declaration at(String name, long space, long number, boolean implicit, long count) {
            return new Declaration(
                    name,
                    kind,
                    writable,
                    Heaps.isHeap(name, space) ? Place.heap(kind) : new Place(file, space, number),
                    implicit,
                    count == 0 ? 0xFFFF_FFFFL : count,
                    format);
        }
    }

    private final String prefix;

    protected ShaderDialect(IrModule module, DataLayout layout, Api api, String prefix) {
        super(module, layout, api);
        this.prefix = prefix;
    }

    protected abstract View view(Type handle);

    /** The address of a field of a cbuffer. */
    protected abstract Reg field(Coder code, Reg handle, StructType struct, int field);

    /** The intrinsics that only this target has, or that differ in it. {@code name} is without the prefix. */
    protected abstract @Nullable Reg intrinsic(Call call, String name);

    @Override
    public @Nullable Reg call(Call call) {
        if (!call.name().startsWith(prefix)) return null;
        String name = call.name().substring(prefix.length());
        if (name.equals(EXPLICIT) || name.equals(IMPLICIT)) return handle(call, name.equals(IMPLICIT));
        if (name.equals("resource.handlefromheap"))
            return call.code().handle(call.type(), view(call.type()).inHeap(), call.argument(0));
        Reg own = intrinsic(call, name);
        if (own != null) return own;
        return name.startsWith("resource.")
                ? TextureIntrinsics.compile(call, name.substring("resource.".length()))
                : ShaderIntrinsics.compile(call, name);
    }

    /** At -O0 the place and the name are arguments of the function that makes the handle, so they are read as it runs. */
    private Reg handle(Call call, boolean implicit) {
        View view = view(call.type());
        List<Reg> in = call.arguments();
        int space = in.get(implicit ? 1 : 0).slot(0);
        int number = in.get(implicit ? 0 : 1).slot(0);
        int count = in.get(2).slot(0);
        int index = in.get(3).slot(0);
        int name = in.get(4).slot(0);
        return call.code().query(call.type(), f -> {
            Declaration wanted = view.at(
                    f.poison[name] == 0 ? textAt(f, f.values[name]) : "",
                    f.values[space],
                    f.values[number],
                    implicit,
                    f.values[count]);
            return f.machine()
                    .resources
                    .bound(wanted, f.decisive(index, "a resource"))
                    .handle();
        });
    }

    private static String textAt(Frame frame, long address) {
        if (address >>> Integer.SIZE == 0 || !(frame.machine().memory.at(address) instanceof Bytes bytes)) return "";
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < Math.min(bytes.extent(), LONGEST_NAME) && bytes.byteAt(at) != 0; at++)
            text.append((char) bytes.byteAt(at));
        return Spelling.readable(text.toString());
    }

    @Override
    public List<Declaration> declarations() {
        List<Declaration> all = new ArrayList<>();
        for (Instruction call : module.calls(callee -> callee.intrinsic().equals(prefix + EXPLICIT)
                || callee.intrinsic().equals(prefix + IMPLICIT))) {
            if (!(call.operand(0) instanceof ConstantInt first
                    && call.operand(1) instanceof ConstantInt second
                    && call.operand(2) instanceof ConstantInt count)) continue;
            boolean implicit = call.calls(prefix + IMPLICIT);
            String name = call.operand(4) instanceof GlobalVariable variable
                            && variable.initializer() instanceof ConstantString text
                    ? Spelling.readable(text.bytes().replaceFirst("(?s)\0.*", ""))
                    : "";
            try {
                all.add(view(call.type())
                        .at(
                                name,
                                (implicit ? second : first).unsigned(),
                                (implicit ? first : second).unsigned(),
                                implicit,
                                count.unsigned()));
            } catch (Rejection unknown) {
                // The call says so when a thread comes to it.
            }
        }
        return all;
    }

    @Override
    public @Nullable Reg address(Values values, GlobalVariable global) {
        CBufferAccess.Member member = CBufferAccess.find(module, global, Kind.UNSUPPORTED);
        if (member == null) return null;
        Reg handle = values.code.load(values.layout(member.handle().valueType()), values.of(member.handle()));
        return field(values.code, handle, member.layout(), member.field()).as(global.type());
    }

    /** The fields of a cbuffer and the elements of a structured buffer are objects of their own. */
    @Override
    public long reach(Value pointer) {
        if (pointer instanceof GlobalVariable global)
            return global.isDeclaration() ? layout.size(global.valueType()) : 0;
        if (!(pointer instanceof Instruction call && call.calls(prefix + "resource.getpointer"))) return 0;
        Type handle = call.operand(0).type();
        return view(handle).kind() == ResourceKind.STRUCTURED ? layout.size(elementOf(handle)) : 0;
    }

    /** Of a structured buffer. */
    protected Type elementOf(Type handle) {
        return handle.parts().get(0);
    }

    @Override
    public Start start(Function function) {
        Shader shader = new Shader(function);
        return Shader.isEntry(function) ? start(shader.stage(), shader.groupSize(), shader.waveSize()) : Start.FUNCTION;
    }

    @Override
    public boolean takesDerivatives() {
        return !module.calls(callee -> Derivatives.areTakenBy(callee.intrinsic()))
                .isEmpty();
    }

    /** Of a range of wave sizes, the preferred one is taken, or else the least. */
    protected static Start start(String stage, List<Long> threads, List<Long> waveSizes) {
        long lanes = waveSizes.size() > 2 && waveSizes.get(2) > 0
                ? waveSizes.get(2)
                : waveSizes.isEmpty() ? 0 : waveSizes.get(0);
        return new Start(Entry.Stage.ofShader(stage), Grid.of(threads), (int) Math.max(0, Math.min(lanes, 128)));
    }

    @Override
    public boolean hasPrivateGlobals() {
        return true;
    }
}
