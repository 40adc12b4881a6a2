package dev.lowerscope.driver;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.target.Target;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DriverTest {
    private static final SourceText EMPTY_FUNCTION = new SourceText("a.ll", "define void @f() {\n  ret void\n}\n");

    @Test
    void reportsOurOwnBugAsOne() {
        Outcome outcome = Driver.lower(EMPTY_FUNCTION, Request.byTriple(Target.all()), (pass, module) -> {
            throw new IllegalStateException("boom");
        });
        assertThat(outcome.hitBug()).isTrue();
        assertThat(outcome.report())
                .contains(
                        "Lowerscope failed in dxil-finalize-linkage: java.lang.IllegalStateException: boom [internal]");
    }

    @Test
    void stopsWhenItsThreadIsInterrupted() {
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> Driver.print(EMPTY_FUNCTION, List.of())).isInstanceOf(CancellationException.class);
        } finally {
            Thread.interrupted();
        }
    }

    @Test
    void refusesNestingThatWouldOverflowTheStack() {
        Outcome outcome =
                Driver.print(new SourceText("a.ll", "@g = external global " + "[1 x ".repeat(50_000)), List.of());
        assertThat(outcome.diagnostics())
                .extracting(Diagnostic::message)
                .containsExactly("nested more than 200 levels deep");
    }

    @Test
    void takesLongChainsOfBlocksAndMetadata() {
        int length = 30_000;
        String blocks = IntStream.range(0, length)
                .mapToObj(i -> "b" + i + ":\n  br label %b" + (i + 1) + "\n")
                .collect(joining());
        String nodes = IntStream.range(0, length)
                .mapToObj(i -> "!" + i + " = !{!" + (i + 1) + "}\n")
                .collect(joining());
        SourceText source = new SourceText(
                "a.ll",
                "define void @f() {\n" + blocks + "b" + length + ":\n  ret void\n}\n!llvm.ident = !{!0}\n" + nodes + "!"
                        + length + " = !{}\n");
        assertThat(Driver.lower(source, Request.byTriple(Target.all())).output().orElseThrow())
                .contains("!" + length + " = !{}");
    }
}
