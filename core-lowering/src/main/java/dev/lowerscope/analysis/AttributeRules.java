package dev.lowerscope.analysis;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Attribute;
import dev.lowerscope.ir.AttributeKind;
import dev.lowerscope.ir.AttributeList;
import dev.lowerscope.ir.AttributeSet;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks that attributes exist, are well formed, and stand where they mean something. */
final class AttributeRules {
    private static final Set<String> SWITCHES = Set.of(
            "less-precise-fpmad",
            "no-infs-fp-math",
            "no-inline-line-tables",
            "no-jump-tables",
            "no-nans-fp-math",
            "no-signed-zeros-fp-math");

    /** Calls share a few sets, so each is checked once for a place. */
    private final IdentityHashMap<AttributeSet, String> checked = new IdentityHashMap<>();

    void check(AttributeList attributes, Type result, List<? extends Value> arguments) {
        check(attributes.function(), "function", null);
        check(attributes.result(), "result", result);
        for (int i = 0; i < Math.min(arguments.size(), attributes.parameters().size()); i++)
            check(attributes.parameter(i), "parameter", arguments.get(i).type());
    }

    private void check(AttributeSet set, String place, @Nullable Type type) {
        if (set.isEmpty()) return;
        boolean known = place.equals(checked.get(set));
        for (Attribute attribute : set.all()) {
            if (!known) checkForm(attribute, place);
            AttributeKind kind = attribute.quoted() || type == null ? null : AttributeKind.named(attribute.name());
            if (kind != null && !kind.suits(requireNonNull(type)))
                throw new Rejection(Kind.TYPE, "a " + place + " of type " + type + " cannot be " + attribute.name());
        }
        checked.put(set, place);
    }

    private static void checkForm(Attribute attribute, String place) {
        if (attribute.quoted()) {
            if (SWITCHES.contains(attribute.name()) && !attribute.value().matches("true|false|"))
                throw new Rejection(Kind.SYNTAX, "the attribute " + attribute + " must be true or false");
            return;
        }
        AttributeKind kind = AttributeKind.named(attribute.name());
        if (kind == null) throw new Rejection(Kind.SYNTAX, "LLVM 22 has no attribute named " + attribute.name());
        if (!kind.places().contains(place))
            throw new Rejection(Kind.SYNTAX, attribute.name() + " is no attribute of a " + place);
        if (attribute.value().length() < 1000
                && !kind.argument().matcher(attribute.value()).matches())
            throw new Rejection(Kind.SYNTAX, "the attribute " + attribute + " is malformed");
    }
}
