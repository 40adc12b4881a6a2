package dev.lowerscope.ui.workspace;

import dev.lowerscope.source.FileSet;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.service.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The files that the window has read: those of some tabs, and the user's op table. */
record ProtectedFiles(List<Path> sources, String opTable) {
    static ProtectedFiles of(List<Document> documents, Settings settings) {
        return new ProtectedFiles(
                documents.stream()
                        .flatMap(document -> Stream.ofNullable(document.origin()))
                        .toList(),
                settings.opTable().get());
    }

    /** Fails if the destination is one of them, by any name or link. Belongs on the file thread. */
    void protect(Path destination) throws IOException {
        FileSet files = new FileSet();
        sources.forEach(source -> files.add(source, "the open file " + source.getFileName()));
        if (new File(opTable).isFile()) files.add(Path.of(opTable), "your op table");
        Optional<String> input = files.nameOf(destination);
        if (input.isPresent()) throw new IOException("that would destroy " + input.get() + "; choose another name");
    }
}
