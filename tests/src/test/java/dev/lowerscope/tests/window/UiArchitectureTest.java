package dev.lowerscope.tests.window;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.lowerscope.driver.Driver;
import dev.lowerscope.source.OutputFile;
import dev.lowerscope.syntax.Parser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules of the {@code ui} module. */
class UiArchitectureTest {
    private static final JavaClasses UI = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/tests/"))
            .importPackages("dev.lowerscope.ui");

    /** Some packages hold only views. In the others a view is known by its name, and all else is a view model. */
    private static final DescribedPredicate<JavaClass> VIEWS = resideInAnyPackage(
                    "..ui.widget", "..ui.code", "..ui.command", "..ui.pane", "..ui.editor", "..ui.window")
            .or(nameMatching("dev\\.lowerscope\\.ui\\.[\\w.]+(View|Panel|Bar|List|Feature)(\\$.*)?"))
            .as("views");

    private static List<Path> sources() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("../ui/src/main/java"))) {
            List<Path> sources = files.filter(Files::isRegularFile).toList();
            assertThat(sources).isNotEmpty();
            return sources;
        }
    }

    @Test
    void viewModelsTouchNoControlAndNoView() {
        noClasses()
                .that(not(VIEWS))
                .should()
                .dependOnClassesThat(VIEWS.or(resideInAnyPackage("javafx.scene..", "javafx.stage..", "org.fxmisc..")))
                .check(UI);
    }

    @Test
    void viewsNeitherLowerNorTouchFiles() {
        noClasses()
                .that(VIEWS)
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Driver.class, Parser.class, Files.class, OutputFile.class)
                .check(UI);
    }

    @Test
    void foldersAreSmallAndFormNoCycle() throws IOException {
        assertThat(sources().stream().collect(Collectors.groupingBy(Path::getParent)))
                .allSatisfy((folder, files) -> assertThat(files).hasSizeLessThanOrEqualTo(20));
        slices().matching("dev.lowerscope.ui.(*)").should().beFreeOfCycles().check(UI);
    }

    @Test
    void noTargetIsMentioned() throws IOException {
        for (Path file : sources())
            assertThat(Files.readString(file)).as("%s", file).doesNotContainPattern("(?i)dxil|dx\\.|spir-?v|genx|visa");
    }
}
