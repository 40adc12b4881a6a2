package dev.lowerscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.document.Provenance;
import dev.lowerscope.ui.files.Example;
import dev.lowerscope.ui.session.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A crash is played by copying the drafts to where the next run looks: the files stay, and the lock does not. */
class RecoveryTest extends WorkspaceFixture {
    private static final String EDITED = SINE + "; mine, with ü\n";

    private List<Path> drafts() {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(path -> path.toString().endsWith(".draft")).toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void edit() throws Exception {
        open(SINE).edit(() -> "; first key");
        finishWrites();
        document().edit(() -> EDITED);
        comparison();
        finishWrites();
    }

    private void crash() throws Exception {
        Path draft = drafts().get(0);
        Files.move(
                draft, Files.createDirectories(folder.resolve("drafts/crashed")).resolve(draft.getFileName()));
    }

    private void start() throws InterruptedException {
        restart();
        session.start(List.of(), Example.all());
        until(() -> document() != null);
        finishWrites();
    }

    @Test
    void editsComeBackUnsavedAndTheFileIsUntouched() throws Exception {
        edit();
        crash();
        start();
        assertThat(notice("Recovered")).isEqualTo("Recovered the unsaved edits of 1 file");
        assertThat(workspace.documents()).hasSize(1);
        assertThat(shown(PaneId.BEFORE)).isEqualTo(EDITED);
        assertThat(document().dirty().get()).isTrue();
        assertThat(file).hasContent(SINE);
        assertThat(drafts()).hasSize(1);

        saver.save(document());
        notice("Saved");
        finishWrites();
        assertThat(Files.readString(file)).isEqualTo(EDITED);
        assertThat(drafts()).isEmpty();
    }

    @Test
    void editsOfAFileThatHasChangedSinceGetATabOfTheirOwn() throws Exception {
        edit();
        crash();
        Files.writeString(file, "; theirs\n");
        start();
        assertThat(workspace.documents())
                .map(document -> document.name().get())
                .containsExactly("sine.ll", "recovered-sine.ll");
        assertThat(document().provenance()).isEqualTo(new Provenance.Unsaved());
        assertThat(shown(PaneId.BEFORE)).isEqualTo(EDITED);
    }

    @Test
    void theDraftsOfARunThatLivesAreLeftAlone() throws Exception {
        edit();
        List<Path> before = drafts();
        Session living = session;
        try {
            start();
        } finally {
            // A run that nothing refers to is collected, and its lock with it.
            Reference.reachabilityFence(living);
        }
        assertThat(shown(PaneId.BEFORE)).isEqualTo(SINE);
        assertThat(drafts()).isEqualTo(before).hasSize(1);
    }

    private static String mode(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void draftsAndSettingsAreForTheirOwnerAlone() throws Exception {
        edit();
        assertThat(mode(drafts().get(0))).isEqualTo("rw-------");
        assertThat(mode(folder.resolve("drafts"))).isEqualTo("rwx------");
        until(services.settings().save(services.background())::isDone);
        assertThat(mode(folder.resolve("settings"))).isEqualTo("rw-------");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void draftsThatEveryoneCouldReadAreClosedOnStarting() throws Exception {
        edit();
        crash();
        Files.setPosixFilePermissions(drafts().get(0), PosixFilePermissions.fromString("rw-r--r--"));
        Files.setPosixFilePermissions(folder.resolve("drafts"), PosixFilePermissions.fromString("rwxr-xr-x"));
        start();
        assertThat(shown(PaneId.BEFORE)).isEqualTo(EDITED);
        assertThat(mode(drafts().get(0))).isEqualTo("rw-------");
        assertThat(mode(folder.resolve("drafts"))).isEqualTo("rwx------");
    }

    @Test
    void discardedEditsLeaveNoDraft() throws Exception {
        edit();
        answer = Answer.DISCARD;
        session.quit(() -> said.add("gone"));
        until(() -> said.contains("gone"));
        assertThat(folder.resolve("drafts")).isEmptyDirectory();
    }

    @Test
    void readsFormatOneAndKeepsWhatIsLater() throws Exception {
        Path run = Files.createDirectories(folder.resolve("drafts/old"));
        Files.writeString(run.resolve("a.draft"), "format=1\nname=untitled-1.ll\nfile=\nbase=0\n\n; one\n\n; two\n");
        Path later = Files.writeString(run.resolve("b.draft"), "format=2\n\nunknown");
        start();
        assertThat(document().name().get()).isEqualTo("untitled-1.ll");
        assertThat(shown(PaneId.BEFORE)).isEqualTo("; one\n\n; two\n");
        assertThat(later).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"format=1\ntheme=\\u12", "\0\0\0"})
    void damagedSettingsAreSetAside(String damaged) throws Exception {
        Files.writeString(folder.resolve("settings"), damaged);
        start();
        assertThat(notice("The settings"))
                .isEqualTo("The settings could not be read, and were set aside as settings.damaged");
        assertThat(Files.readString(folder.resolve("settings.damaged"))).isEqualTo(damaged);
    }
}
