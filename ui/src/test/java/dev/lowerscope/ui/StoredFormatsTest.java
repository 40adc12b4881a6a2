package dev.lowerscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Setup;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.document.Provenance;
import dev.lowerscope.ui.files.Example;
import dev.lowerscope.ui.service.Settings;
import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Files as the first release wrote them. They must always open whole, so their text is never to change. */
class StoredFormatsTest extends WorkspaceFixture {
    private static final String SETTINGS = """
            #Lowerscope
            format=1
            theme=dark
            op-table=FOLDER/mine.ops
            bands=false
            linked-scrolling=false
            hide-idle-passes=false
            side-bar=false
            bottom-panel=false
            graph=true
            maximized=true
            font=14.5
            width=1300.0
            height=700.0
            side-bar-width=300.0
            passes-share=0.5
            before-share=0.4
            code-share=0.6
            text-share=0.7
            table-share=0.3
            tool-seconds=300.0
            recent.0.file=FOLDER/sine.ll
            recent.1.file=FOLDER/older.ll
            tab.0.file=FOLDER/sine.ll
            tab.0.line=3
            tab.0.front=true
            tab.0.target=dxil
            tab.0.triple=dxil-pc-shadermodel6.3-library
            tab.0.passes=scalarizer,dxil-op-lower
            tab.0.option.shader-model=6.2
            tab.1.example=tonemap.ll
            tab.1.line=1
            tool.0.name=llc
            tool.0.file=FOLDER/llc
            of-a-later-version=kept
            """;

    /** The base is the CRC-32 of {@link #SINE}. */
    private static final String DRAFT = """
            #Lowerscope: unsaved edits
            file=FOLDER/sine.ll
            format=1
            name=sine.ll
            base=69abc272

            ; mine, with ü

            ; after an empty line
            """;

    private String inFolder(String text) throws IOException {
        return text.replace("FOLDER/", (folder.toRealPath() + File.separator).replace("\\", "\\\\"));
    }

    private static Properties parsed(String text) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(text));
        return properties;
    }

    private void start(int tabs) throws Exception {
        restart();
        session.start(List.of(), Example.all());
        until(() -> workspace.documents().size() == tabs && document().file().isPresent());
    }

    @Test
    void everySettingOfFormatOneIsReadAndWrittenBack() throws Exception {
        Files.writeString(file, SINE);
        Path table = Files.writeString(folder.resolve("mine.ops"), "format 1\n").toRealPath();
        Files.writeString(folder.resolve("settings"), inFolder(SETTINGS));
        start(2);
        until(() -> document().cursor().at().line() == 2);

        Settings settings = services.settings();
        assertThat(settings.dark().get()).isTrue();
        assertThat(settings.opTable().get()).isEqualTo(table.toString());
        // The file does not name the gauges, so they keep their default.
        assertThat(Stream.of(Settings.Switch.values())
                        .filter(each -> settings.of(each).get()))
                .containsExactly(Settings.Switch.GAUGES, Settings.Switch.GRAPH, Settings.Switch.MAXIMIZED);
        assertThat(Stream.of(Settings.Size.values())
                        .map(each -> settings.of(each).get()))
                .containsExactly(14.5, 1300.0, 700.0, 300.0, 0.5, 0.4, 0.6, 0.7, 0.3, 300.0, 0.32);
        assertThat(settings.recent())
                .map(path -> Path.of(path).getFileName().toString())
                .containsExactly("sine.ll", "older.ll");
        assertThat(services.programs().chosen())
                .containsExactly(Map.entry("llc", table.resolveSibling("llc").toString()));
        assertThat(workspace.documents())
                .map(Document::provenance)
                .containsExactly(new Provenance.OwnFile(file.toRealPath()), new Provenance.Example());
        assertThat(comparison().lowered().setup())
                .isEqualTo(new Setup(
                        "dxil",
                        "dxil-pc-shadermodel6.3-library",
                        Map.of("shader-model", "6.2"),
                        List.of("scalarizer", "dxil-op-lower")));

        session.quit(() -> said.add("gone"));
        until(() -> said.contains("gone"));
        assertThat(said).containsExactly("gone");
        assertThat(parsed(Files.readString(folder.resolve("settings")))).isEqualTo(parsed(inFolder(SETTINGS)));
    }

    @Test
    void aDraftOfFormatOneComesBackOverItsFile() throws Exception {
        Files.writeString(file, SINE);
        Path run = Files.createDirectories(folder.resolve("drafts/ended"));
        Files.writeString(run.resolve("one.draft"), inFolder(DRAFT));
        start(1);
        assertThat(document().provenance()).isEqualTo(new Provenance.OwnFile(file.toRealPath()));
        assertThat(shown(PaneId.BEFORE)).isEqualTo("; mine, with ü\n\n; after an empty line\n");
        assertThat(document().dirty().get()).isTrue();
        assertThat(file).hasContent(SINE);
    }
}
