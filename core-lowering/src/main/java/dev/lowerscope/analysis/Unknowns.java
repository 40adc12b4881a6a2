package dev.lowerscope.analysis;

import dev.lowerscope.ir.Function;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Diagnostics;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * What a later LLVM may have added or changed: attributes, layout entries and the signatures of intrinsics. Each costs one
 * message however often it stands in the module, and leaves the module fit for passes.
 */
final class Unknowns {
    static final String LATEST = "LLVM 23, the latest that Lowerscope knows,";

    private final Map<String, Diagnostic> byMessage = new LinkedHashMap<>();
    private final Set<Function> misfits = new HashSet<>();

    /** The first error of a message is kept, or else its first warning. */
    void add(Diagnostic diagnostic) {
        byMessage.merge(
                diagnostic.message(), diagnostic, (first, next) -> next.isError() && !first.isError() ? next : first);
    }

    void addMisfit(Function intrinsic, Diagnostic why) {
        misfits.add(intrinsic);
        add(why);
    }

    /** The intrinsics that have a name that we know and a type that we don't. */
    Set<Function> misfits() {
        return misfits;
    }

    boolean isEmpty() {
        return byMessage.isEmpty();
    }

    void reportTo(Diagnostics diagnostics) {
        byMessage.values().forEach(diagnostics::add);
    }
}
