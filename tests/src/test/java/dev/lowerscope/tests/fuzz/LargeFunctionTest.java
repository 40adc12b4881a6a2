package dev.lowerscope.tests.fuzz;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Request;
import dev.lowerscope.driver.Runner;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.tests.support.Fixtures;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Functions that are very large in one way each. A walk that recursed along them would overflow the stack. */
class LargeFunctionTest {
    private static final int PARTS = 10_000;

    private enum Machine {
        DXIL("dxil", "dxil-pc-shadermodel6.6-compute"),
        OPENCL("spirv", "spirv64"),
        VULKAN("spirv", "spirv-unknown-vulkan1.3-compute"),
        GENX("genx", "genx64");

        private final String target;
        private final String triple;

        Machine(String target, String triple) {
            this.target = target;
            this.triple = triple;
        }

        /** Memory that keeps the code from being dead. */
        String cell() {
            return this == GENX
                    ? "ptr addrspace(1) inttoptr (i64 4096 to ptr addrspace(1))"
                    : "ptr addrspace(3) @shared";
        }
    }

    /** Each starts from {@code %v0}, and leaves its answer in {@code %result}. */
    private enum Shape {
        CHAIN,
        DIAMONDS,
        LOOPS,
        SWITCH,
        PHIS,
        SLOTS,
        RETURNS,
        EXITS,
        CALLS,
        FALLTHROUGHS,
        NEST,
        FIELDS,
        INSERTIONS,
        STEPS;

        String body(int parts) {
            return switch (this) {
                case CHAIN -> repeat(10 * parts, "br label %b#\nb#:\n") + "%result = add i32 %v0, 1\n";
                case EXITS ->
                    repeat(parts, "%c# = icmp eq i32 %v0, #\nbr i1 %c#, label %exit, label %stay#\nstay#:\n")
                            + "br label %exit\nexit:\n%result = add i32 %v0, 1\n";
                case DIAMONDS -> "br label %join0\njoin0:\n" + steps(parts, """
                        %c# = icmp ult i32 %v^, #
                        br i1 %c#, label %then#, label %join#
                        then#:
                        %t# = add i32 %v^, #
                        br label %join#
                        join#:
                        %v# = phi i32 [ %v^, %join^ ], [ %t#, %then# ]
                        """);
                case LOOPS -> "br label %after0\nafter0:\n" + steps(parts, """
                        br label %loop#
                        loop#:
                        %i# = phi i32 [ %v^, %after^ ], [ %v#, %loop# ]
                        %v# = add i32 %i#, 1
                        %c# = icmp ult i32 %v#, #
                        br i1 %c#, label %loop#, label %after#
                        after#:
                        """);
                case SWITCH ->
                    "switch i32 %v0, label %join [\n" + repeat(parts, "i32 #, label %case#\n") + "]\n"
                            + repeat(parts, "case#:\nbr label %join\n")
                            + "join:\n%result = phi i32 [ 0, %entry ]" + repeat(parts, ", [ #, %case# ]") + "\n";
                case PHIS ->
                    "%c = icmp eq i32 %v0, 0\nbr i1 %c, label %then, label %join\nthen:\nbr label %join\njoin:\n"
                            + repeat(parts, "%p# = phi i32 [ #, %entry ], [ %v0, %then ]\n")
                            + steps(parts, "%v# = add i32 %v^, %p#\n");
                case SLOTS ->
                    repeat(parts, "%s# = alloca i32\n")
                            + steps(parts, "store i32 %v^, ptr %s#\n%l# = load i32, ptr %s#\n%v# = add i32 %l#, 1\n");
                case RETURNS -> steps(parts, """
                        %c# = icmp eq i32 %v^, #
                        br i1 %c#, label %leave#, label %stay#
                        leave#:
                        store i32 #, CELL
                        ret void
                        stay#:
                        %v# = add i32 %v^, 1
                        """);
                case CALLS -> steps(parts, "%v# = call i32 @helper(i32 %v^)\n");
                case FALLTHROUGHS ->
                    "switch i32 %v0, label %case0 [\n" + repeat(parts, "i32 #, label %case#\n") + "]\ncase0:\n"
                            + repeat(parts, "store volatile i32 #, CELL\nbr label %case#\ncase#:\n")
                            + "%result = load i32, CELL\n";
                case NEST -> {
                    int loops = Math.min(parts, 1000);
                    yield repeat(loops, "br label %loop#\nloop#:\n") + "%result = load volatile i32, CELL\n"
                            + IntStream.range(0, loops)
                                    .mapToObj(i ->
                                            "%c# = icmp eq i32 %result, #\nbr i1 %c#, label %loop#, label %after#\nafter#:\n"
                                                    .replace("#", Integer.toString(loops - i)))
                                    .collect(joining());
                }
                case FIELDS -> "%s = alloca %wide\n" + steps(parts, """
        %f# = getelementptr %wide, ptr %s, i32 0, i32 ^
        store i32 %v^, ptr %f#
        %v# = load i32, ptr %f#
        """);
                case INSERTIONS ->
                    "%s0 = insertvalue %wide poison, i32 0, 0\n"
                            + repeat(parts, "%s# = insertvalue %wide %s^, i32 %v0, ^\n")
                            + steps(parts, "%e# = extractvalue %wide %s" + parts + ", ^\n%v# = mul i32 %v^, %e#\n");
                case STEPS -> "%p0 = alloca [16384 x i32]\n%bit = and i32 %v0, 1\n" + steps(parts, """
        %p# = getelementptr i32, ptr %p^, i32 %bit
        store i32 %v^, ptr %p#
        %v# = load i32, ptr %p^
        """);
            };
        }

        private static String steps(int parts, String step) {
            return repeat(parts, step) + "%result = add i32 %v" + parts + ", 1\n";
        }
    }

    /** In each copy, {@code #} stands for its number from 1, and {@code ^} for the number before. */
    static String repeat(int count, String part) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> part.replace("#", Integer.toString(i)).replace("^", Integer.toString(i - 1)))
                .collect(joining());
    }

    static Stream<Arguments> cases() {
        return Arrays.stream(Shape.values())
                .flatMap(shape -> Arrays.stream(Machine.values()).map(machine -> Arguments.of(shape, machine)));
    }

    @ParameterizedTest(name = "{0} for {1}")
    @MethodSource("cases")
    void isLowered(Shape shape, Machine machine) {
        Outcome outcome = lower(shape.body(PARTS), machine);
        assertThat(outcome.hasErrors()).as(outcome.report()).isFalse();
    }

    @Test
    void whatIsTooLongForSpirvIsRefusedOnce() {
        assertThat(lower(Shape.SWITCH.body(33_000), Machine.OPENCL).diagnostics())
                .map(Diagnostic::message)
                .containsExactly(
                        "in function main: OpSwitch would be longer than SPIR-V's 65,535 words",
                        "in function main: OpPhi would be longer than SPIR-V's 65,535 words");
    }

    @Test
    void aRunRefusesLoopsThatNestTooDeeply() {
        Request request = Fixtures.to("genx").withPasses(List.of());
        String loops = repeat(PARTS, "br label %head#\nhead#:\n") + "br label %tail" + PARTS + "\n"
                + repeat(PARTS, "tail#:\nbr i1 %again, label %head#, label %tail^\n");
        String text = "define void @f(i1 %again) {\n" + loops + "tail0:\nret void\n}\n";
        assertThat(new Runner(request).run(new SourceText("large.ll", text)).all())
                .filteredOn(Diagnostic::isError)
                .singleElement()
                .matches(error -> error.span().isKnown() && error.message().contains("nested more than 1,024 levels"));
    }

    @Test
    void vulkanNestsUpToItsLimit() {
        assertThat(lower(nestedTests(1023), Machine.VULKAN).diagnostics()).isEmpty();
        for (int tests : new int[] {1024, PARTS})
            assertThat(lower(nestedTests(tests), Machine.VULKAN).diagnostics())
                    .map(Diagnostic::message)
                    .singleElement(STRING)
                    .endsWith("SPIR-V nests control flow at most 1,023 levels deep");
    }

    private static String nestedTests(int count) {
        return repeat(count, "%c# = icmp ne i32 %v0, #\nbr i1 %c#, label %then#, label %end#\nthen#:\n")
                + "br label %end" + count + "\n"
                + repeat(count, "end#:\nbr label %end^\n")
                + "end0:\n%result = add i32 %v0, 1\n";
    }

    private static Outcome lower(String body, Machine machine) {
        String text = """
                @shared = internal addrspace(3) global i32 undef

                %wide = type { WIDE }
                define internal i32 @helper(i32 %x) alwaysinline {
                  %y = mul i32 %x, %x
                  ret i32 %y
                }

                define dllexport void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
                entry:
                  %v0 = load i32, CELL
                  BODY
                  store i32 %result, CELL
                  ret void
                }
                """.replace("WIDE", String.join(", ", Collections.nCopies(PARTS, "i32")))
                .replace("BODY", body)
                .replace("CELL", machine.cell());
        return Driver.lower(
                new SourceText("large.ll", text), Fixtures.to(machine.target).withTriple(machine.triple));
    }
}
