package dev.lowerscope.spirv.emit;

import dev.lowerscope.hlsl.Shader;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.metadata.Metadata.Attachment;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.calls.ExecutionModes;
import dev.lowerscope.spirv.kernel.Kernels;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.module.SpirvModule;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.spirv.table.Spv;
import dev.lowerscope.spirv.vulkan.Stages;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Declares the entry points and their execution modes. */
public final class EntryPoints {
    /** In the order of their numbers in {@code VecTypeHint}. */
    private static final List<Type> HINTED_TYPES = List.of(
            IntType.I8, IntType.I16, IntType.I32, IntType.I64, FloatType.HALF, FloatType.FLOAT, FloatType.DOUBLE);

    private final Assembler out;
    private final Globals globals;
    private final IrModule module;
    private final FloatControls floats;
    private final Set<List<Operand>> declared = new HashSet<>();
    private final Map<Function, Op> entries = new LinkedHashMap<>();

    EntryPoints(Assembler out, Globals globals) {
        this.out = out;
        this.globals = globals;
        this.module = out.context.module();
        this.floats = globals.decorations.floats();
    }

    public static boolean isEntry(Function function, Environment environment) {
        return environment.isShader()
                ? !function.isDeclaration() && Shader.isEntry(function)
                : Kernels.isKernel(function);
    }

    void declare(Function function) {
        if (!function.signature().result().isVoid())
            throw new Rejection(Kind.STRUCTURE, "an entry point must return void");
        function.signature().parameters().forEach(this::requirePassable);
        Op entry = function.users().stream().noneMatch(user -> user.calledFunction() == function)
                ? globals.head(function).function()
                : wrapper(function);
        entries.put(function, entry);
        String model = out.isShader() ? Stages.executionModel(function) : "Kernel";
        out.declare(
                Spv.OpEntryPoint,
                List.of(out.enumerant("ExecutionModel", model), entry, Assembler.symbol(function.label())));
        if (model.equals("Kernel")) kernelModes(function, entry);
        if (model.equals("GLCompute")) mode(entry, "LocalSize", Stages.groupSize(function));
        if (model.equals("Fragment")) mode(entry, "OriginUpperLeft", List.of());
        if (model.equals("Fragment") && writesDepth(function)) mode(entry, "DepthReplacing", List.of());
    }

    /** The host lays an argument out as the data layout says. */
    private void requirePassable(Type parameter) {
        Type inMemory = parameter.isVector() ? parameter.scalar() : parameter;
        if (parameter.memberCount() > 0 && !inMemory.isPointer() && !globals.constants.types.memory.isNatural(inMemory))
            throw Rejection.unsupported(
                    "a kernel cannot take " + parameter + ", which SPIR-V lays out in another way",
                    "pass a pointer to it with byval");
    }

    private boolean writesDepth(Function function) {
        long builtIn = out.grammar().get("Decoration", "BuiltIn").number();
        long depth = out.grammar().get("BuiltIn", "FragDepth").number();
        return module.variables().stream()
                .filter(variable -> variable.users().stream()
                        .anyMatch(user -> user.function().equals(function)))
                .flatMap(variable -> Stream.ofNullable(Attachment.find(variable.attachments(), Calls.DECORATIONS)))
                .flatMap(list -> list.nodes().stream())
                .anyMatch(decoration -> decoration.number(0, -1) == builtIn && decoration.number(1, -1) == depth);
    }

    private void kernelModes(Function function, Op entry) {
        for (Attachment attachment : function.attachments()) {
            Entry mode = out.grammar().section("ExecutionMode").standingFor("!" + attachment.kind());
            if (attachment.kind().equals("vec_type_hint"))
                typeHint(entry, attachment.node().value(0));
            else if (mode != null && !mode.serves().isEmpty())
                mode(entry, mode.name(), padded(mode, OperandReader.valuesOf(attachment.node(), 0)));
        }
        new Hints(out, globals.constants).forEachMode(function, (mode, operands) -> declare(entry, mode, operands));
        if (floats.forbidsContraction(function)) mode(entry, "ContractionOff", List.of());
        FloatControls.forEachMode(function, (name, width) -> mode(entry, name, List.of(ConstantInt.i32(width))));
    }

    /** SYCL leaves out the dimensions that it does not use. */
    static List<Value> padded(Entry mode, List<Value> sizes) {
        return Stream.concat(sizes.stream(), Stream.generate(() -> ConstantInt.i32(1)))
                .limit(Math.max(sizes.size(), mode.parameters().size() == 3 ? 3 : 0))
                .toList();
    }

    private void typeHint(Op entry, @Nullable Value sample) {
        int kind = sample == null ? -1 : HINTED_TYPES.indexOf(sample.scalarType());
        if (sample == null || kind < 0)
            throw new Rejection(
                    SpirvKind.DECORATION, "!vec_type_hint must hold a value of an OpenCL scalar or vector type");
        int lanes = sample.type() instanceof VectorType vector ? vector.lanes() : 0;
        mode(entry, "VecTypeHint", List.of(ConstantInt.i32(lanes << 16 | kind)));
    }

    /** An entry point cannot be called, so a kernel that is gets one that only calls it. */
    private Op wrapper(Function kernel) {
        Globals.Head head = globals.makeHead(kernel);
        List<Operand> operands = Operand.concat(List.of(globals.head(kernel).function()), head.parameters());
        Op call = out.make(out.grammar().op(Spv.OpFunctionCall), head.function().type(), operands);
        List<Op> body = List.of(out.make(Spv.OpLabel, null), call, out.make(Spv.OpReturn, null));
        head.appendTo(out.module.part(SpirvModule.Part.DEFINITIONS), body, out.make(Spv.OpFunctionEnd, null));
        return head.function();
    }

    void declareListedModes() {
        for (MetadataNode node : ExecutionModes.of(module)) {
            out.attempt(node.origin().span(), "execution mode", () -> {
                Op entry = node.value(0) instanceof Function function ? entries.get(function) : null;
                if (entry == null || !(node.value(1) instanceof ConstantInt number))
                    throw new Rejection(
                            SpirvKind.DECORATION,
                            "an execution mode starts with an entry point and the mode's number",
                            "as in !{ptr @kernel, i32 4462, i32 32}");
                Entry mode = out.decode("ExecutionMode", number.unsigned(), SpirvKind.DECORATION)
                        .get(0);
                // The defaults below forbid all that these two do, and may not stand beside them.
                if (!(mode.name().matches("ContractionOff|SignedZeroInfNanPreserve")
                        && out.environment.hasFloatControls2()))
                    mode(entry, mode.name(), OperandReader.valuesOf(node, 2));
            });
        }
    }

    /** To be called last, when all types are known. */
    void declareFloatDefaults() {
        Entry mode = out.grammar().get("ExecutionMode", FloatControls.DEFAULT_MODE);
        List<Op> types = out.module.part(SpirvModule.Part.GLOBALS).stream()
                .filter(op -> op.is(Spv.OpTypeFloat) && op.operandCount() == 1)
                .toList();
        entries.forEach((function, entry) -> {
            if (floats.needsDefaults(function))
                out.attempt(
                        function.span(),
                        "float controls",
                        () -> types.forEach(
                                type -> declare(entry, mode, List.of(type, globals.constants.types.constant(0)))));
        });
    }

    private void mode(Op entry, String name, List<Value> values) {
        Entry mode = out.grammar().get("ExecutionMode", name);
        List<Operand> operands = new OperandReader(
                        out, SpirvKind.DECORATION, value -> operand(mode, value, value == values.get(0)))
                .read(mode, values);
        declare(entry, mode, operands);
    }

    private void declare(Op entry, Entry mode, List<Operand> given) {
        boolean takesIds = given.stream().anyMatch(Op.class::isInstance);
        List<Operand> operands = Operand.concat(List.of(entry, Operand.of(mode)), given);
        if (declared.add(operands)) out.declare(takesIds ? Spv.OpExecutionModeId : Spv.OpExecutionMode, operands);
    }

    /** Metadata cannot hold a type, so {@code FPFastMathDefault} gets its own as that of a value. */
    private Op operand(Entry mode, Value value, boolean isFirst) {
        if (!isFirst || !mode.is(FloatControls.DEFAULT_MODE)) return globals.constants.of(value);
        if (!value.type().isFloat())
            throw new Rejection(
                    SpirvKind.DECORATION,
                    mode.name() + " starts with a value of the type that it is for",
                    "as in float poison");
        return globals.constants.typeOf(value);
    }
}
