package dev.lowerscope.genx.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Words;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.syntax.Statement;
import dev.lowerscope.table.OpTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GenxOpsTest {
    private static final GenxOps OPS = GenxOps.bundled();
    private static final OpBrowser BROWSER = new OpBrowser(OPS);

    private static GenxOp op(String name) {
        return requireNonNull(OPS.named("llvm.genx." + name));
    }

    private static Statement statement(String line) {
        return Notation.IR
                .reader()
                .apply(new SourceText("a", line))
                .within(0, line.length(), role -> true)
                .findFirst()
                .orElseThrow();
    }

    private static Map<String, String> facts(String line, String platform) {
        Map<String, String> facts = new HashMap<>();
        BROWSER.factsOf(statement(line), Map.of("platform", platform))
                .forEach(fact -> facts.put(fact.label(), fact.value()));
        return facts;
    }

    private static Map<String, String> factsOfExample(String name, String platform) {
        return facts(op(name).example(), platform);
    }

    @Test
    void hasEveryIntrinsic() {
        assertThat(BROWSER.rows())
                .hasSize(450)
                .allMatch(row -> !row.fields().get("description").equals(""));
    }

    @Test
    void givesTheCategoryAndModifiersOfAnArgumentOrTheResult() {
        assertThat(op("usadd.sat").fieldFor(Field.RESULT))
                .hasToString("dst (result): GENERAL UNSIGNED SATURATION_SATURATE");
        assertThat(op("usadd.sat").fieldFor(1)).hasToString("src1 (arg1): GENERAL SIGNED MODIFIER_ARITH");
        assertThat(op("usadd.sat").fieldFor(2)).isNull();
        // The execution size and the number of owords only measure these.
        assertThat(op("gather.scaled").fieldFor(0)).hasToString("pred (arg0): PREDICATION");
        assertThat(op("oword.st").fieldFor(2)).hasToString("src (arg2): RAW");
    }

    @ParameterizedTest
    @CsvSource({
        "sqrt, 0x3f, true, true",
        "ssad2, 0x3e, true, false",
        "dp4, 0x3c, true, false",
        "pln, 0x38, true, false",
        "bfi, 0x3d, true, true",
        "smax, 0x3f, false, true",
        "oword.ld, 0x3f, false, false"
    })
    void knowsSizesAndPredication(String name, int mask, boolean predicated, boolean elementWise) {
        assertThat(op(name).sizeMask()).isEqualTo(mask);
        assertThat(op(name).allowsPredicatedDestination()).isEqualTo(predicated);
        assertThat(op(name).isElementWise()).isEqualTo(elementWise);
    }

    @ParameterizedTest
    @CsvSource({
        "lsc.load2d.stateless, PVC, 1",
        "lsc.fence, DG2, 1",
        "lsc.load.bti, DG2,",
        "gather4.scaled2, DG2, 8",
        "raw.send, SKL, 16",
        "raw.sends.noresult, SKL, 16",
        "raw.send2, SKL,",
        "addc, DG2, 8",
        "subb, DG2, 8",
        "dpas2, DG2, 8",
        "dpas2, pvc, 16",
        "sqrt, DG2,"
    })
    void overridesTheExecutionSize(String name, String platform, @Nullable String size) {
        assertThat(factsOfExample(name, platform)).containsKey("Execution size");
        assertThat(factsOfExample(name, platform).get("Overridden size")).isEqualTo(size);
    }

    @ParameterizedTest
    @CsvSource({
        "%u %v 0 0, from arg8 to arg9",
        "0 %v 0 0, from arg8 to arg9",
        "0 0 0 0, from arg7 to arg9",
        "0 0 0 %w, none"
    })
    void findsTheTrailingNullZone(String coordinates, String zone) {
        String rest = Words.split(coordinates, " ").stream()
                .map(word -> ", <8 x float> " + (word.equals("0") ? "zeroinitializer" : word))
                .collect(joining());
        assertThat(facts(
                        "  %s = tail call <32 x float> @llvm.genx.3d.sample.v32f32(i32 0, <8 x i1> %p, i32 15, i16 0, i32 %s, i32 1"
                                + rest + ") #2",
                        "DG2"))
                .containsEntry("Trailing null zone", zone)
                .containsEntry("Execution size", "8")
                .containsEntry("arg2 channel_mask", "i32 15: BYTE");
    }

    @Test
    void saysWhatIsWrongWithACallAndNothingOfAHalfTypedOne() {
        assertThat(facts("call void @llvm.genx.fence(i8 %mask)", "DG2"))
                .containsEntry("Fault", "argument 0 (mask) of llvm.genx.fence must be a constant integer");
        assertThat(facts("call void @llvm.genx.fence(i8", "DG2").keySet()).isSubsetOf("Fault");
    }

    @Test
    void findsTheRowOfACallEvenIfItIsHalfTyped() {
        assertThat(BROWSER.rowOf(statement("%r = call <8 x i16> @llvm.vc.internal.cast.to.bf16.v8i16.v8f32("))
                        .map(OpTable.Row::name))
                .hasValue("llvm.vc.internal.cast.to.bf16");
        assertThat(BROWSER.rowOf(statement("%r = add i32 1, 2"))).isEmpty();
    }

    /** A user's table can declare opcodes, so they are strings, which the compiler cannot check. */
    @Test
    void everyOpcodeThatTheCodeNamesHasARow() throws IOException {
        Pattern literal = Pattern.compile("\"(ISA_\\w+)\"");
        Set<String> named = new HashSet<>();
        try (Stream<Path> files = Files.walk(Path.of("src/main/java/dev/lowerscope/genx"))) {
            for (Path file : files.filter(Files::isRegularFile).toList())
                literal.matcher(Files.readString(file)).results().forEach(found -> named.add(found.group(1)));
        }
        assertThat(named)
                .isNotEmpty()
                .isSubsetOf(OPS.all().stream().map(GenxOp::opcode).toList());
    }

    @Test
    void reportsEachBadRowAtItsLineAndKeepsTheGoodOnes() {
        SourceText rows = new SourceText("my.ops", """
                format 1
                target genx
                op llvm.genx.one ISA_NONE
                op llvm.genx.two ISA_ADD
                  field dst GENERAL result LOUD
                op llvm.genx.three ISA_ADD
                  field src0 GENERAL
                op llvm.genx.four ISA_ADD
                  syntax add {size} {dst}
                op llvm.genx.five ISA_YIELD
                  syntax yield
                """);
        Diagnostics diagnostics = new Diagnostics();
        GenxOps extended = OPS.withUserRows(rows, diagnostics);
        assertThat(diagnostics.list().stream()
                        .map(fault -> rows.lineOf(fault.span().start()) + 1 + ": " + fault.message()))
                .containsExactly(
                        "3: there is no opcode ISA_NONE",
                        "5: 'LOUD' is not allowed here",
                        "7: a field of category GENERAL needs result or argN",
                        "9: there is no field dst");
        assertThat(extended.all()).hasSize(451);
        assertThat(OPS.named("llvm.genx.five")).isNull();
    }
}
