package dev.lowerscope.tests.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Loaded;
import dev.lowerscope.driver.Request;
import dev.lowerscope.ir.constant.FloatMath;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.run.machine.Bytes;
import dev.lowerscope.run.machine.Conditions;
import dev.lowerscope.run.machine.Entry;
import dev.lowerscope.run.machine.Execution;
import dev.lowerscope.run.machine.Machine;
import dev.lowerscope.run.machine.Output;
import dev.lowerscope.run.machine.Program;
import dev.lowerscope.run.machine.RootBindings;
import dev.lowerscope.run.pipeline.Argument;
import dev.lowerscope.run.pipeline.Binding;
import dev.lowerscope.run.pipeline.Buffer;
import dev.lowerscope.run.pipeline.Format;
import dev.lowerscope.run.pipeline.Grid;
import dev.lowerscope.run.pipeline.Launch;
import dev.lowerscope.run.pipeline.Pipeline;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Holds the product's own executor to what an outside judge has computed from the same program and inputs. */
public final class Executor {
    /** Keeps the bits of each value that {@link Subjects#main} prints. */
    private static final String PRINTING = """
            @Printed = external global i32
            @print.count = internal global i32 0
            define internal void @print.i32(i32 %x) {
              %n = load i32, ptr @print.count
              %at = getelementptr i32, ptr @Printed, i32 %n
              store i32 %x, ptr %at
              %next = add i32 %n, 1
              store i32 %next, ptr @print.count
              ret void
            }
            define internal void @print.float(float %x) {
              %bits = bitcast float %x to i32
              call void @print.i32(i32 %bits)
              ret void
            }
            """;

    private Executor() {}

    public static Program source(String text, Request request) {
        return lowered(text, request.withPasses(List.of()));
    }

    public static Program lowered(String text, Request request) {
        Loaded loaded = Driver.load(new SourceText("test.ll", text), request);
        assertThat(loaded.outcome().hasErrors()).as(loaded.outcome().report()).isFalse();
        return loaded.program().get();
    }

    public static Buffer buffer(String name, List<byte[]> elements) {
        return new Buffer(name, Format.HEX32, elements);
    }

    /** The buffers are the arguments, unless the launch has its own. */
    public static Pipeline pipeline(Launch launch, List<Buffer> buffers, List<Binding> bindings) {
        return new Pipeline(launch, buffers, List.of(), bindings, Map.of(), List.of(), Span.NONE);
    }

    public static Launch once(String kernel, List<Buffer> buffers) {
        return new Launch(
                kernel,
                Grid.ONE,
                Grid.ONE,
                1,
                buffers.stream()
                        .<Argument>map(buffer -> new Argument.Named(buffer.name()))
                        .toList());
    }

    /** {@code prototype} is the source of the program, or the program itself. */
    public static Execution run(Program program, Program prototype, Pipeline pipeline) {
        String name = pipeline.launch().entry();
        Entry entry = program.entry(name).orElseThrow();
        Machine.Host host =
                new Machine.Host(prototype.entry(name).orElseThrow(), program.declarations(), RootBindings.NONE);
        Execution run = Machine.run(program, entry, pipeline, host, Conditions.DEFAULT.lenient());
        assertThat(run.failure() == null ? "" : run.failure().render(Span.NONE.file()))
                .as("the executor's run of %s", name)
                .isEmpty();
        return run;
    }

    /** {@code judged} has the bytes of each buffer of the pipeline. Poison may be anything, and a NaN any NaN. */
    public static void assertLeaves(Execution run, List<byte[]> judged) {
        List<String> names = run.pipeline().buffers().stream().map(Buffer::name).toList();
        List<Output> outputs = run.outputs().stream()
                .filter(output -> names.contains(output.name()) && !output.counts())
                .toList();
        assertThat(outputs).isNotEmpty().hasSameSizeAs(judged);
        List<String> differences = new ArrayList<>();
        for (int i = 0; i < outputs.size(); i++) {
            Bytes own = outputs.get(i).bytes();
            byte[] wanted = judged.get(i);
            for (int at = 0; at < wanted.length && differences.size() < 8; at++) {
                if (own.poisonAt(at) == 0 && own.byteAt(at) != (wanted[at] & 0xFF) && !isNanInBoth(own, wanted, at))
                    differences.add("%s has %08x for %08x at byte %d"
                            .formatted(own.name(), own.bits(at & -4, 4), Format.HEX32.get(wanted, at & -4), at));
            }
        }
        assertThat(differences)
                .as(
                        "where the executor differs from the judge on %s",
                        run.pipeline().launch().entry())
                .isEmpty();
    }

    private static boolean isNanInBoth(Bytes own, byte[] wanted, int at) {
        Bytes.Write store = own.writeAt(at);
        if (store == null || !(store.content() instanceof FloatType format)) return false;
        long theirs = Format.of(format, store.size()).get(wanted, store.offset());
        return Double.isNaN(FloatMath.value(format, own.bits(store.offset(), store.size())))
                && Double.isNaN(FloatMath.value(format, theirs));
    }

    /** Runs a module with the {@code main} of {@link Subjects}, which has printed {@code judged} in {@code lli}. */
    public static void assertPrints(
            String module, Request request, String main, List<String> judged, BiPredicate<String, String> same) {
        Program program = source(module + main + PRINTING, request);
        Buffer printed = buffer("Printed", List.of(new byte[Integer.BYTES * judged.size()]));
        Bytes own = run(program, program, pipeline(once("main", List.of()), List.of(printed), List.of()))
                .outputs()
                .get(0)
                .bytes();
        List<String> calls = main.lines().filter(line -> line.startsWith("%r")).toList();
        IntFunction<String> line = i -> {
            int bits = (int) own.bits(Integer.BYTES * i, Integer.BYTES);
            if (own.poisonAt(Integer.BYTES * i) != 0) return judged.get(i);
            if (calls.get(i).contains("call i32 ")) return Integer.toString(bits);
            float real = Float.intBitsToFloat(bits);
            String number = Float.isFinite(real)
                    ? Float.toString(real)
                    : Format.show(FloatType.FLOAT, Integer.toUnsignedLong(bits));
            return !judged.get(i).matches(".*(nan|inf)")
                            && Float.valueOf(judged.get(i)).equals(real)
                    ? judged.get(i)
                    : number;
        };
        Subjects.assertAgree(
                main, judged, IntStream.range(0, judged.size()).mapToObj(line).toList(), same);
    }
}
