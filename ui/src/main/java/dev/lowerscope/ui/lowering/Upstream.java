package dev.lowerscope.ui.lowering;

import dev.lowerscope.frontend.Compilation;
import dev.lowerscope.frontend.Original;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.syntax.Language;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What stands before a lowering's IR. */
public sealed interface Upstream {
    /** The source in HLSL, OpenCL C or the like. */
    default Optional<Page> original() {
        return Optional.empty();
    }

    /** Those that were read besides the document's own. */
    default List<Path> files() {
        return List.of();
    }

    default Optional<Compilation> compiled() {
        return Optional.empty();
    }

    record None() implements Upstream {}

    /** The document is the original, and clang makes the IR. {@code compilation} is null until clang has first run. */
    record Compiled(Page page, Language language, @Nullable Compilation compilation) implements Upstream {
        @Override
        public Optional<Page> original() {
            return Optional.of(page);
        }

        @Override
        public List<Path> files() {
            return compilation == null ? List.of() : compilation.includes();
        }

        @Override
        public Optional<Compilation> compiled() {
            return Optional.ofNullable(compilation);
        }
    }

    /** The document is the IR, and its debug info names the original. */
    record Named(Page page, Original found) implements Upstream {
        @Override
        public Optional<Page> original() {
            return Optional.of(page);
        }

        @Override
        public List<Path> files() {
            return Stream.ofNullable(found.file()).toList();
        }
    }
}
