package dev.lowerscope.tests;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.lowerscope.source.Words;
import dev.lowerscope.syntax.Lexer;
import dev.lowerscope.syntax.Parser;
import dev.lowerscope.tests.support.Fixtures;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the layers of {@code docs/architecture.md}. {@code UiArchitectureTest} has the rules inside the window. */
class ArchitectureTest {
    private static final String TARGETS = "dxil spirv genx";

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/tests/"))
            .importPackages("dev.lowerscope");

    private static String[] packages(String row) {
        return Words.split(row, " ").stream()
                .map(name -> "dev.lowerscope." + name + "..")
                .toArray(String[]::new);
    }

    /** A package may use only those of earlier rows. */
    private static void assertLayers(String... rows) {
        for (int row = 0; row < rows.length; row++) {
            List<String> later = List.of(packages(String.join(" ", List.of(rows).subList(row, rows.length))));
            for (String layer : packages(rows[row])) {
                noClasses()
                        .that()
                        .resideInAPackage(layer)
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(later.stream()
                                .filter(other -> !other.equals(layer))
                                .toArray(String[]::new))
                        .allowEmptyShould(later.size() == 1)
                        .check(PRODUCT);
            }
        }
    }

    @Test
    void dependenciesPointUpTheList() {
        assertLayers(
                "source",
                "ir",
                "syntax",
                "analysis",
                "pass",
                "table",
                "transform",
                "hlsl",
                "run",
                "target",
                TARGETS,
                "driver",
                "inspect",
                "toolchain",
                "frontend edit lit reduce",
                "api",
                "ui",
                "app");
    }

    @Test
    void aTargetsTableKnowsNeitherItsPassesNorItsEmitter() {
        assertLayers("dxil.table", "dxil.passes");
        assertLayers("spirv.table", "spirv.module", "spirv.passes spirv.emit");
        assertLayers("genx.table", "genx.passes genx.emit");
    }

    /** Values, constants and metadata refer to each other by nature, so {@code ir} counts as one. */
    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.lowerscope.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(resideInAPackage("..ir.."), resideInAPackage("..ir.."))
                .check(PRODUCT);
    }

    @Test
    void nothingOutsideATargetUsesIt() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(TARGETS))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(TARGETS))
                .check(PRODUCT);
    }

    /** The exceptions know other people's files and programs, and the default of an op table of format 1. */
    @Test
    void nothingOutsideATargetNamesItInAString() {
        Pattern naming = Pattern.compile("(?im)^(?!\\s*/?[*/]).*\"[^\"\\n]*\\b(dxil|dx\\.|spir-?v|spv\\.|genx|visa)");
        Pattern exempt = Pattern.compile(
                ".*lowerscope.(dxil|spirv|genx)\\b.*|.*\\b(TextFile|OtherLanguages|TableFile|RunLine|Toolchain|DebugInfo)\\.java");
        List<Path> shared = Stream.of("core-lowering", "app")
                .flatMap(module ->
                        Fixtures.under(
                                Path.of("..", module, "src/main")
                                        .toAbsolutePath()
                                        .toString(),
                                ".java")
                                .stream())
                .filter(file -> !exempt.matcher(file.toString().replaceFirst(".*src.main", ""))
                        .matches())
                .toList();
        assertThat(shared).hasSizeGreaterThan(100);
        assertThat(shared)
                .filteredOn(file -> naming.matcher(Fixtures.read(file)).find())
                .isEmpty();
    }

    /** What a pass or a table needs to know of the IR, it gets as objects. */
    @Test
    void noPassAndNoTableParsesText() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("pass table transform hlsl run target " + TARGETS))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Parser.class, Lexer.class)
                .check(PRODUCT);
    }

    @Test
    void onlyTheWindowAndItsLauncherKnowJavaFx() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.lowerscope.ui..")
                .and()
                .doNotHaveSimpleName("WindowLauncher")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javafx..")
                .check(PRODUCT);
    }

    @Test
    void thereIsNoGlobalState() {
        fields().that().areStatic().should().beFinal().check(PRODUCT);
    }
}
