package dev.lowerscope.spirv.run;

import dev.lowerscope.ir.Spelling;
import dev.lowerscope.run.machine.Api;
import dev.lowerscope.run.machine.Code;
import dev.lowerscope.run.machine.Entry;
import dev.lowerscope.run.machine.FloatMode;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Parameter;
import dev.lowerscope.run.machine.Program;
import dev.lowerscope.run.machine.RootBindings;
import dev.lowerscope.run.machine.Site;
import dev.lowerscope.run.pipeline.Format;
import dev.lowerscope.run.pipeline.Grid;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import dev.lowerscope.spirv.module.BinaryReader;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.SpirvModule;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.spirv.table.Spv;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A module that a {@link BinaryReader} has read, as a {@link Program}. */
public final class BinaryProgram {
    private static final Map<String, Entry.Stage> STAGES =
            Map.of("Kernel", Entry.Stage.KERNEL, "Vertex", Entry.Stage.VERTEX, "Fragment", Entry.Stage.PIXEL);

    final Api api;
    final Annotations annotations;
    final Shapes shapes;
    final GlobalVariables variables;

    private final List<Op> ops;
    private final List<Span> spans;
    private final Map<Op, List<Op>> parameters = new LinkedHashMap<>();
    private final Map<Op, Supplier<Code>> bodies = new HashMap<>();
    private final Map<Op, List<Op>> modes = new HashMap<>();

    private BinaryProgram(List<Op> ops, List<Span> spans) {
        this.ops = ops;
        this.spans = spans;
        String addressing = ops.stream()
                .filter(op -> op.is(Spv.OpMemoryModel))
                .map(op -> op.enumerant(0))
                .findFirst()
                .orElse("Logical");
        boolean kernel = addressing.matches("Physical\\d+");
        api = kernel ? KernelDialect.OPENCL : VulkanDialect.VULKAN;
        annotations = new Annotations(ops);
        shapes = new Shapes(annotations, kernel, addressing.equals("Physical32") ? Integer.SIZE : Long.SIZE);
        variables = new GlobalVariables(this);
        int start = 0;
        for (int i = 0; i < ops.size(); i++) {
            Op op = ops.get(i);
            if (op.entry().bareName().startsWith("ExecutionMode"))
                modes.computeIfAbsent(op.op(0), unused -> new ArrayList<>()).add(op);
            if (op.is(Spv.OpFunction)) start = i;
            if (op.is(Spv.OpFunctionEnd)) addFunction(start, i);
        }
    }

    /** {@code spans} has one for each instruction. */
    public static Program of(SpirvModule module, List<Span> spans) {
        try {
            return new BinaryProgram(module.part(SpirvModule.Part.READ), spans).program();
        } catch (RuntimeException | StackOverflowError misfit) {
            if (misfit instanceof Rejection || misfit instanceof CancellationException) throw misfit;
            throw new Rejection(
                    SpirvKind.BINARY,
                    "the declarations of this SPIR-V do not fit one another",
                    "spirv-val can tell which is wrong");
        }
    }

    private void addFunction(int start, int end) {
        List<Op> own = ops.subList(start, end);
        if (own.stream().noneMatch(op -> op.is(Spv.OpLabel))) return;
        parameters.put(
                own.get(0),
                own.stream().filter(op -> op.is(Spv.OpFunctionParameter)).toList());
        bodies.put(
                own.get(0),
                Code.lazily(
                        this,
                        () -> new BinaryFunction(this, own, index -> new Site(start + index, spans.get(start + index)))
                                .compile()));
    }

    Supplier<Code> body(Op function) {
        return bodies.getOrDefault(function, () -> {
            throw Rejection.unsupported("cannot run " + annotations.name(function) + ", which has no body");
        });
    }

    private Program program() {
        Map<String, Entry> entries = new LinkedHashMap<>();
        List<Supplier<Code>> initializers = new ArrayList<>();
        Set<Op> started = new HashSet<>();
        for (int i = 0; i < ops.size(); i++) {
            Op op = ops.get(i);
            if (op.is(Spv.OpEntryPoint)) {
                String name = Spelling.readable(op.text(2));
                started.add(op.op(1));
                if (mode(op.op(1), "Initializer").isPresent()) initializers.add(body(op.op(1)));
                else
                    entries.put(
                            name,
                            entry(
                                    name,
                                    STAGES.getOrDefault(op.enumerant(0), Entry.Stage.COMPUTE),
                                    op.op(1),
                                    spans.get(i)));
            } else if (bodies.containsKey(op)
                    && !started.contains(op)
                    && !annotations.name(op).isEmpty()) {
                entries.putIfAbsent(
                        annotations.name(op), entry(annotations.name(op), Entry.Stage.FUNCTION, op, spans.get(i)));
            }
        }
        return new Program(
                api,
                List.copyOf(entries.values()),
                variables.declarations(ops),
                initializers,
                false,
                RootBindings.NONE);
    }

    private Optional<Op> mode(Op function, String name) {
        return modes.getOrDefault(function, List.of()).stream()
                .filter(mode -> mode.enumerant(1).equals(name))
                .findFirst();
    }

    /** Null if the function goes on in its caller's. */
    @Nullable
    FloatMode floatMode(Op function) {
        FloatMode mode = null;
        for (Op each : modes.getOrDefault(function, List.of())) {
            if (each.enumerant(1).matches("(Denorm|RoundingMode).*"))
                mode = FloatModes.with(mode, each.enumerant(1), each.number(2));
        }
        for (String topic : List.of("RoundingMode", "DenormMode")) {
            Op stated = annotations
                    .find(function, "Function" + topic + "INTEL")
                    .map(Annotations.Decoration::op)
                    .orElse(null);
            if (stated != null)
                mode = FloatModes.with(
                        mode, topic.replace("DenormMode", "Denorm") + stated.enumerant(3), stated.number(2));
        }
        return mode;
    }

    private Entry entry(String name, Entry.Stage stage, Op function, Span span) {
        try {
            Optional<List<Long>> size = mode(function, "LocalSize")
                    .map(mode -> List.of(mode.number(2), mode.number(3), mode.number(4)))
                    .or(() -> mode(function, "LocalSizeId")
                            .map(mode -> Stream.of(2, 3, 4)
                                    .map(i -> mode.op(i).number(0))
                                    .toList()));
            int lanes = mode(function, "SubgroupSize")
                    .map(mode -> (int) Math.min(128, mode.number(2)))
                    .orElse(0);
            List<Op> own = parameters.getOrDefault(function, List.of());
            List<Parameter> taken = IntStream.range(0, own.size())
                    .mapToObj(i -> parameter(own.get(i), i))
                    .toList();
            Layout result = function.type().is(Spv.OpTypeVoid)
                    ? null
                    : shapes.of(function.type()).layout();
            return new Entry(
                    name,
                    stage,
                    size.map(Grid::of).orElse(null),
                    lanes,
                    mode(function, "DerivativeGroupQuadsKHR").isPresent(),
                    taken,
                    result,
                    List.of(body(function)),
                    0,
                    span);
        } catch (Rejection unfit) {
            return Entry.refusing(name, stage, span, unfit);
        }
    }

    private Parameter parameter(Op parameter, int index) {
        Op type = parameter.type();
        String name = annotations.name(parameter).isEmpty() ? "arg" + index : annotations.name(parameter);
        if (annotations.has(parameter, "ByVal"))
            return new Parameter(
                    name, Parameter.Plain.COPY, shapes.of(parameter.pointee()).layout());
        Parameter.Passing passing = switch (type.entry().code()) {
            case OpTypePointer, OpTypeUntypedPointerKHR ->
                parameter.storage().equals("Workgroup") ? Parameter.Plain.LOCAL : Parameter.Plain.POINTER;
            case OpTypeImage -> new Parameter.Image(GlobalVariables.kind(type), Format.FLOAT32);
            case OpTypeSampler -> Parameter.Plain.SAMPLER;
            default -> Parameter.Plain.VALUE;
        };
        return new Parameter(name, passing, shapes.of(type).layout());
    }
}
