package dev.lowerscope.ui.files;

import dev.lowerscope.source.TextFile;
import dev.lowerscope.target.Target;
import dev.lowerscope.toolchain.Binaries;
import dev.lowerscope.toolchain.PassLog;
import dev.lowerscope.toolchain.Toolchain;
import dev.lowerscope.ui.document.Content;
import dev.lowerscope.ui.service.Services;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Reads a file of any kind: a text as it is, a log of passes, or a binary as its text. */
final class Loader {
    private Loader() {}

    static CompletableFuture<Content> load(Services services, Path path) {
        String name = String.valueOf(path.getFileName());
        CompletableFuture<Optional<Content>> text = services.background()
                .onFiles(() ->
                        PassLog.isLog(path) ? Optional.empty() : Optional.of(new Content.Text(TextFile.read(path))));
        CompletableFuture<Content> content = text.thenCompose(read -> read.map(CompletableFuture::completedFuture)
                .orElseGet(() -> services.tasks().start("reading " + name, () -> new Content.Log(PassLog.read(path)))));
        return content.exceptionallyCompose(failure -> failure.getCause() instanceof TextFile.Binary binary
                ? translate(services, binary, name)
                : CompletableFuture.failedFuture(failure));
    }

    private static CompletableFuture<Content> translate(Services services, TextFile.Binary binary, String name) {
        List<Target> targets = services.targets().all();
        Supplier<Toolchain> toolchain = services.programs().toolchain();
        return services.tasks().start("translating " + name, () -> {
            Binaries.Translation made = Binaries.translate(binary, name, targets, toolchain);
            return new Content.Translation(
                    TextFile.of(made.text()), made.notation().suffix(), made.account());
        });
    }
}
