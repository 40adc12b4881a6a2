package dev.lowerscope.syntax;

import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.attribute.Attribute;
import dev.lowerscope.ir.attribute.AttributeKind;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads attributes and calling conventions. References to groups are filled in at the end, when all are known. */
final class AttributeParser {
    private static final Pattern NUMBER = Pattern.compile("\\( ?(\\d{1,10}) ?\\)");

    private static final Pattern CONVENTION =
            Pattern.compile("\\w*cc|cc\\d+|(?:spir|ptx|amdgpu|aarch64|riscv|intel_ocl)_\\w+");

    /** Function attributes as written: some inline, some by group. */
    record Written(AttributeSet inline, List<String> groups) {}

    private record Pending(Written written, Consumer<AttributeSet> receiver) {}

    private final Tokens in;
    private final TypeParser types;
    private final IrModule module;
    private final Map<String, AttributeSet> groups = new HashMap<>();
    private final Map<AttributeSet, AttributeSet> shared = new HashMap<>();
    private final Map<String, Boolean> reserved = new HashMap<>();
    private final List<Pending> pending = new ArrayList<>();

    AttributeParser(Tokens in, TypeParser types, IrModule module) {
        this.module = module;
        this.in = in;
        this.types = types;
    }

    /** The calling convention, or "" if none is written. */
    String convention() {
        if (!in.at(Token.WORD)
                || !(in.text().contains("cc") || in.text().contains("_"))
                || !CONVENTION.matcher(in.text()).matches()) return "";
        if (in.accept("cc")) return "cc" + in.unsigned("a calling convention", 1023);
        return in.accept("ccc") ? "" : in.take() + in.parenthesized();
    }

    AttributeSet ofParameter() {
        return ofValue("");
    }

    AttributeSet ofArgument() {
        return ofValue(",)");
    }

    AttributeSet ofResult() {
        return ofValue("@*");
    }

    /** An unknown word before one of the characters is a misspelled value or type, which the caller will report. */
    private AttributeSet ofValue(String notBefore) {
        if (!atAttribute(notBefore)) return AttributeSet.EMPTY;
        List<Attribute> attributes = new ArrayList<>();
        while (atAttribute(notBefore)) attributes.add(attribute());
        return shared.computeIfAbsent(new AttributeSet(attributes), set -> set);
    }

    /** Those of a function or a call. An {@code align} there is the function's own, and is left for the caller. */
    Written ofFunction() {
        List<Attribute> inline = new ArrayList<>(0);
        List<String> referenced = new ArrayList<>(1);
        while (in.at(Token.ATTRIBUTE_GROUP) || (atAttribute("") && !in.at("align"))) {
            if (in.at(Token.ATTRIBUTE_GROUP)) referenced.add(in.take());
            else inline.add(asInGroup(attribute()));
        }
        return new Written(inline.isEmpty() ? AttributeSet.EMPTY : new AttributeSet(inline), referenced);
    }

    private static Attribute asInGroup(Attribute attribute) {
        if (attribute.quoted() || !attribute.name().equals("alignstack")) return attribute;
        return new Attribute(
                "alignstack", attribute.value().replace('(', '=').replace(")", ""), false, null, attribute.number());
    }

    /** A word that means nothing else may be an attribute of a later LLVM. The verifier reports it. */
    private boolean atAttribute(String notBefore) {
        if (in.at(Token.STRING) || AttributeKind.named(in.word()) != null) return true;
        return in.at(Token.WORD)
                && !reserved.computeIfAbsent(in.text(), Parser::isReserved)
                && !in.atLineStart()
                && notBefore.indexOf(in.following()) < 0;
    }

    private Attribute attribute() {
        int start = in.start();
        Attribute attribute = nameAndValue();
        if (!attribute.quoted() && AttributeKind.named(attribute.name()) == null)
            module.unknownAttributes().put(attribute, in.since(start));
        return attribute;
    }

    private Attribute nameAndValue() {
        if (in.at(Token.STRING)) return Attribute.quoted(in.string(), in.accept('=') ? in.string() : "");
        String name = in.take();
        if (in.accept('=')) {
            long number = in.unsigned("a number", Long.MAX_VALUE);
            return new Attribute(name, "=" + number, false, null, number);
        }
        if (name.equals("align") && !in.at('(')) return Attribute.align(in.alignment());
        AttributeKind kind = AttributeKind.named(name);
        Type type = in.at('(') && kind != null && kind.takesType() ? peekType() : null;
        String written = in.parenthesized();
        Matcher number = NUMBER.matcher(written);
        return new Attribute(name, written, false, type, number.matches() ? Long.parseLong(number.group(1)) : 0);
    }

    /** The brackets are left to be read again, since an attribute prints as it was written. */
    private Type peekType() {
        int start = in.start();
        in.expect('(');
        Type type = types.type();
        in.expect(')');
        in.rewind(start);
        return type;
    }

    /** {@code attributes #0 = { ... }}. */
    void group(IrModule module) {
        int start = in.start();
        in.expect("attributes");
        in.require(Token.ATTRIBUTE_GROUP, "a group number such as #0");
        String id = in.take();
        in.expect('=');
        in.expect('{');
        List<Attribute> attributes = new ArrayList<>();
        while (!in.accept('}')) {
            if (!atAttribute("") && (!in.at(Token.WORD) || in.atLineStart())) throw in.expected("an attribute or '}'");
            attributes.add(attribute());
        }
        AttributeSet set = groups.merge(id, new AttributeSet(attributes), AttributeSet::plus);
        module.attributeGroups().putIfAbsent(set, Origin.written(in.since(start)));
    }

    void whenKnown(Written written, Consumer<AttributeSet> receiver) {
        if (!written.groups().isEmpty() || !written.inline().isEmpty()) pending.add(new Pending(written, receiver));
    }

    void forgetUses() {
        pending.clear();
    }

    /** As in LLVM, a group that is never defined is empty. */
    void resolveGroups() {
        for (Pending each : pending) {
            AttributeSet set = each.written().inline();
            for (String id : each.written().groups()) set = set.plus(groups.getOrDefault(id, AttributeSet.EMPTY));
            each.receiver().accept(set);
        }
    }
}
