package dev.lowerscope.syntax;

import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Span;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Reads comdats and the clauses that name them. They mean nothing to a GPU, so they are kept as text. */
final class Comdats {
    private static final Set<String> KINDS =
            Set.of("any", "exactmatch", "largest", "nodeduplicate", "noduplicates", "samesize");

    private final Tokens in;
    private final Set<Name> defined = new HashSet<>();
    private final Map<Name, Span> firstUses = new LinkedHashMap<>();

    Comdats(Tokens in) {
        this.in = in;
    }

    /** {@code $name = comdat any}. */
    String definition() {
        Name name = in.name();
        defined.add(name);
        in.expect('=');
        in.expect("comdat");
        if (!KINDS.contains(in.word())) throw in.expected("a selection kind such as any");
        return "$" + name + " = comdat " + in.take();
    }

    /** {@code comdat($name)}, or {@code comdat} alone for the one that is named as its owner is. */
    String clause(Name owner) {
        Span keyword = in.span();
        in.expect("comdat");
        if (!in.accept('(')) {
            firstUses.putIfAbsent(owner, keyword);
            return "comdat";
        }
        in.require(Token.COMDAT, "the name of a comdat");
        Span span = in.span();
        Name name = in.name();
        in.expect(')');
        firstUses.putIfAbsent(name, span);
        return "comdat($" + name + ")";
    }

    void reportUndefined(Diagnostics diagnostics) {
        firstUses.forEach((name, span) -> {
            if (!defined.contains(name)) diagnostics.error(Kind.UNDEFINED, span, "use of undefined comdat $" + name);
        });
    }
}
