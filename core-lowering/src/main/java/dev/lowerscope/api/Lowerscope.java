package dev.lowerscope.api;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Request;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.target.Target;
import java.util.List;

/** Reads, checks and lowers LLVM IR. The methods may be called from any thread, and never throw for bad input. */
public final class Lowerscope {
    private Lowerscope() {}

    /** The names that {@link #lower} takes, such as {@code dxil}. */
    public static List<String> targets() {
        return Target.all().stream().map(Target::id).toList();
    }

    /** Parses the text and prints it in LLVM's style, without verifying it. {@code name} appears in the report. */
    public static Result print(String name, String text) {
        return new Result(Driver.print(new SourceText(name, text), Target.all()));
    }

    /** Parses and verifies the text. The result has no output. */
    public static Result check(String name, String text) {
        return new Result(Driver.check(new SourceText(name, text), Target.all()));
    }

    /**
     * Runs a target's whole pipeline on the text.
     *
     * @throws IllegalArgumentException if the target is not one of {@link #targets}
     * @throws java.util.concurrent.CancellationException if the thread is interrupted
     */
    public static Result lower(String name, String text, String target) {
        Target chosen =
                Target.named(target).orElseThrow(() -> new IllegalArgumentException("no target is named " + target));
        return new Result(Driver.lower(new SourceText(name, text), Request.of(chosen)));
    }
}
