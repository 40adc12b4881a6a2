package dev.lowerscope.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.image.sample.Sugar;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DesugarerTest {
    private static final String FOLDER = Sugar.class.getPackageName().replace('.', '/');

    @Test
    void rewrittenCodeComputesWhatJavasOwnDoes(@TempDir Path root) throws Exception {
        Path folder = Files.createDirectories(root.resolve(FOLDER));
        try (Stream<Path> compiled =
                Files.list(Path.of(Sugar.class.getResource("").toURI()))) {
            for (Path file : compiled.toList()) Files.copy(file, folder.resolve(file.getFileName()));
        }
        assertThat(Files.readString(folder.resolve("Sugar.class"), ISO_8859_1)).contains("LambdaMetafactory");

        Desugarer.rewrite(root, FOLDER);

        assertThat(Files.readString(folder.resolve("Sugar.class"), ISO_8859_1)).doesNotContain("LambdaMetafactory");
        try (URLClassLoader loader = new URLClassLoader(new URL[] {root.toUri().toURL()}, null)) {
            Supplier<?> rewritten = (Supplier<?>)
                    loader.loadClass(Sugar.class.getName()).getConstructor().newInstance();
            assertThat(rewritten.get()).isEqualTo(new Sugar().get());
        }
    }
}
