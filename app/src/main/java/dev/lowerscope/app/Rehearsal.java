package dev.lowerscope.app;

import dev.lowerscope.pass.Outcome;
import dev.lowerscope.source.SourceText;

/** While a large source is being parsed, another core loads the tables and the code that the later steps will need. */
final class Rehearsal {
    private static final int LARGE = 500_000;
    private static final String SAMPLE = """

            define float @f(<2 x float> %v, i32 %n) {
            entry:
              br label %loop
            loop:
              %i = phi i32 [ 0, %entry ], [ %next, %loop ]
              %next = add i32 %i, 1
              %root = call <2 x float> @llvm.sqrt.v2f32(<2 x float> %v)
              %more = icmp slt i32 %next, %n
              br i1 %more, label %loop, label %done
            done:
              %r = extractelement <2 x float> %root, i32 0
              ret float %r
            }
            """;

    private Rehearsal() {}

    /** The outcome is dropped. */
    static void start(SourceText source, java.util.function.Function<SourceText, Outcome> work) {
        if (source.text().length() < LARGE) return;
        Thread thread = new Thread(() -> {
            String triple = source.text().lines().limit(100).filter(line -> line.startsWith("target triple")).findFirst().orElse("");
            var unused = work.apply(new SourceText("rehearsal", triple + SAMPLE));
        }, "lowerscope-rehearsal");
        thread.setDaemon(true);
        thread.start();
    }
}
