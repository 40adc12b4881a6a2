package dev.lowerscope.ui.lowering;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.driver.Request;
import dev.lowerscope.driver.Setup;
import dev.lowerscope.frontend.Compilation;
import dev.lowerscope.frontend.Original;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.inspect.SourceMap;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.syntax.Language;
import dev.lowerscope.target.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is lowered: a module's text, and what stands before it. */
public record Subject(Page source, Upstream upstream) {
    private static final SourceText NOTHING = new SourceText("", "");

    static Subject of(Page source) {
        return new Subject(source, new Upstream.None());
    }

    /** With the panes that a document of this name will have. */
    static Subject unread(String name) {
        return Language.ofFile(name)
                .map(language -> of(SourceMap.ofNothing(new SourceText(name, "")), NOTHING, language, null))
                .orElseGet(() -> of(Page.of(NOTHING)));
    }

    static Subject of(Compilation made) {
        return of(made.map(), requireNonNullElse(made.ir(), NOTHING), made.job().language(), made);
    }

    private static Subject of(SourceMap map, SourceText ir, Language language, @Nullable Compilation made) {
        Page source = Page.of(ir).madeFrom(map).indexed();
        return new Subject(
                source,
                new Upstream.Compiled(source.original(language.notation()).indexed(), language, made));
    }

    Subject naming(Original found) {
        Page tied = source.madeFrom(found.map()).indexed();
        return new Subject(
                tied,
                new Upstream.Named(tied.original(found.language().notation()).indexed(), found));
    }

    public boolean isCompiled() {
        return upstream instanceof Upstream.Compiled;
    }

    /** Whether clang has given no IR, or none yet. */
    public boolean lacksIr() {
        return isCompiled() && upstream.compiled().map(Compilation::ir).isEmpty();
    }

    /** The page of the document's own text. */
    public Page edited() {
        return upstream instanceof Upstream.Compiled compiled ? compiled.page() : source;
    }

    /** In the document's own text, where that is known. */
    public Span locate(Span span) {
        return upstream.compiled().map(made -> made.locate(span)).orElse(span);
    }

    /** What must be said before a line's number, where that is not one of the document's own text. */
    public String prefixOf(Span place) {
        return isCompiled() && place.file().equals(source.text()) ? "IR " : "";
    }

    public Request request(Setup setup, List<Target> targets) {
        Request plain = setup.request(targets);
        return upstream.compiled().map(made -> made.complete(plain)).orElse(plain);
    }
}
