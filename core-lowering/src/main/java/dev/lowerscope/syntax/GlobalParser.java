package dev.lowerscope.syntax;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.GlobalAlias;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Linkage;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads global variables, aliases and functions. */
final class GlobalParser {
    private static final Map<String, Linkage> LINKAGES = Spelling.byKeyword(Linkage.values());
    private static final Set<String> QUALIFIERS = Set.copyOf(Words.split(
            "dso_local dso_preemptable default hidden protected dllimport dllexport thread_local unnamed_addr "
                    + "local_unnamed_addr externally_initialized",
            " "));
    private static final Set<String> STRING_CLAUSES = Set.of("section", "partition", "code_model");
    private static final Set<String> WORD_CLAUSES =
            Set.of("no_sanitize_address", "no_sanitize_hwaddress", "sanitize_address_dyninit", "sanitize_memtag");
    private static final Set<String> OTHER_KEYWORDS =
            Set.of("addrspace", "comdat", "prefalign", "gc", "prefix", "prologue", "personality");

    private record Parameter(
            Type type, AttributeSet attributes, @Nullable Name name, Span span) {}

    private final Tokens in;
    private final IrModule module;
    private final Diagnostics diagnostics;
    private final TypeParser types;
    private final ValueParser values;
    private final AttributeParser attributes;
    private final Comdats comdats;
    private final InstructionParser instructions;
    private final Scope globals;
    private final Map<Name, Scope> bodies = new HashMap<>();

    GlobalParser(
            Tokens in,
            IrModule module,
            Diagnostics diagnostics,
            TypeParser types,
            ValueParser values,
            AttributeParser attributes,
            Comdats comdats,
            Scope globals) {
        this.in = in;
        this.module = module;
        this.diagnostics = diagnostics;
        this.types = types;
        this.values = values;
        this.attributes = attributes;
        this.comdats = comdats;
        this.instructions = new InstructionParser(in, module, types, values, attributes);
        this.globals = globals;
    }

    /** Whether the word has a place of its own in a function's header or after a variable. */
    static boolean isKeyword(String word) {
        return Stream.of(LINKAGES.keySet(), QUALIFIERS, STRING_CLAUSES, WORD_CLAUSES, OTHER_KEYWORDS)
                .anyMatch(keywords -> keywords.contains(word));
    }

    /** {@code @name = ...}. */
    void variableOrAlias() {
        Span span = in.span();
        Name name = in.name();
        in.expect('=');
        Linkage linkage = linkage();
        List<String> qualifiers = qualifiers();
        int addressSpace = in.addressSpace();
        qualifiers.addAll(qualifiers());
        boolean external = linkage == Linkage.EXTERNAL || linkage == Linkage.EXTERN_WEAK;
        Global global = in.at("alias") || in.at("ifunc") ? alias() : variable(addressSpace, external);
        global.setLinkage(requireNonNullElse(linkage, Linkage.EXTERNAL));
        global.qualifiers().addAll(qualifiers);
        List<Metadata.Attachment> attachments = new ArrayList<>();
        while (in.accept(',')) {
            if (in.at(Token.METADATA_NAME)) attachments.add(values.metadata().attachment());
            else if (!clause(global, name)) throw in.expected("'align', 'section', 'comdat' or metadata");
        }
        global.setAttachments(attachments);
        attributes.whenKnown(
                attributes.ofFunction(), set -> global.setAttributes(AttributeList.EMPTY.withFunction(set)));
        global.setOrigin(Origin.written(in.since(span.start())));
        globals.define(name, global, span);
        module.add(global);
    }

    private @Nullable Linkage linkage() {
        Linkage linkage = LINKAGES.get(in.word());
        if (linkage != null) in.advance();
        return linkage;
    }

    private List<String> qualifiers() {
        List<String> qualifiers = new ArrayList<>();
        while (QUALIFIERS.contains(in.word())) qualifiers.add(in.take() + in.parenthesized());
        return qualifiers;
    }

    private Global variable(int addressSpace, boolean external) {
        boolean constant = in.accept("constant");
        if (!constant && !in.accept("global")) throw in.expected("'global' or 'constant'");
        Type type = types.valueType();
        GlobalVariable variable = new GlobalVariable(module.pointerTo(type, addressSpace), type, constant);
        if (!external) variable.setInitializer(values.value(type));
        return variable;
    }

    private Global alias() {
        String keyword = in.take();
        Type type = types.type();
        Value target;
        if (in.accept(',')) {
            Opcode opcode = OperationParser.opcode(in.word());
            if (opcode != null) in.advance();
            target = opcode == null ? values.typed() : values.operations().constantExpression(opcode);
        } else {
            // LLVM 3.7 writes the aliasee alone.
            target = values.value(type);
            type = type.parts().isEmpty() ? type : type.parts().get(0);
        }
        int addressSpace = target.type() instanceof PointerType pointer ? pointer.addressSpace() : 0;
        return new GlobalAlias(module.pointerTo(type, addressSpace), type, keyword, target);
    }

    private boolean clause(Global global, Name name) {
        if (in.accept("align")) global.setAlignment(in.alignment());
        else if (in.at("comdat")) global.placement().add(comdats.clause(name));
        else if (STRING_CLAUSES.contains(in.word()))
            global.placement().add(in.take() + " " + Spelling.string(in.string()));
        else if (WORD_CLAUSES.contains(in.word()) || (global instanceof Function && in.at("prefalign")))
            global.placement().add(in.take() + in.parenthesized());
        else return false;
        return true;
    }

    /** {@code declare ...} or {@code define ... { ... }}. */
    void function() {
        int start = in.start();
        boolean definition = in.take().equals("define");
        List<Metadata.Attachment> attachments = attachments();
        Linkage linkage = requireNonNullElse(linkage(), Linkage.EXTERNAL);
        List<String> qualifiers = qualifiers();
        String convention = attributes.convention();
        AttributeSet resultAttributes = attributes.ofResult();
        Type result = types.type();
        in.require(Token.GLOBAL, "a function name");
        Span nameSpan = in.span();
        Name name = in.name();
        List<Parameter> parameters = new ArrayList<>();
        in.expect('(');
        boolean variadic = types.parameters(() -> parameters.add(parameter()));
        qualifiers.addAll(qualifiers());

        FunctionType signature = new FunctionType(
                result, parameters.stream().map(Parameter::type).toList(), variadic);
        Function function = new Function(module.pointerTo(signature, in.addressSpace()), signature);
        function.setLinkage(linkage);
        function.qualifiers().addAll(qualifiers);
        function.setConvention(convention);
        List<AttributeSet> parameterAttributes =
                parameters.stream().map(Parameter::attributes).toList();
        function.setAttributes(new AttributeList(AttributeSet.EMPTY, resultAttributes, parameterAttributes));
        trailers(function, name);
        if (definition) attachments.addAll(attachments());
        function.setAttachments(attachments);
        function.setOrigin(Origin.written(in.since(start)));
        if (definition) in.expect('{');
        globals.define(name, function, nameSpan);
        module.add(function);
        if (definition) body(function, name, parameters);
        else checkNamesDiffer(parameters);
    }

    /** A declaration's parameters have no scope, since their names are dropped. */
    private void checkNamesDiffer(List<Parameter> parameters) {
        Set<Name> seen = new HashSet<>();
        for (Parameter parameter : parameters) {
            if (parameter.name() != null && !seen.add(parameter.name()))
                diagnostics.error(Kind.REDEFINED, parameter.span(), "redefinition of %" + parameter.name());
        }
    }

    private List<Metadata.Attachment> attachments() {
        List<Metadata.Attachment> attachments = new ArrayList<>();
        while (values.metadata().atAttachment())
            attachments.add(values.metadata().attachment());
        return attachments;
    }

    private Parameter parameter() {
        Type type = types.valueType();
        AttributeSet set = attributes.ofParameter();
        Span span = in.span();
        return new Parameter(type, set, in.at(Token.LOCAL) ? in.name() : null, span);
    }

    private void trailers(Function function, Name name) {
        do {
            attributes.whenKnown(
                    attributes.ofFunction(),
                    set -> function.setAttributes(function.attributes()
                            .withFunction(function.attributes().function().plus(set))));
        } while (clause(function, name));
        if (in.accept("gc")) function.setCollector(in.string());
        for (String keyword : List.of("prefix", "prologue", "personality")) {
            if (in.accept(keyword)) function.addOperand(keyword, values.typed());
        }
    }

    private void body(Function function, Name name, List<Parameter> parameters) {
        Scope locals = new Scope('%', diagnostics);
        for (int i = 0; i < parameters.size(); i++) {
            Parameter parameter = parameters.get(i);
            locals.define(parameter.name(), function.arguments().get(i), parameter.span());
        }
        values.setLocals(locals);
        new BodyParser(in, instructions, values.metadata(), diagnostics, function, locals).parse();
        values.setLocals(null);
        bodies.put(name, locals);
    }

    /** As in LLVM, an intrinsic may be called without a declaration. */
    void resolveReferences() {
        Map<List<Object>, Function> implicit = new HashMap<>();
        globals.resolve(forward -> {
            String name = forward.name().text();
            FunctionType signature = forward.called();
            if (signature == null || !Intrinsics.isReserved(name)) return null;
            return implicit.computeIfAbsent(List.of(name, signature), unused -> module.addImplicit(name, signature));
        });
        values.resolveBlockAddresses(bodies, diagnostics);
    }
}
