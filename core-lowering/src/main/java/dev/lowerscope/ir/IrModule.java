package dev.lowerscope.ir;

import dev.lowerscope.ir.attribute.Attribute;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.constant.FloatNotation;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A module: what one {@code .ll} file holds. */
public final class IrModule {
    /** A line of the header, such as the triple: its value and where it came from. */
    public record Setting(String value, Origin origin) {}

    /** A line that is kept as its text: {@code module asm}, a comdat, a summary entry. */
    public record Line(String text, Origin origin) {}

    public enum Header {
        SOURCE_FILENAME("source_filename"),
        DATA_LAYOUT("target datalayout"),
        TRIPLE("target triple");

        private final String keywords;

        Header(String keywords) {
            this.keywords = keywords;
        }

        public Line line(Setting setting) {
            return new Line(keywords + " = " + Spelling.string(setting.value()), setting.origin());
        }
    }

    /** The groups of lines that are kept as text, by where they are printed. */
    public enum Section {
        /** Comments that a pass puts above the module. */
        PREFACE,
        /** Header lines that a later one of the same kind overrides. */
        OVERRIDDEN,
        ASSEMBLY,
        COMDATS,
        SUMMARY
    }

    final SymbolTable symbols = new SymbolTable(".");
    private boolean typedPointers;
    private boolean labelsAsComments;
    private final Map<Header, Setting> header = new EnumMap<>(Header.class);
    private final Map<Section, List<Line>> sections = new EnumMap<>(Section.class);
    private final Map<String, StructType> structs = new LinkedHashMap<>();
    private final Set<Global> globals = new LinkedHashSet<>();
    private final Map<String, Metadata.Named> namedMetadata = new LinkedHashMap<>();
    private final List<MetadataNode> looseMetadata = new ArrayList<>();
    private final Map<AttributeSet, Origin> attributeGroups = new HashMap<>();
    private final IdentityHashMap<Attribute, Span> unknownAttributes = new IdentityHashMap<>();
    private boolean byteTypes;
    private FloatNotation floatNotation = FloatNotation.CLASSIC;

    public IrModule(boolean typedPointers) {
        this.typedPointers = typedPointers;
    }

    /** A pointer in this module's dialect: typed or opaque. */
    public PointerType pointerTo(Type pointee, int addressSpace) {
        return new PointerType(addressSpace, typedPointers ? pointee : null);
    }

    public boolean hasTypedPointers() {
        return typedPointers;
    }

    /** The caller answers for the pointers that it has already. */
    public void useTypedPointers() {
        typedPointers = true;
    }

    /** Whether a block without a name is headed by a comment, since old parsers take no number for a label. */
    public boolean hasLabelsAsComments() {
        return labelsAsComments;
    }

    public void setLabelsAsComments() {
        labelsAsComments = true;
    }

    /** Where each attribute with a name that we don't know is written. */
    public IdentityHashMap<Attribute, Span> unknownAttributes() {
        return unknownAttributes;
    }

    /** Whether a {@code ByteType} is written anywhere in it. */
    public boolean hasByteTypes() {
        return byteTypes;
    }

    public void noteByteType() {
        byteTypes = true;
    }

    public FloatNotation floatNotation() {
        return floatNotation;
    }

    public void setFloatNotation(FloatNotation notation) {
        floatNotation = notation;
    }

    public Map<Header, Setting> header() {
        return header;
    }

    /** The value of a header line, or "" if there is none. */
    public String get(Header line) {
        Setting setting = header.get(line);
        return setting == null ? "" : setting.value();
    }

    public Span spanOf(Header line) {
        Setting setting = header.get(line);
        return setting == null ? Span.NONE : setting.origin().span();
    }

    public List<Line> lines(Section section) {
        return sections.computeIfAbsent(section, unused -> new ArrayList<>());
    }

    /** The named structs, in the order in which they are printed. Removing from the view removes from the module. */
    public Collection<StructType> structs() {
        return structs.values();
    }

    public void add(StructType struct) {
        structs.put(struct.toString(), struct);
    }

    /** The struct of that name and body. It is added, under a numbered name if another body has taken this one. */
    public StructType struct(String name, List<Type> fields, boolean packed) {
        for (int clashes = 0; ; clashes++) {
            StructType wanted = StructType.named(clashes == 0 ? name : name + "." + (clashes - 1), false)
                    .setBody(fields, packed);
            StructType present = structs.computeIfAbsent(wanted.toString(), unused -> wanted);
            if (present.parts().equals(fields) && present.isPacked() == packed) return present;
        }
    }

    public void add(Global global) {
        global.module = this;
        global.setLinked(true);
        globals.add(global);
        if (global instanceof Function function) {
            function.setIntrinsic(Intrinsics.baseName(function.derivedName("")));
            if (function.isImplicit()) return;
        }
        symbols.add(global);
    }

    /** Adds an internal variable. */
    public GlobalVariable addVariable(
            String name, Value initializer, int addressSpace, boolean constant, Origin origin) {
        GlobalVariable variable =
                new GlobalVariable(pointerTo(initializer.type(), addressSpace), initializer.type(), constant);
        variable.setInitializer(initializer);
        variable.setLinkage(Linkage.INTERNAL);
        variable.setName(name);
        variable.setOrigin(origin);
        add(variable);
        return variable;
    }

    /** Adds an intrinsic that is called but not declared. Several of them may share a name, with different types. */
    public Function addImplicit(String name, FunctionType signature) {
        Function function = new Function(pointerTo(signature, 0), signature);
        function.setName(name);
        function.setImplicit(true);
        add(function);
        return function;
    }

    /** The function of that name and type. It is declared, under a numbered name if something else has taken this one. */
    public Function declare(String name, FunctionType signature, AttributeSet attributes, Origin origin) {
        for (int clashes = 0; ; clashes++) {
            String candidate = clashes == 0 ? name : name + "." + clashes;
            Global present = global(candidate);
            if (present instanceof Function function && function.signature().equals(signature)) return function;
            if (present != null) continue;
            Function function = new Function(pointerTo(signature, 0), signature);
            function.setName(candidate);
            function.setAttributes(AttributeList.EMPTY.withFunction(attributes));
            function.setOrigin(origin);
            add(function);
            return function;
        }
    }

    /** Removes the global and its body. Whatever still refers to it gets poison. */
    public void remove(Global global) {
        if (global instanceof Function function) function.removeBlocks(new LinkedHashSet<>(function.blocks()));
        global.setLinked(false);
        global.replaceAllUsesWith(Constant.poison(global.type()));
        symbols.remove(global);
        globals.remove(global);
        global.module = null;
    }

    public @Nullable Global global(String name) {
        return (Global) symbols.get(name);
    }

    /** A snapshot of the variables, then the aliases, then the functions. */
    public List<Global> globals() {
        List<Global> all = new ArrayList<>(variables());
        all.addAll(all(GlobalAlias.class));
        all.addAll(functions());
        return all;
    }

    public List<GlobalVariable> variables() {
        return all(GlobalVariable.class);
    }

    public List<Function> functions() {
        return all(Function.class);
    }

    /** The functions that have a body. */
    public List<Function> definitions() {
        List<Function> functions = functions();
        functions.removeIf(Function::isDeclaration);
        return functions;
    }

    /** A snapshot of every instruction, in the order of the text. */
    public List<Instruction> instructions() {
        List<Instruction> all = new ArrayList<>();
        for (Function function : functions()) all.addAll(function.instructions());
        return all;
    }

    /** The same for some opcodes. */
    public List<Instruction> instructions(Opcode first, Opcode... others) {
        List<Instruction> found = new ArrayList<>();
        for (Function function : functions()) found.addAll(function.instructions(first, others));
        return found;
    }

    /** The direct calls of some functions, in the order of the text. */
    public List<Instruction> calls(Predicate<Function> wanted) {
        Set<Function> callees = functions().stream()
                .filter(function -> function.isUsed() && wanted.test(function))
                .collect(Collectors.toSet());
        if (callees.isEmpty()) return List.of();
        List<Instruction> found = new ArrayList<>();
        for (Function function : functions()) found.addAll(function.calls(callees::contains));
        return found;
    }

    public <G extends Global> List<G> all(Class<G> kind) {
        List<G> found = new ArrayList<>();
        for (Global global : globals) {
            if (kind.isInstance(global)) found.add(kind.cast(global));
        }
        return found;
    }

    /** A copy of all that is outside its globals, to compare with a later one. */
    public List<Object> surroundings() {
        List<Object> all = new ArrayList<>(header.values());
        sections.values().forEach(all::addAll);
        all.addAll(structs.values());
        all.addAll(namedMetadata.values());
        all.addAll(looseMetadata);
        all.add(floatNotation);
        return all;
    }

    public Map<String, Metadata.Named> namedMetadata() {
        return namedMetadata;
    }

    /** The nodes under a name; none if the name is absent. */
    public List<MetadataNode> metadata(String name) {
        Metadata.Named named = namedMetadata.get(name);
        return named == null ? List.of() : named.nodes();
    }

    public void setMetadata(String name, List<MetadataNode> nodes, Origin origin) {
        namedMetadata.put(name, new Metadata.Named(name, List.copyOf(nodes), origin));
    }

    /** Nodes that the source defines and nothing in it refers to. They are printed all the same. */
    public List<MetadataNode> looseMetadata() {
        return looseMetadata;
    }

    /** Where the source defines each attribute group. */
    public Map<AttributeSet, Origin> attributeGroups() {
        return attributeGroups;
    }
}
