package dev.lowerscope.genx;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Request;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Fix;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GenxTargetTest {
    private static final String SUM = """
            define spir_kernel <32 x float> @k(<32 x float> %a) "target-cpu"="CPU" {
              %r = fadd <32 x float> %a, %a
              ret <32 x float> %r
            }
            """;

    private static Outcome lower(String text, Request request) {
        return Driver.lower(new SourceText("k.ll", text), request);
    }

    private static Outcome lower(String text) {
        return lower(text, Request.of(new GenxTarget()));
    }

    private static List<String> linesWith(String word, Outcome outcome) {
        return outcome.output()
                .orElseThrow(() -> new AssertionError(outcome.report()))
                .lines()
                .filter(line -> line.contains(word))
                .toList();
    }

    @Test
    void thePlatformComesFromTheOptionThenTheTargetCpuAndIsElseDg2() {
        assertThat(linesWith("add (M1, 32)", lower(SUM.replace("CPU", "xehpc"))))
                .hasSize(1);
        Request skl = Request.of(new GenxTarget()).withOptions(Map.of("platform", "SKL"));
        assertThat(linesWith("add (M1, 16)", lower(SUM.replace("CPU", "PVC"), skl)))
                .hasSize(2);
        Outcome unknown = lower(SUM);
        assertThat(unknown.presets()).containsEntry("platform", "DG2");
        assertThat(unknown.report()).contains("k.ll:1:1: error: the target-cpu CPU is no GenX platform");
        assertThat(lower(SUM.replace("CPU", "generic")).report()).isEmpty();
    }

    @Test
    void eachPieceLeadsBackToItsLineAndSaysWhy() {
        Outcome outcome = lower(SUM.replace("CPU", "DG2"));
        Listing listing = requireNonNull(outcome.listing());
        List<String> lines = listing.text().lines().toList();
        String why = "split: 32 x float spans 4 registers of 32 bytes";
        assertThat(IntStream.range(0, lines.size())
                        .filter(line -> lines.get(line).contains(" add "))
                        .mapToObj(listing::origin))
                .hasSize(2)
                .allMatch(origin -> outcome.source().lineOf(origin.span().start()) == 1
                        && origin.rule().equals(why));
        assertThat(outcome.moduleTables().get(0).rows()).containsExactly(List.of("k", why));
    }

    @Test
    void withoutLegalizationAWideInstructionIsAnError() {
        Outcome outcome =
                lower(SUM.replace("CPU", "DG2"), Request.of(new GenxTarget()).withPasses(List.of("genx-cisa-builder")));
        assertThat(outcome.report())
                .contains(
                        "k.ll:2:8: error: in function k: no one instruction can do this: 32 x float spans 4 registers");
    }

    @Test
    void aMissingFeatureOffersAPlatformThatHasIt() {
        Fix.Choice fix =
                (Fix.Choice) requireNonNull(lower(SUM.replace("CPU", "DG2").replace("float", "double"))
                        .diagnostics()
                        .get(0)
                        .fix());
        Request fixed = Request.of(new GenxTarget()).withOptions(Map.of(fix.option(), fix.value()));
        assertThat(lower(SUM.replace("float", "double"), fixed).report()).isEmpty();
    }

    @Test
    void aUsersRowIsSplitBaledAndWrittenLikeOurs() {
        Diagnostics faults = new Diagnostics();
        Target target = new GenxTarget().withRows(new SourceText("my.ops", """
                format 1
                target genx
                opcode ISA_TANH 0xA0
                op llvm.tanh ISA_TANH
                  field exec_size EXECSIZE
                  field dst GENERAL result
                  field src0 GENERAL arg0 MODIFIER_ARITH
                  syntax tanh{sat} {size} {dst} {src0}
                """), faults);
        String text = SUM.replace("CPU", "DG2")
                .replace(
                        "%r = fadd <32 x float> %a, %a",
                        "%n = fneg <32 x float> %a\n%r = call <32 x float> @llvm.tanh(<32 x float> %n)");
        assertThat(faults.list()).isEmpty();
        assertThat(lower(text).report()).contains("GenX has no instruction for llvm.tanh");
        assertThat(linesWith("tanh (M1, 16)", lower(text, Request.of(target))))
                .hasSize(2)
                .allMatch(line -> line.contains("(-)V32"));
    }

    @Test
    void aRecursiveFunctionIsWrittenAndAnUncalledOneIsNoted() {
        Outcome outcome = lower("""
                define spir_kernel void @k() {
                  call void @again()
                  ret void
                }
                define void @again() {
                  call void @again()
                  ret void
                }
                define void @idle() {
                  ret void
                }
                """);
        assertThat(outcome.diagnostics())
                .extracting(Diagnostic::message)
                .containsExactly("no kernel calls idle, so it is left out");
        assertThat(outcome.output().orElseThrow())
                .contains(".global_function \"again_F0\"", "fcall (M1_NM, 16) again_F0 0 0");
    }

    @Test
    void theNotationColoursAnInstruction() {
        Pattern tokens =
                requireNonNull(requireNonNull(lower(SUM.replace("CPU", "DG2")).listing())
                        .notation()
                        .tokens());
        Matcher token = tokens.matcher("    (!P1) add.sat (M1, 8) V33(0,0)<1> (-)V32(0,0)<1;1,0> 0x1:d // why");
        List<String> found = new ArrayList<>();
        while (token.find()) {
            Stream.of("OPCODE", "LOCAL", "KEYWORD", "LITERAL", "TYPE", "COMMENT")
                    .filter(style -> token.group(style) != null)
                    .forEach(style -> found.add(style + " " + token.group()));
        }
        assertThat(found)
                .containsExactly(
                        "LOCAL P1",
                        "OPCODE add.sat",
                        "KEYWORD M1",
                        "LOCAL V33",
                        "KEYWORD (-)",
                        "LOCAL V32",
                        "LITERAL 0x1",
                        "TYPE d",
                        "COMMENT // why");
    }
}
