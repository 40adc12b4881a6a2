package dev.lowerscope.analysis;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.Attribute;
import dev.lowerscope.ir.attribute.AttributeKind;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks that attributes exist, are well formed, and stand where they mean something. */
final class AttributeRules {
    private static final int LONGEST_CHECKED_ARGUMENT = 1000;
    private static final Set<String> DENORMALS = Set.of("denormal-fp-math", "denormal-fp-math-f32");
    private static final String DENORMAL_MODE = "((^|,)(ieee|preserve-sign|positive-zero|dynamic)?){1,2}";
    private static final Set<String> SWITCHES =
            Words.set("less-precise-fpmad no-infs-fp-math no-inline-line-tables no-jump-tables no-nans-fp-math "
                    + "no-signed-zeros-fp-math");

    /** A function or a call. If it is {@code inert}, no attribute of it can change a value. */
    private record Owner(Span span, boolean inert) {}

    private final IrModule module;
    private final Unknowns unknowns;

    /** Calls share a few sets, so each is checked once for a place. */
    private final IdentityHashMap<AttributeSet, String> checked = new IdentityHashMap<>();

    AttributeRules(IrModule module, Unknowns unknowns) {
        this.module = module;
        this.unknowns = unknowns;
    }

    /** An intrinsic's name says what it does, and the attributes of its declaration only follow from that. */
    void check(Function function) {
        boolean inert = !function.intrinsic().isEmpty() || (function.isDeclaration() && !function.isUsed());
        Owner owner = new Owner(function.span(), inert);
        check(function.attributes(), function.signature().result(), function.arguments(), owner);
    }

    void check(Instruction call) {
        check(call.callSite().attributes(), call.type(), call.arguments(), new Owner(call.span(), false));
    }

    private void check(AttributeList attributes, Type result, List<? extends Value> arguments, Owner owner) {
        check(attributes.function(), "function", null, owner);
        check(attributes.result(), "result", result, owner);
        for (int i = 0; i < Math.min(arguments.size(), attributes.parameters().size()); i++)
            check(attributes.parameter(i), "parameter", arguments.get(i).type(), owner);
    }

    private void check(AttributeSet set, String place, @Nullable Type type, Owner owner) {
        if (set.isEmpty()) return;
        if (!place.equals(checked.get(set))) {
            Origin group = type == null ? module.attributeGroups().getOrDefault(set, Origin.NONE) : Origin.NONE;
            Span span = group.span().or(owner.span());
            set.all().forEach(attribute -> checkForm(attribute, place, span, owner.inert()));
            if (!owner.inert()) checked.put(set, place);
        }
        if (type == null) return;
        for (Attribute attribute : set.all()) {
            AttributeKind kind = attribute.quoted() ? null : AttributeKind.named(attribute.name());
            if (kind != null && !kind.suits(type))
                invalid(Kind.TYPE, owner.span(), "a " + place + " of type " + type + " cannot be " + attribute.name());
        }
    }

    private void checkForm(Attribute attribute, String place, Span span, boolean inert) {
        if (attribute.quoted()) {
            if (SWITCHES.contains(attribute.name()) && !attribute.value().matches("true|false|"))
                invalid(Kind.SYNTAX, span, "the attribute " + attribute + " must be true or false");
            if (DENORMALS.contains(attribute.name()) && !attribute.value().matches(DENORMAL_MODE))
                invalid(Kind.SYNTAX, span, "the attribute " + attribute + " names no denormal mode");
            return;
        }
        AttributeKind kind = AttributeKind.named(attribute.name());
        if (kind == null) {
            Span own = module.unknownAttributes().getOrDefault(attribute, span);
            unknown("attribute named " + attribute.name(), own, inert);
        } else if (!kind.places().contains(place)) {
            invalid(Kind.SYNTAX, span, attribute.name() + " is no attribute of a " + place);
        } else if (attribute.value().length() < LONGEST_CHECKED_ARGUMENT
                && !kind.argument().matcher(attribute.value()).matches()) {
            if (attribute.value().isEmpty()) invalid(Kind.SYNTAX, span, attribute.name() + " needs an argument");
            else unknown("attribute " + attribute, span, inert || kind.isHint());
        }
    }

    private void invalid(Kind kind, Span span, String message) {
        unknowns.error(kind, span, message, null);
    }

    private void unknown(String what, Span span, boolean harmless) {
        if (harmless) unknowns.harmless(what, span);
        else unknowns.harmful(what, span, "what the code computes");
    }
}
