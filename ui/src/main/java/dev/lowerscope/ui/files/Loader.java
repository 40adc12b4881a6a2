package dev.lowerscope.ui.files;

import dev.lowerscope.source.TextFile;
import dev.lowerscope.target.Target;
import dev.lowerscope.toolchain.FrontEnd;
import dev.lowerscope.toolchain.PassLog;
import dev.lowerscope.toolchain.Toolchain;
import dev.lowerscope.ui.document.Content;
import dev.lowerscope.ui.service.Services;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a file of any kind: IR as it is, a log of passes, or what the user's programs turn into IR. */
final class Loader {
    private Loader() {}

    /** {@code target} is the one to compile a source for, if its language allows. */
    static CompletableFuture<Content> load(Services services, Path path, @Nullable String target) {
        if (FrontEnd.reads(path, services.targets().all())) return translate(services, path, target);
        CompletableFuture<Optional<Content>> text = services.background()
                .onFiles(() ->
                        PassLog.isLog(path) ? Optional.empty() : Optional.of(new Content.Text(TextFile.read(path))));
        return text.thenCompose(read -> read.isPresent()
                ? CompletableFuture.completedFuture(read.get())
                : services.tasks().start("reading " + path.getFileName(), () -> new Content.Log(PassLog.read(path))));
    }

    private static CompletableFuture<Content> translate(Services services, Path path, @Nullable String target) {
        List<Target> targets = new ArrayList<>(services.targets().all());
        services.targets().target(target).ifPresent(wanted -> targets.add(0, wanted));
        Supplier<Toolchain> toolchain = services.programs().toolchain();
        return services.tasks().start("translating " + path.getFileName(), () -> {
            FrontEnd.Translation made = FrontEnd.translate(toolchain.get(), path, targets);
            return new Content.Translation(TextFile.of(made.text()), made.account());
        });
    }
}
