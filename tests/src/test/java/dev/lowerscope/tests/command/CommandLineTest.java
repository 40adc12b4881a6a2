package dev.lowerscope.tests.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.lowerscope.app.Main;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
    private static final String SINE =
            "target triple = \"dxil-pc-shadermodel6.6-library\"\ndefine float @f(float %x) {\n  %r = call float @llvm.sin.f32(float %x)\n  ret float %r\n}\n";
    private static final String LOWERED = "call float @dx.op.unary.f32(i32 13, float %x)";

    @TempDir
    Path folder;

    private static Judge.Verdict run(String commandLine) {
        return Fixtures.lowerscope(SINE, commandLine.split(" ", -1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "lower -",
                "lower --target dxil --passes scalarizer,dxil-op-lower -o - -",
                "llc",
                "llc -O0 --filetype=asm -o -",
                "opt -S -dxil-op-lower",
                "opt --S -passes=function(scalarizer),module(dxil-op-lower) -mtriple dxil"
            })
    void lowersStandardInput(String commandLine) {
        Judge.Verdict verdict = run(commandLine);
        assertThat(verdict.out()).contains(LOWERED);
        assertThat(verdict.status()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lower                          | Missing required parameter: 'FILE'
            lower --target vax -           | there is no target named vax
            lower --passes nope -          | there is no pass named nope
            lower --passes scalarizer --emit binary - | has no binary form
            lower --target dxil --platform dg2 - | DXIL has no platform option
            print -o a.ll b.ll c.ll        | -o takes the output of one file
            print --out-dir d a/x.ll b/x.ll | would both be written to
            run --wave-size 12 -           | --wave-size is a power of two
            opt -frobnicate                | there is no pass named frobnicate
            opt -o                         | -o needs a value
            ops --target dxil --format xml | the format is text, csv, json or inc, not xml
            """)
    void refusesWrongUsage(String commandLine, String message) {
        Judge.Verdict verdict = run(commandLine);
        assertThat(verdict.err()).contains(message).endsWith("--help'.\n");
        assertThat(verdict.status()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lower", "run", "print", "check", "ops", "opt", "llc"})
    void everyCommandHasHelpAndAVersion(String command) {
        assertThat(run(command + " --help").out()).startsWith("Usage: lowerscope " + command);
        assertThat(run(command + " --version").out()).matches("Lowerscope \\d+\\.\\d+\\.\\d+\\R");
    }

    @Test
    void goesOnAfterAFileWithErrorsAndWritesNothingForIt() throws IOException {
        Path bad = Files.writeString(folder.resolve("bad.ll"), SINE.replace("float", "double"));
        Path good = Files.writeString(folder.resolve("good one.ll"), SINE);
        Path out = folder.resolve("out");
        Judge.Verdict verdict = Fixtures.lowerscope(
                "", "lower", "--out-dir", out.toString(), bad.toString(), "missing.ll", good.toString());
        assertThat(verdict.status()).isEqualTo(1);
        assertThat(verdict.err()).contains("bad.ll:3:8: error:", "cannot read missing.ll: no such file or folder");
        assertThat(out.toFile().list()).containsExactly("good one.ll");
        assertThat(out.resolve("good one.ll")).content().contains(LOWERED);
    }

    @Test
    void printsTheTableAsJsonAndCsv() throws IOException {
        List<String> tokens = new ArrayList<>();
        try (JsonParser json = new JsonFactory()
                .createParser(run("ops --target dxil --format json 29").out())) {
            while (json.nextToken() != null) tokens.add(json.getText());
        }
        assertThat(tokens)
                .startsWith("[", "{", "opcode", "29", "name", "Trunc")
                .containsSequence("overloads", "[", "half", "float", "]")
                .containsSequence("dxcName", "Round_z");
        assertThat(run("ops --target dxil --format csv").out().lines())
                .hasSize(315)
                .anyMatch(line -> line.startsWith("29,Trunc,") && line.contains("\"half, float\""));
    }

    @Test
    void reportsEachBadRowOfAUsersTableAtItsLine() {
        Judge.Verdict verdict = run("lower --op-table " + Fixtures.ROOT.resolve("tables/bad.ops") + " -");
        assertThat(verdict.err()
                        .lines()
                        .filter(line -> line.contains(": error: "))
                        .map(line -> line.replaceFirst(".*bad.ops:", "")))
                .containsExactly(
                        "3:3: error: 'quad' is not allowed here [op-table]",
                        "4:1: error: the new operation Lonely has no 'signature' [op-table]",
                        "6:3: error: there is no field named 'colour' [op-table]",
                        "7:1: error: 'x1' is not a 32-bit number [op-table]",
                        "8:1: error: the name is taken by Cos (opcode 12) [op-table]",
                        "11:1: error: the operations of class unary share one signature [op-table]",
                        "15:3: error: the operation takes 3 arguments, but gets 1 [op-table]",
                        "16:1: error: the signature of BufferLoad is fixed, because resource lowering relies on it [op-table]");
        assertThat(verdict.status()).isEqualTo(1);
    }

    @Test
    void writesAnIncludeThatCompiles() throws IOException {
        Files.writeString(
                folder.resolve("ops.inc"), run("ops --target dxil --format inc").out());
        String intrinsics = Pattern.compile("\\{Intrinsic::(\\w+),")
                .matcher(Fixtures.read(folder.resolve("ops.inc")))
                .results()
                .map(match -> match.group(1))
                .collect(joining(", "));
        String program = """
                #include <map>
                namespace DXIL {
                #define DXIL_OP_ENUM
                #define DXIL_OP_CLASS_ENUM
                #define DXIL_OP_CLASS_MAP
                #define DXIL_OP_ATTRIBUTES
                #define DXIL_OP_PROPERTIES
                #include "ops.inc"
                static_assert(unsigned(OpCode::Trunc) == 29 && getOpCodeClass(OpCode::UMax) == OpCodeClass::Binary);
                static_assert(getAttributes(OpCode::Sin).ReadNone && !getAttributes(OpCode::Sin).ReadOnly);
                static_assert(getAttributes(OpCode::Barrier).NoDuplicate && getProperties(OpCode::Barrier).IsBarrier);
                static_assert(!getProperties(OpCode::Sin).IsWave && getProperties(OpCode::DerivFineX).IsGradient);
                }
                #undef DXIL_OP_ENUM
                #undef DXIL_OP_CLASS_ENUM
                #undef DXIL_OP_CLASS_MAP
                #undef DXIL_OP_ATTRIBUTES
                #undef DXIL_OP_PROPERTIES
                namespace Intrinsic { enum ID { INTRINSICS }; }
                template <class K, class V> using SmallDenseMap = std::map<K, V>;
                #define DXIL_OP_INTRINSIC_MAP
                #include "ops.inc"
                DXIL::OpCode sine() { return LowerMap.at(Intrinsic::sin); }
                """;
        assertThat(Judge.CLANG
                        .run(
                                program.replace("INTRINSICS", intrinsics),
                                "-x",
                                "c++",
                                "-std=c++17",
                                "-Wall",
                                "-fsyntax-only",
                                "-I",
                                folder.toString(),
                                "-")
                        .err())
                .isEmpty();
    }

    @Test
    void theIncludeCompilesWhateverAnOperationIsCalled() throws IOException {
        List<String> names = List.of(
                "delete",
                "delete_",
                "co_await",
                "xor",
                "true",
                "typeof",
                "NULL",
                "linux",
                "__int128",
                "_Bool",
                "DXIL_OP_ENUM");
        String rows = IntStream.range(0, names.size())
                .mapToObj(i -> "op %d %s\n class %2$s\n signature void ()\n attributes readnone\n"
                        .formatted(900 + i, names.get(i)))
                .collect(joining("", "format 1\n", ""));
        String table = Files.writeString(folder.resolve("a.ops"), rows).toString();
        String program = """
                #include <cstddef>
                #define DXIL_OP_ENUM
                #define DXIL_OP_CLASS_ENUM
                #define DXIL_OP_CLASS_MAP
                #define DXIL_OP_ATTRIBUTES
                %s
                static_assert(unsigned(OpCode::delete__) == 900 && unsigned(OpCode::delete_) == 901);
                static_assert(getOpCodeClass(OpCode::NULL_) == OpCodeClass::NULL_ && getAttributes(OpCode::xor_).ReadNone);
                """.formatted(
                        Fixtures.lowerscope("", "ops", "--target", "dxil", "--format", "inc", "--op-table", table)
                                .out());
        assertThat(Judge.CLANG
                        .run(program, "-x", "c++", "-std=gnu++23", "-fsyntax-only", "-")
                        .err())
                .isEmpty();
    }

    @Test
    @org.junit.jupiter.api.condition.EnabledOnOs(org.junit.jupiter.api.condition.OS.LINUX)
    void saysInOneLineThatThereIsNoDisplay() throws Exception {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
        builder.environment().keySet().removeAll(Set.of("DISPLAY", "WAYLAND_DISPLAY"));
        Process process = builder.redirectErrorStream(true).start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)
                        .lines()
                        .filter(line -> !line.startsWith("Picked up")))
                .containsExactly(
                        "lowerscope: error: there is no display to open the window on; 'lowerscope lower FILE' works without one");
        assertThat(process.waitFor()).isEqualTo(2);
    }
}
