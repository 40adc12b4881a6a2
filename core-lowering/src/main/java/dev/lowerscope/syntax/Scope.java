package dev.lowerscope.syntax;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Placeholder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names of one function or of the module, and the references that came before their definitions. */
final class Scope {
    /** A use of a name that was not defined yet. {@code called} is the signature, if the use is as a callee. */
    record Forward(
            Name name,
            Placeholder placeholder,
            Span span,
            @Nullable FunctionType called) {}

    private final char sigil;
    private final Diagnostics diagnostics;
    private final Map<Name, Value> defined = new HashMap<>();
    private final Set<Name> broken = new HashSet<>();
    private final List<Forward> forwards = new ArrayList<>();

    /** Declarations mostly come last, and all calls of one can wait for it together. */
    private final Map<Name, Forward> lastCalls = new HashMap<>();

    private int nextNumber;

    Scope(char sigil, Diagnostics diagnostics) {
        this.sigil = sigil;
        this.diagnostics = diagnostics;
    }

    @Nullable
    Value find(Name name) {
        return defined.get(name);
    }

    Value use(Name name, Type type, Span span, @Nullable FunctionType called) {
        Value value = defined.get(name);
        if (value == null) {
            Forward last = called == null ? null : lastCalls.get(name);
            if (last != null && last.placeholder().type().equals(type) && Objects.equals(last.called(), called))
                return last.placeholder();
            Forward forward = new Forward(name, new Placeholder(type), span, called);
            forwards.add(forward);
            if (called != null) lastCalls.put(name, forward);
            return forward.placeholder();
        }
        return fits(value, name, type, span, called) ? value : Constant.poison(type);
    }

    private boolean fits(Value value, Name name, Type type, Span span, @Nullable FunctionType called) {
        if (called != null ? value.type().isPointer() : value.type().equals(type)) return true;
        diagnostics.error(
                Kind.TYPE, span, "%s%s has type %s, but is used as %s".formatted(sigil, name, value.type(), type));
        return false;
    }

    /** Defines the value under the name or, without one, under the next number. Numbers may skip but not go back. */
    void define(@Nullable Name written, Value value, Span span) {
        Name name = written == null ? Name.of(nextNumber) : written;
        if (defined.putIfAbsent(name, value) != null) {
            diagnostics.error(Kind.REDEFINED, span, "redefinition of " + sigil + name);
        } else if (!name.numbered()) {
            value.setName(name.text());
        } else if (Integer.parseInt(name.text()) < nextNumber) {
            String message = "%s%s is out of order: the next number is %s%s or greater";
            diagnostics.error(Kind.SYNTAX, span, message.formatted(sigil, name, sigil, nextNumber));
        } else {
            nextNumber = Integer.parseInt(name.text()) + 1;
        }
    }

    /** Notes that the statement that would have defined the name failed, so that its uses raise no more errors. */
    void giveUp(Name name) {
        broken.add(name);
    }

    /** Puts the definitions in place of the placeholders. {@code fallback} may supply a missing one. */
    void resolve(java.util.function.Function<Forward, @Nullable Value> fallback) {
        for (Forward forward : forwards) {
            Value value = defined.get(forward.name());
            if (value == null) value = fallback.apply(forward);
            Type type = forward.placeholder().type();
            if (value == null) {
                if (broken.add(forward.name())) {
                    String what = type == BasicType.LABEL ? "label " : "value ";
                    diagnostics.error(
                            Kind.UNDEFINED, forward.span(), "use of undefined " + what + sigil + forward.name());
                }
            } else if (fits(value, forward.name(), type, forward.span(), forward.called())) {
                forward.placeholder().replaceAllUsesWith(value);
            }
        }
        forgetUses();
    }

    void forgetUses() {
        forwards.clear();
        lastCalls.clear();
    }
}
