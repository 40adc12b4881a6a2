package dev.lowerscope.lit;

import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Utf8;
import dev.lowerscope.toolchain.Scratch;
import dev.lowerscope.toolchain.Toolchain;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a stranger's RUN lines from harm. Programs run in a scratch folder, on copies of the test and its inputs. No word may name a
 * place outside that folder, so whatever a flag writes, it writes there. No flag may load or start other code.
 */
final class Sandbox implements AutoCloseable {
    static final String SOURCES = "source";
    static final String OUTPUTS = "output";
    static final String NOWHERE = "/dev/null";

    private static final long LARGEST_INPUT = 256L << 20;
    private static final Pattern INSIDE = Pattern.compile("(?:" + SOURCES + "|" + OUTPUTS + ")(?:/(?!\\.)[\\w.+-]+)+");
    private static final Pattern PATH_LIKE = Pattern.compile("[/\\\\]|\\.\\.|(?:^|=)(?:~|[A-Za-z]:)");

    /** The parts of flags and passes that load code, start a program, or take the name of a file to write from the IR. */
    private static final Pattern DANGER = Pattern.compile(
            "(?i)^--?load(?:=|$)|^@|plugin|(?<![a-z])(?:exec|view|dot|c?diff|gcov|path|dir|directory|interactive|graph)(?![a-z])");

    private final Scratch scratch = Scratch.create();
    private final String name;
    private final @Nullable Path folder;

    /** {@code folder} is the test's own, if it has one. */
    Sandbox(SourceText test, @Nullable Path folder) throws IOException {
        this.folder = folder;
        String own = new File(test.name()).getName();
        name = INSIDE.matcher(SOURCES + "/" + own).matches() && !own.contains("..") ? own : "test.ll";
        Files.createDirectory(root().resolve(OUTPUTS));
        Files.createDirectory(root().resolve(SOURCES));
        Files.write(root().resolve(test()), Utf8.encode(test.text()));
    }

    Path root() {
        return scratch.folder();
    }

    String name() {
        return name;
    }

    /** What {@code %s} stands for. */
    String test() {
        return SOURCES + "/" + name;
    }

    /** Throws a {@link Skip} unless it is harmless, and fetches the inputs that it names. FileCheck's flags hold patterns, and it writes nothing. */
    void admit(Invocation call) throws IOException {
        boolean patterns = call.program().equals(Toolchain.FILECHECK.name());
        String flag = "";
        for (String word : call.arguments()) {
            boolean pattern = patterns
                    && !word.startsWith("@")
                    && (flag.matches("--?implicit-check-not|-D") || word.matches("(?:--?implicit-check-not=|-D).*"));
            flag = word;
            if (pattern) continue;
            if (word.startsWith("%")) throw new Skip("Lowerscope does not know what " + word + " stands for");
            String value = word.replaceFirst("^-[\\w-]+=", "");
            if (DANGER.matcher(isInside(value) ? word.substring(0, word.length() - value.length()) : word)
                            .find()
                    && !(patterns && word.startsWith("-"))) throw new Skip(word + " could load or start other code");
            admitFile(value);
        }
        for (String file : Stream.of(call.input(), call.output(), call.errors())
                .filter(Objects::nonNull)
                .toList()) admitFile(file);
    }

    private static boolean isInside(String word) {
        return INSIDE.matcher(word).matches() && !word.contains("..");
    }

    private void admitFile(String word) throws IOException {
        if (isInside(word)) fetch(word);
        else if (!word.equals(NOWHERE) && PATH_LIKE.matcher(word).find())
            throw new Skip(word + " lies outside the test's scratch folder");
    }

    /** A link that leads out of the test's folder is not followed. */
    private void fetch(String word) throws IOException {
        Path copy = root().resolve(word);
        if (folder == null || !word.startsWith(SOURCES) || Files.exists(copy)) return;
        Path real = folder.resolve(word.substring(SOURCES.length() + 1));
        if (!Files.isRegularFile(real)
                || !real.toRealPath().startsWith(folder.toRealPath())
                || Files.size(real) > LARGEST_INPUT) return;
        Files.createDirectories(copy.getParent());
        Files.copy(real, copy);
    }

    boolean has(String file) {
        return !isInside(file) || Files.exists(root().resolve(file));
    }

    byte[] read(String file) throws IOException {
        return file.equals(NOWHERE) ? new byte[0] : Files.readAllBytes(root().resolve(file));
    }

    void write(String file, byte[] bytes, boolean appends) throws IOException {
        if (file.equals(NOWHERE)) return;
        Files.write(
                root().resolve(file),
                bytes,
                StandardOpenOption.CREATE,
                appends ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING);
    }

    @Override
    public void close() throws IOException {
        scratch.close();
    }
}
