package dev.lowerscope.run.machine;

import java.util.List;
import java.util.function.Consumer;

/** An operation that threads do together. Each waits at it until the scheduler has gathered those that take part. */
public record Collective(Scope scope, Consumer<List<Frame>> action) {
    public enum Scope {
        WAVE,
        GROUP
    }
}
