package dev.lowerscope.analysis;

import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.Span;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a later LLVM may have added or changed: attributes, layout entries and the signatures of intrinsics. Each costs one
 * message however often it stands in the module, and leaves the module fit for passes.
 */
final class Unknowns {
    private static final String LACKING = "LLVM 23, the latest that Lowerscope knows, has no ";

    private final Map<String, Diagnostic> byMessage = new LinkedHashMap<>();

    void harmful(String what, Span span, String affected) {
        error(Kind.UNSUPPORTED, span, LACKING + what, "it may change " + affected + "; if it does not, delete it");
    }

    void harmless(String what, Span span) {
        String remedy = "it cannot change a value here, so it is passed over";
        byMessage.putIfAbsent(
                LACKING + what, new Diagnostic(Severity.WARNING, Kind.UNSUPPORTED, span, LACKING + what, remedy));
    }

    /** The first error of a message is kept, also in the place of a warning. */
    void error(Kind kind, Span span, String message, @Nullable String remedy) {
        Diagnostic error = new Diagnostic(Severity.ERROR, kind, span, message, remedy);
        byMessage.merge(message, error, (first, next) -> first.isError() ? first : next);
    }

    boolean isEmpty() {
        return byMessage.isEmpty();
    }

    void reportTo(Diagnostics diagnostics) {
        byMessage.values().forEach(diagnostics::add);
    }
}
