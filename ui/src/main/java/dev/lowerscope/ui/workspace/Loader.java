package dev.lowerscope.ui.workspace;

import dev.lowerscope.source.TextFile;
import dev.lowerscope.target.Target;
import dev.lowerscope.toolchain.FrontEnd;
import dev.lowerscope.toolchain.PassLog;
import dev.lowerscope.toolchain.Toolchain;
import dev.lowerscope.ui.document.Content;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.service.Programs;
import dev.lowerscope.ui.service.Targets;
import dev.lowerscope.ui.service.Tasks;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a file of any kind: IR as it is, a log of passes, or what the user's programs turn into IR. */
final class Loader {
    private final Targets toolset;
    private final Programs tools;
    private final Tasks errands;
    private final Background background;

    Loader(Targets toolset, Programs tools, Tasks errands, Background background) {
        this.toolset = toolset;
        this.tools = tools;
        this.errands = errands;
        this.background = background;
    }

    /** {@code target} is the one to compile a source for, if its language allows. */
    CompletableFuture<Content> load(Path path, @Nullable String target) {
        if (FrontEnd.reads(path)) return translate(path, target);
        return background
                .onFiles(() -> PassLog.isLog(path) ? Optional.<TextFile>empty() : Optional.of(TextFile.read(path)))
                .thenCompose(text -> text.map(file -> CompletableFuture.completedFuture(new Content(file, null, "")))
                        .orElseGet(() ->
                                errands.start("reading " + path.getFileName(), () -> Content.of(PassLog.read(path)))));
    }

    private CompletableFuture<Content> translate(Path path, @Nullable String target) {
        List<Target> targets = Stream.concat(toolset.target(target).stream(), toolset.targets().stream())
                .toList();
        Supplier<Toolchain> toolchain = tools.toolchain();
        return errands.start("translating " + path.getFileName(), () -> {
            FrontEnd.Translation made = FrontEnd.translate(toolchain.get(), path, targets);
            return new Content(TextFile.of(made.text()), null, made.account());
        });
    }
}
