package dev.lowerscope.ui.workspace;

import dev.lowerscope.source.FileSet;
import dev.lowerscope.ui.document.Document;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The files that the window has read: those of some tabs, what they include, and the user's op table. */
public record ProtectedFiles(List<Path> sources, String opTable) {
    public static ProtectedFiles of(Workspace workspace, Predicate<Document> which) {
        List<Path> sources = workspace.documents().stream()
                .filter(which)
                .flatMap(document -> Stream.concat(
                        document.file().stream(), document.shown().lowered().subject().upstream().files().stream()))
                .toList();
        return new ProtectedFiles(
                sources, workspace.services().settings().opTable().get());
    }

    /** Fails if the destination is one of them, by any name or link. Belongs on the file thread. */
    public void protect(Path destination) throws IOException {
        FileSet files = new FileSet();
        sources.forEach(source -> files.add(source, "the open file " + source.getFileName()));
        if (new File(opTable).isFile()) files.add(Path.of(opTable), "your op table");
        Optional<String> input = files.nameOf(destination);
        if (input.isPresent()) throw new IOException("that would destroy " + input.get() + "; choose another name");
    }
}
