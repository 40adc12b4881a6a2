package dev.lowerscope.run.code;

import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.machine.Invocation;
import dev.lowerscope.run.machine.Machine;
import dev.lowerscope.run.machine.Reg;
import java.util.stream.IntStream;

/** What a thread can ask about its place. Those up to {@code OFFSET} have an axis. */
public enum ThreadQuery {
    GLOBAL_ID,
    LOCAL_ID,
    GROUP_ID,
    GLOBAL_SIZE,
    GROUP_SIZE,
    GROUP_COUNT,
    OFFSET,
    DIMENSIONS,
    GLOBAL_INDEX,
    LOCAL_INDEX,
    LANE,
    WAVE_ID,
    WAVE_COUNT,
    /** The lanes of a full wave. */
    WAVE_WIDTH,
    /** The threads of this wave, which may be fewer. */
    WAVE_THREADS;

    public long of(Invocation thread, long axis) {
        Machine machine = thread.machine;
        long threads = machine.groupSize.volume();
        if (axis < 0 || axis > 2) return this == GLOBAL_SIZE || this == GROUP_SIZE || this == GROUP_COUNT ? 1 : 0;
        return switch (this) {
            case GLOBAL_ID -> thread.global(axis);
            case LOCAL_ID -> thread.id.local().get(axis);
            case GROUP_ID -> thread.id.group().get(axis);
            case GLOBAL_SIZE -> machine.globalSize(axis);
            case GROUP_SIZE -> machine.groupSize.get(axis);
            case GROUP_COUNT -> machine.groups.get(axis);
            case OFFSET -> 0;
            case DIMENSIONS -> machine.pipeline.launch().dimensions();
            case GLOBAL_INDEX -> thread.globalIndex();
            case LOCAL_INDEX -> machine.groupSize.index(thread.id.local());
            case LANE -> thread.lane;
            case WAVE_ID -> thread.index / machine.waveSize;
            case WAVE_COUNT -> (threads + machine.waveSize - 1) / machine.waveSize;
            case WAVE_WIDTH -> machine.waveSize;
            case WAVE_THREADS -> Math.min(machine.waveSize, threads - (thread.index - thread.lane));
        };
    }

    public Reg along(Assembly code, Type type, Reg axis) {
        return code.query(type, f -> of(f.thread, f.decisive(axis.slot(0), "an axis")));
    }

    /** A scalar, or a vector with a lane for each axis. */
    public Reg read(Assembly code, Type type) {
        return Reg.join(
                type,
                IntStream.range(0, type.lanes())
                        .mapToObj(axis -> along(code, type.scalar(), code.i32(axis)))
                        .toList());
    }
}
