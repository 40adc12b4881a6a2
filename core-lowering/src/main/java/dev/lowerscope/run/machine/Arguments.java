package dev.lowerscope.run.machine;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.run.pipeline.Argument;
import dev.lowerscope.run.pipeline.Grid;
import dev.lowerscope.run.pipeline.Launch;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Starts a thread: hands the entry point its arguments, and puts its result into the buffer {@code Result}. */
final class Arguments {
    private static final String RESULT = "Result";

    /** In an invented launch. */
    private static final int LOCAL_BYTES = 16 << 10;

    private static final int THREADS = 16;
    private static final int FEW_THREADS = 2;

    private final Entry entry;
    private final Entry prototype;
    private final List<Argument> given;
    private final Map<Integer, Variable> locals = new HashMap<>();
    private final Map<Long, String> table = new HashMap<>();
    private @Nullable Code starter;

    Arguments(Entry entry, Entry prototype, List<Argument> given) {
        this.entry = entry;
        this.prototype = prototype.parameters().size() == entry.parameters().size() ? prototype : entry;
        this.given = given;
    }

    private static boolean isGiven(Parameter parameter) {
        return !(parameter.passing() instanceof Parameter.Implicit);
    }

    /** A launch in which each argument is a buffer that is yet to be invented. */
    static Launch launch(Entry entry, boolean few) {
        int groups = few ? 1 : 2;
        if (entry.stage() != Entry.Stage.FUNCTION && entry.stage() != Entry.Stage.KERNEL) {
            boolean small = entry.stage() == Entry.Stage.COMPUTE
                    && requireNonNullElse(entry.groupSize(), Grid.ONE).volume() <= 64;
            return Launch.ofShader(entry.name(), new Grid(small ? groups : 1, 1, 1));
        }
        List<Argument> arguments = new ArrayList<>();
        for (Parameter parameter : entry.parameters()) {
            if (parameter.passing() == Parameter.Plain.LOCAL) arguments.add(new Argument.Local(LOCAL_BYTES));
            else if (isGiven(parameter))
                arguments.add(new Argument.Named(parameter.name().equals(RESULT) ? "%" + RESULT : parameter.name()));
        }
        if (entry.stage() == Entry.Stage.KERNEL)
            return new Launch(
                    entry.name(),
                    new Grid(groups, 1, 1),
                    requireNonNullElse(entry.groupSize(), new Grid(few ? FEW_THREADS : THREADS, 1, 1)),
                    entry.groupSize() == null ? 1 : 3,
                    arguments);
        // Each thread is one call. They are groups of their own, so that they share nothing but what their pointers
        // lead to.
        boolean pure = entry.parameters().stream().allMatch(parameter -> parameter.passing() == Parameter.Plain.VALUE);
        return new Launch(
                entry.name(), new Grid(pure && !arguments.isEmpty() ? THREADS : 1, 1, 1), Grid.ONE, 1, arguments);
    }

    Resource indexed(Resources resources, long index) {
        Resource surface = resources.named(table.getOrDefault(index, "Surface" + index), 0);
        surface.bytes.setRobust(true);
        return surface;
    }

    /** The code of the frame under all others. */
    Code starter() {
        if (starter != null) return starter;
        long wanted = entry.parameters().stream().filter(Arguments::isGiven).count();
        if (wanted > 0 && entry.stage() != Entry.Stage.FUNCTION && entry.stage() != Entry.Stage.KERNEL)
            throw Rejection.unsupported("cannot run a shader that takes parameters");
        if (given.size() != wanted)
            throw new Rejection(
                    RunKind.INPUTS,
                    entry.name() + " takes " + Words.count(wanted, "argument") + ", and the pipeline gives "
                            + given.size());
        Layout returned = entry.result();
        int slots = returned == null ? 0 : returned.cells().size();
        Reg result = new Reg(BasicType.VOID, IntStream.range(0, slots).toArray());
        List<Step> steps = new ArrayList<>();
        for (int i = 0; i < entry.stages().size(); i++) {
            Supplier<Code> code = entry.stages().get(i);
            steps.add(
                    i == entry.main()
                            ? frame -> pass(frame.thread.call(code.get(), result))
                            : frame -> frame.thread.call(code.get(), Reg.VOID));
        }
        if (returned != null) {
            Layout layout = matching(returned, prototype.result());
            steps.add(frame -> layout.store(
                    frame,
                    frame.machine().resources.output(RESULT, 0).bytes,
                    frame.thread.globalIndex() * layout.size(),
                    result));
        }
        steps.add(frame -> frame.thread.leave(frame, Reg.VOID));
        Site site = new Site(-1, entry.span());
        List<Code.Line> lines = steps.stream()
                .map(step -> new Code.Line(step, site, Code.Nesting.NONE, List.of()))
                .toList();
        starter = new Code(lines, new long[slots], new char[slots], List.of());
        return starter;
    }

    /** A lowering may widen a scalar or turn a vector into an array, which changes where the scalars lie, but not their order. */
    private static Layout matching(Layout own, @Nullable Layout declared) {
        return declared != null && declared.cells().size() == own.cells().size() ? declared : own;
    }

    private void pass(Frame frame) {
        Iterator<Argument> next = given.iterator();
        for (int i = 0; i < entry.parameters().size(); i++) {
            Parameter parameter = entry.parameters().get(i);
            Reg into = frame.code.parameters.get(i);
            if (parameter.passing() instanceof Parameter.Implicit implicit) {
                for (int lane = 0; lane < into.size(); lane++)
                    frame.set(into.slot(lane), implicit.lanes().applyAsLong(frame.thread, lane), 0);
            } else if (parameter.passing() == Parameter.Plain.VALUE
                    && prototype.parameters().get(i).passing() == Parameter.Plain.VALUE) {
                read(
                        frame,
                        next.next(),
                        matching(
                                parameter.layout(),
                                prototype.parameters().get(i).layout()),
                        into);
            } else if (into.size() > 0) {
                frame.set(into.slot(0), single(frame, i, next.next()), 0);
            }
        }
    }

    private void read(Frame frame, Argument argument, Layout layout, Reg into) {
        Bytes source = bytes(frame, argument);
        // A kernel's threads share their arguments.
        long offset = entry.stage() == Entry.Stage.FUNCTION && argument instanceof Argument.Named
                ? frame.thread.globalIndex() * layout.size()
                : 0;
        layout.load(frame, source, offset, into);
    }

    private static Bytes bytes(Frame frame, Argument argument) {
        if (argument instanceof Argument.Named named)
            return frame.machine().resources.named(named.name(), 0).bytes;
        if (!(argument instanceof Argument.Value value))
            throw new Rejection(RunKind.INPUTS, "LocalBytes is only for a pointer to local memory");
        Bytes bytes = Bytes.of(
                value.numbers().name(),
                value.numbers().elements().get(0),
                value.numbers().elements().get(0).length);
        bytes.padTo(Long.BYTES);
        return bytes;
    }

    private long single(Frame frame, int index, Argument argument) {
        Parameter parameter = prototype.parameters().get(index);
        Resources resources = frame.machine().resources;
        if (argument instanceof Argument.Local local && parameter.passing() != Parameter.Plain.COPY)
            return frame.thread.addressOf(locals.computeIfAbsent(
                    index, unused -> new Variable(parameter.name(), local.bytes(), Variable.Owner.GROUP, false, null)));
        if (parameter.passing() == Parameter.Plain.COPY) return copy(frame, parameter, bytes(frame, argument));
        if (!(argument instanceof Argument.Named named))
            throw new Rejection(
                    RunKind.INPUTS, "the argument for " + parameter.name() + " must be the name of a buffer");
        if (parameter.passing() instanceof Parameter.Image image)
            return resources
                    .named(named.name(), 0, image.kind(), image.format())
                    .handle();
        if (parameter.passing() == Parameter.Plain.SAMPLER)
            return resources.namedSampler(named.name()).handle();
        Bytes buffer = resources.named(named.name(), 0).bytes;
        if (!(parameter.passing() instanceof Parameter.Indexed indexed)) return buffer.address();
        table.put((long) indexed.index(), named.name());
        return indexed.index();
    }

    private static long copy(Frame frame, Parameter parameter, Bytes source) {
        long address = frame.allocate(parameter.name(), parameter.layout().size());
        Region copy = frame.machine().memory.at(address);
        for (Layout.Cell cell : parameter.layout().cells())
            cell.store(frame, copy, 0, cell.load(frame, source, 0), frame.loaded);
        return address;
    }
}
