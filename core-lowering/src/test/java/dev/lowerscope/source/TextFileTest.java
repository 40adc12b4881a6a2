package dev.lowerscope.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TextFileTest {
    @TempDir
    Path folder;

    static Stream<byte[]> savedForms() {
        String text = "; café\r\nret\r\n";
        return Stream.of(
                text.getBytes(UTF_8),
                text.replace("\r", "").getBytes(UTF_8),
                ("\uFEFF" + text).getBytes(UTF_8),
                ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16LE),
                ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16BE),
                text.getBytes(StandardCharsets.ISO_8859_1));
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void readsTheSameTextAndWritesTheSameBytes(byte[] bytes) throws IOException {
        Path path = Files.write(folder.resolve("a.ll"), bytes);
        TextFile file = TextFile.read(path);
        assertThat(file.text()).isEqualTo("; café\nret\n");
        file.write(path);
        assertThat(path).hasBinaryContent(bytes);
        assertThat(folder.toFile().list()).containsExactly("a.ll");
    }

    @Test
    void movesToUtf8RatherThanLoseACharacter() throws IOException {
        assertThat(TextFile.decode(new byte[] {';', (byte) 0xE9})
                        .withText("; →")
                        .charset())
                .isEqualTo(UTF_8);
    }

    @Test
    void namesWhatABinaryFileIs() {
        assertThatThrownBy(() -> TextFile.decode(new byte[] {'B', 'C', (byte) 0xC0, (byte) 0xDE, 0}))
                .hasMessage("it is LLVM bitcode; turn it into text with llvm-dis");
        assertThatThrownBy(() -> TextFile.decode(new byte[] {1, 0, 2}))
                .hasMessage("it is not a text file: it has a zero byte");
        assertThatThrownBy(() -> TextFile.read(folder)).hasMessage("it is a folder");
    }
}
