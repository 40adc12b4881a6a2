package dev.lowerscope.lit;

import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.source.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Finds the tests in a folder as LLVM's configurations of lit do. */
public final class TestFolder {
    private static final int MOST = 100_000;
    private static final Set<String> NO_TESTS = Set.of("Inputs", "Output");

    private TestFolder() {}

    /** In the order of their paths. A file stands for itself. */
    public static List<Path> testsIn(Path place) throws IOException {
        if (!Files.isDirectory(place)) return List.of(place);
        List<Path> found = new ArrayList<>();
        collect(place, found);
        found.sort(Comparator.naturalOrder());
        return found;
    }

    private static void collect(Path folder, List<Path> found) throws IOException {
        try (java.nio.file.DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                String name = String.valueOf(entry.getFileName());
                if (name.startsWith(".") || NO_TESTS.contains(name)) continue;
                if (Files.isDirectory(entry, java.nio.file.LinkOption.NOFOLLOW_LINKS)) collect(entry, found);
                else if (name.endsWith(".ll") && Files.isRegularFile(entry)) found.add(entry);
                if (found.size() > MOST) throw new IOException("it holds more than " + Words.count(MOST, "test"));
            }
        }
    }

    /** It throws nothing but cancellation. */
    public static TestReport run(Path file, Bench bench) {
        try {
            return TestRun.of(
                    new SourceText(file.toString(), TextFile.read(file).text()),
                    file.toAbsolutePath().getParent(),
                    bench);
        } catch (IOException failure) {
            return TestReport.without(TestReport.Verdict.FAILED, "it cannot be read: " + TextFile.reason(failure));
        }
    }
}
