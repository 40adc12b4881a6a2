package dev.lowerscope.tests.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Request;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Our resource table must say what LLVM's own analysis says of the same input. */
class DxilResourceTest {
    private static final Pattern THEIRS = Pattern.compile(
            "(?s)Record ID: (\\d+)\\s+Space: (\\d+)\\s+Lower Bound: (\\d+)\\s+Size: (\\d+).*?Class: (\\w+)\\s+Kind: (\\w+)(.*?)(?=Resource \\d+:|Call bound to|$)");
    private static final Pattern PADDED = Pattern.compile("(?m)= type <?(\\{.* x i8].*})>?$");

    private static final Map<String, String> REGISTERS =
            Map.of("SRV", "t", "UAV", "u", "CBV", "cb", "CBuffer", "cb", "Sampler", "s");

    /** {@code -Dshaders=FOLDER} adds the DXIL shaders in a folder. */
    static Stream<Path> shaders() {
        Stream<Path> more =
                Stream.ofNullable(System.getProperty("shaders")).flatMap(folder -> Fixtures.under(folder).stream());
        return Stream.concat(
                Stream.of("resource-kinds.ll", "implicit-bindings.ll", "cbuffer-members.ll")
                        .map(Fixtures.ROOT.resolve("files/dxil")::resolve),
                more);
    }

    @ParameterizedTest
    @MethodSource("shaders")
    void agreesWithLlvm(Path shader) {
        Request request = Fixtures.to("dxil");
        Outcome outcome = Fixtures.lowerVerifying(Fixtures.read(shader), request);
        // LLVM reads the intrinsics, which the later passes replace.
        List<String> steps = request.targets().get(0).pipeline(false);
        Outcome bound = Fixtures.lowerVerifying(
                Fixtures.read(shader), request.withPasses(steps.subList(0, steps.indexOf("dxil-translate-metadata"))));
        String analysis = Judge.OPT
                .run(withoutPadding(bound.listing().text()), "-disable-output", "-passes=print<dxil-resources>")
                .err();
        List<String> ours = outcome.moduleTables().stream()
                .filter(table -> table.title().equals("Resources"))
                .flatMap(table -> table.rows().stream())
                .map(row -> String.join(" ", row.get(4), row.get(5), row.get(6), row.get(2), row.get(7)))
                .toList();
        assertThat(ours)
                .isEqualTo(THEIRS.matcher(analysis)
                        .results()
                        .map(DxilResourceTest::asOurRow)
                        .toList());
    }

    /** LLVM counts clang 22's padding into a stride, and Direct3D does not. */
    private static String withoutPadding(String text) {
        return PADDED.matcher(text)
                .replaceAll(struct -> "= type <" + struct.group(1).replaceAll(", \\[\\d+ x i8]", "") + ">");
    }

    private static String asOurRow(MatchResult resource) {
        String register = REGISTERS.get(resource.group(5));
        String format = switch (resource.group(6)) {
            case "StructuredBuffer" -> "struct";
            case "RawBuffer" -> "byte";
            case "CBuffer", "Sampler" -> "NA";
            default -> find("Element Type: (?:\\w+ \\(stored as )?(\\w+)", resource.group(7));
        };
        return String.join(
                " ",
                register.toUpperCase(Locale.ROOT) + resource.group(1),
                register + resource.group(3) + (resource.group(2).equals("0") ? "" : ",space" + resource.group(2)),
                resource.group(4).replace("4294967295", "unbounded"),
                format,
                find("(?:Stride|size): (\\d+)", resource.group(7)));
    }

    private static String find(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .findFirst()
                .orElse("");
    }
}
