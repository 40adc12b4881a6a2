package dev.lowerscope.tests;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.lowerscope.source.Words;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** A package may use only those of earlier rows. */
    private static final List<List<String>> LAYERS = Stream.of(
                    "source",
                    "ir",
                    "syntax",
                    "analysis",
                    "pass",
                    "table",
                    "transform",
                    "hlsl",
                    "target",
                    "dxil spirv genx",
                    "driver",
                    "inspect lit",
                    "toolchain",
                    "api",
                    "ui",
                    "app")
            .map(row -> Words.split(row, " ").stream()
                    .map(name -> "dev.lowerscope." + name + "..")
                    .toList())
            .toList();

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/tests/"))
            .importPackages("dev.lowerscope");

    @Test
    void dependenciesPointUpTheList() {
        for (int row = 0; row < LAYERS.size(); row++) {
            for (String layer : LAYERS.get(row)) {
                String[] forbidden = LAYERS.stream()
                        .skip(row)
                        .flatMap(List::stream)
                        .filter(other -> !other.equals(layer))
                        .toArray(String[]::new);
                noClasses()
                        .that()
                        .resideInAPackage(layer)
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(forbidden)
                        .allowEmptyShould(true)
                        .check(PRODUCT);
            }
        }
        // Values, constants and metadata refer to each other by nature.
        slices().matching("dev.lowerscope.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(resideInAPackage("..ir.."), resideInAPackage("..ir.."))
                .check(PRODUCT);
    }

    @Test
    void nothingOutsideATargetNamesIt() {
        String[] targets = LAYERS.get(9).toArray(String[]::new);
        noClasses()
                .that()
                .resideOutsideOfPackages(targets)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(targets)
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
