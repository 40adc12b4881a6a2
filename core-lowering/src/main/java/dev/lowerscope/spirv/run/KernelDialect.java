package dev.lowerscope.spirv.run;

import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.FloatRules;
import dev.lowerscope.run.llvm.Call;
import dev.lowerscope.run.llvm.Dialect;
import dev.lowerscope.run.llvm.ShaderIntrinsics;
import dev.lowerscope.run.llvm.Values;
import dev.lowerscope.run.machine.Api;
import dev.lowerscope.run.machine.Entry;
import dev.lowerscope.run.machine.FloatMode;
import dev.lowerscope.run.machine.Parameter;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.pipeline.Format;
import dev.lowerscope.run.pipeline.Grid;
import dev.lowerscope.spirv.builtin.Demangler;
import dev.lowerscope.spirv.calls.ExecutionModes;
import dev.lowerscope.spirv.calls.Handles;
import dev.lowerscope.spirv.kernel.Kernels;
import dev.lowerscope.spirv.table.Grammar;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The meaning of the IR of OpenCL's kernels, at any stage. */
public final class KernelDialect extends Dialect {
    static final Api OPENCL = new Api("OpenCL", false, false);

    private static final String INTRINSICS = "llvm.spv.";

    private final SpelledCalls spelled;

    public KernelDialect(IrModule module, DataLayout layout, Grammar grammar) {
        super(module, layout, OPENCL);
        spelled = new SpelledCalls(grammar);
    }

    @Override
    public @Nullable Reg call(Call call) {
        Reg result = spelled.compile(call);
        return result != null || !call.name().startsWith(INTRINSICS)
                ? result
                : ShaderIntrinsics.compile(call, call.name().substring(INTRINSICS.length()));
    }

    @Override
    public @Nullable Reg address(Values values, GlobalVariable global) {
        String name = spelled.builtIn(global);
        return name == null ? null : spelled.builtIns().address(values.code, name, values.layout(global.valueType()));
    }

    @Override
    public Start start(Function function) {
        if (!Kernels.isKernel(function)) return Start.FUNCTION;
        List<Long> size = attached(function, "reqd_work_group_size");
        List<Long> lanes = attached(function, "intel_reqd_sub_group_size");
        return new Start(
                Entry.Stage.KERNEL,
                size.isEmpty() ? null : Grid.of(size),
                lanes.isEmpty() ? 0 : (int) Math.max(0, Math.min(128, lanes.get(0))));
    }

    private static List<Long> attached(Function function, String kind) {
        MetadataNode node = Metadata.Attachment.find(function.attachments(), kind);
        return node == null
                ? List.of()
                : IntStream.range(0, node.operands().size())
                        .mapToObj(i -> node.number(i, 1))
                        .toList();
    }

    @Override
    public boolean isInitializer(Function function) {
        return hasMode(function, "Initializer");
    }

    private boolean hasMode(Function function, String name) {
        long number = spelled.grammar().get("ExecutionMode", name).number();
        return ExecutionModes.of(module).stream()
                .anyMatch(mode -> function.equals(mode.value(0)) && mode.number(1, -1) == number);
    }

    @Override
    public Parameter.Passing passing(Argument argument) {
        Type type = argument.type() instanceof PointerType pointer ? handleBehind(argument, pointer) : argument.type();
        if (Handles.SAMPLER.equals(type)) return Parameter.Plain.SAMPLER;
        if (type instanceof TargetType image
                && image.name().equals("spirv.Image")
                && image.numbers().size() > 3)
            return new Parameter.Image(ImageInstructions.kind(image.numbers()), Format.FLOAT32);
        return super.passing(argument);
    }

    /** Before LLVM 17 a handle is a pointer. If that is opaque, the kernel's metadata or the symbol of a builtin names its type. */
    private static @Nullable Type handleBehind(Argument argument, PointerType pointer) {
        MetadataNode names = Metadata.Attachment.find(argument.function().attachments(), "kernel_arg_type");
        Stream<@Nullable Type> stated = Stream.of(
                Handles.behind(pointer),
                names == null
                        ? null
                        : Handles.named(
                                names.text(argument.function().arguments().indexOf(argument))));
        Stream<@Nullable Type> used = argument.users().stream()
                .filter(Instruction::isCall)
                .map(call -> call.callee() instanceof Function callee
                                && call.arguments().contains(argument)
                        ? Demangler.read(callee.label())
                                .parameter(call.arguments().indexOf(argument))
                                .type()
                        : null);
        return Stream.concat(stated, used)
                .filter(TargetType.class::isInstance)
                .findFirst()
                .orElse(null);
    }

    @Override
    public FloatRules rules(Instruction instruction, FloatRules stated) {
        return spelled.rules(instruction, stated);
    }

    @Override
    public @Nullable FloatMode mode(Function function) {
        FloatMode controlled = controlledMode(function);
        if (controlled != null) return controlled;
        FloatMode mode = super.mode(function);
        for (MetadataNode node : ExecutionModes.of(module)) {
            var entry = spelled.grammar().section("ExecutionMode").withNumber(node.number(1, -1));
            if (entry != null && function.equals(node.value(0)))
                mode = FloatModes.with(mode, entry.name(), node.number(2, 0));
        }
        return mode;
    }
}
