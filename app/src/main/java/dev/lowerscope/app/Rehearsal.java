package dev.lowerscope.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lowerscope.pass.Driver;
import dev.lowerscope.pass.Request;
import dev.lowerscope.pass.Target;
import dev.lowerscope.source.SourceText;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/** While the command line and a large source are being read, another core loads the tables and the code that will lower it. */
final class Rehearsal {
    private static final int HEAD_BYTES = 4096;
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

    static void start(File input) {
        Thread thread = new Thread(() -> rehearse(input), "lowerscope-rehearsal");
        thread.setDaemon(true);
        thread.start();
    }

    private static void rehearse(File input) {
        try (InputStream in = new FileInputStream(input)) {
            String triple = new String(in.readNBytes(HEAD_BYTES), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("target triple"))
                    .findFirst()
                    .orElse("");
            Driver.assemble(new SourceText("rehearsal", triple + SAMPLE), Request.byTriple(Target.all()));
        } catch (IOException unreadable) {
            // The command itself will say so.
        }
    }
}
