package dev.lowerscope.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
        assertThat(Printable.of(file.text())).isEqualTo("; café\nret\n");
        file.write(path);
        assertThat(path).hasBinaryContent(bytes);
        assertThat(folder.toFile().list()).containsExactly("a.ll");
    }

    private static TextFile read(byte[] bytes) throws IOException {
        return TextFile.read(new ByteArrayInputStream(bytes));
    }

    private byte[] saved(TextFile file) throws IOException {
        file.write(folder.resolve("saved.ll"));
        return Files.readAllBytes(folder.resolve("saved.ll"));
    }

    @Test
    void anEditLeavesAStrayByteAsItIs() throws IOException {
        TextFile file = read(HexFormat.of().parseHex("3be9c3a9"));
        assertThat(saved(file.withText(file.text() + "→"))).asHexString().isEqualTo("3BE9C3A9E28692");
    }

    @Test
    void anyBytesComeBackAsTheyWere() throws IOException {
        byte[] alphabet = HexFormat.of().parseHex("0a0d223b61c3a9edb280f09f92efbfbd");
        Random random = new Random(1);
        for (int round = 0; round < 1000; round++) {
            byte[] bytes = new byte[random.nextInt(24)];
            for (int i = 0; i < bytes.length; i++) bytes[i] = alphabet[random.nextInt(alphabet.length)];
            TextFile file = read(bytes);
            assertThat(saved(file.withText(file.text()))).isEqualTo(bytes);
        }
    }

    /** R is CR and N is LF. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            aNbRNcN      | aNbNcNdN    | aNbRNcNdN
            aNbRNcN      | zNaNbNcN    | zNaNbRNcN
            aNbRNcN      | aNxNcN      | aNxRNcN
            aNbRNcN      | xNyNzN      | xNyRNzN
            aNbRNcN      | aNcN        | aNcN
            aRNbRN       | aNxNyNbN    | aRNxRNyRNbRN
            aRNb         | aNbNc       | aRNbRNc
            aRbR         | aNxNbN      | aRxRbR
            aRbNcN       | aNNcN       | aRRcN
            aN}RNbN}NcRN | aN}N}NcNdN  | aN}RN}NcRNdRN
            aRNbRN       | a"NbN       | a"RNbRN
            """)
    void eachLineKeepsItsOwnEnd(String before, String edited, String after) throws IOException {
        UnaryOperator<String> ends = text -> text.replace('R', '\r').replace('N', '\n');
        assertThat(saved(read(ends.apply(before).getBytes(UTF_8)).withText(ends.apply(edited))))
                .asString(UTF_8)
                .isEqualTo(ends.apply(after));
    }

    @Test
    void namesWhatABinaryFileIs() {
        assertThatThrownBy(() -> read(new byte[] {'B', 'C', (byte) 0xC0, (byte) 0xDE, 0}))
                .hasMessage("it is LLVM bitcode, not a text");
        assertThatThrownBy(() -> read(new byte[] {1, 0, 2})).hasMessage("it is not a text file: it has a zero byte");
        assertThatThrownBy(() -> TextFile.read(folder)).hasMessage("it is a folder");
    }
}
