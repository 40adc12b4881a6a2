package dev.lowerscope.dxil.table;

import static dev.lowerscope.table.Fields.fault;

import dev.lowerscope.dxil.profile.ShaderStage;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.source.Words;
import dev.lowerscope.table.Fields;
import dev.lowerscope.table.TableEntry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the fields of a DXIL entry mean. A field that the entry leaves out is that of the operation it replaces. */
record DxilSchema(TableEntry entry, @Nullable DxilOp old, Map<String, DxilOp.Enumeration> enumerations) {
    private static final List<String> KEYS = Fields.words(
            "dxc about class category signature overloads attributes properties stages since intrinsic serves");
    private static final List<String> OVERLOADS =
            List.of("half", "float", "double", "i1", "i8", "i16", "i32", "i64", "void", "udt", "object");
    private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*");
    private static final Pattern SIGNATURE = Pattern.compile("(\\S+)\\s*\\((.*)\\)");
    private static final Pattern PARAMETER = Pattern.compile("(const\\s+)?(\\S+)\\s+(\\w+)(?:\\s*:\\s*(\\w+))?");
    private static final Pattern MAPPING = Pattern.compile("(llvm\\.[\\w.]+)\\s*(?:\\((.*)\\))?");

    /** The value of an {@code op} line. */
    record Heading(long opcode, String name) {
        static Heading parse(String text) {
            List<String> words = Fields.words(text);
            if (words.size() != 2) throw fault("expected 'op OPCODE NAME'");
            long opcode = Fields.number(words.get(0));
            if (opcode < 0) throw fault("an opcode cannot be negative");
            return new Heading(opcode, identifier(words.get(1)));
        }
    }

    /** The value of an {@code enum} line. */
    static DxilOp.Enumeration enumeration(String text) {
        List<String> words = Fields.words(text.replace('=', ' ').strip());
        if (words.size() < 3 || words.size() % 2 == 0) throw fault("expected 'enum NAME MEMBER=NUMBER ...'");
        Map<String, Long> members = new LinkedHashMap<>();
        for (int i = 1; i < words.size(); i += 2)
            members.put(identifier(words.get(i)), Fields.number(words.get(i + 1)));
        return new DxilOp.Enumeration(identifier(words.get(0)), Collections.unmodifiableMap(members));
    }

    DxilOp read(Heading heading, boolean fromUser) {
        String name = heading.name();
        entry.checkKeys(KEYS, "intrinsic"::equals);
        if (old == null) List.of("signature", "class").forEach(key -> entry.require(key, "the new operation " + name));
        DxilOp.Signature signature =
                field("signature", this::signature, DxilOp::signature, new DxilOp.Signature("void", List.of()));
        List<List<String>> overloads =
                field("overloads", DxilSchema::overloads, DxilOp::overloads, List.of(List.of("void")));
        if (OpTypes.isOverloaded(signature) && overloads.get(0).contains("void"))
            throw fault(
                    "the signature of " + name + " has a T, but no overloads say what it is",
                    "add a line such as: overloads half float");
        if (old != null && !old.serves().isEmpty() && !signature.equals(old.signature()))
            throw fault("the signature of " + old.name() + " is fixed, because resource lowering relies on it");
        List<DxilOp.Mapping> mappings = new ArrayList<>(old == null ? List.of() : old.mappings());
        mappings.addAll(entry.all("intrinsic", text -> mapping(text, signature)));
        return new DxilOp(
                heading.opcode(),
                name,
                field("dxc", DxilSchema::identifier, DxilOp::dxcName, name),
                field("about", text -> text, DxilOp::about, ""),
                field("class", DxilSchema::identifier, DxilOp::opClass, ""),
                field("category", text -> text, DxilOp::category, ""),
                signature,
                overloads,
                field("attributes", DxilSchema::attributes, DxilOp::attributes, Set.of()),
                field("properties", text -> setOf(text, DxilOp.Property.class), DxilOp::properties, Set.of()),
                field("stages", text -> setOf(text, ShaderStage.class), DxilOp::stages, Set.of()),
                field("since", DxilSchema::model, DxilOp::since, new Version(6, 0)),
                List.copyOf(mappings),
                field("serves", Fields::words, DxilOp::serves, List.of()),
                fromUser);
    }

    private <T> T field(String key, Function<String, T> parse, Function<DxilOp, T> inherited, T fallback) {
        return entry.first(key, parse, old == null ? fallback : inherited.apply(old));
    }

    private static String identifier(String word) {
        if (!IDENTIFIER.matcher(word).matches())
            throw fault("'" + word + "' is not a name", "a name is made of letters, digits and _");
        return word;
    }

    private static <E extends Enum<E>> Set<E> setOf(String text, Class<E> type) {
        Set<E> set = EnumSet.noneOf(type);
        for (String word : Fields.list(text)) set.add(Fields.choice(word, EnumSet.allOf(type)));
        return Collections.unmodifiableSet(set);
    }

    private static Set<DxilOp.Effect> attributes(String text) {
        Set<DxilOp.Effect> effects = setOf(text, DxilOp.Effect.class);
        if (effects.stream().filter(DxilOp.Effect::isAboutMemory).count() > 1)
            throw fault("readnone, readonly and argmemonly exclude each other");
        return effects;
    }

    private static Version model(String text) {
        return Version.parse(text)
                .filter(version -> version.major() == 6)
                .orElseThrow(() -> fault("'" + text + "' is not a shader model such as 6.4"));
    }

    private static List<List<String>> overloads(String text) {
        List<List<String>> lists =
                Words.split(text, "\\|").stream().map(Fields::list).toList();
        if (lists.isEmpty()) throw Fields.notOneOf("", OVERLOADS);
        for (List<String> list : lists) {
            for (String word : list) {
                boolean vector = word.startsWith("<") && word.endsWith(">");
                if (!OVERLOADS.contains(vector ? word.substring(1, word.length() - 1) : word))
                    throw Fields.notOneOf(word, OVERLOADS);
            }
        }
        return lists;
    }

    private DxilOp.Signature signature(String text) {
        Matcher parts = SIGNATURE.matcher(text);
        if (!parts.matches()) throw fault("expected a signature such as 'T (T value, const i8 mode)'");
        return new DxilOp.Signature(
                type(parts.group(1)),
                Words.split(parts.group(2), ",").stream().map(this::parameter).toList());
    }

    private DxilOp.Parameter parameter(String text) {
        Matcher parts = PARAMETER.matcher(text);
        if (!parts.matches() || parts.group(2).equals("void"))
            throw fault("'" + text + "' is not a parameter such as 'i32 index'");
        String enumeration = parts.group(4);
        if (enumeration != null && !enumerations.containsKey(enumeration))
            throw Fields.notOneOf(enumeration, new TreeSet<>(enumerations.keySet()));
        return new DxilOp.Parameter(
                parts.group(3), type(parts.group(2)), parts.group(1) != null, enumerations.get(enumeration));
    }

    private static String type(String word) {
        if (!OpTypes.isKnown(word))
            throw fault("there is no type named '" + word + "'", "docs/op-tables.md lists the types");
        return word;
    }

    private static DxilOp.Mapping mapping(String text, DxilOp.Signature signature) {
        Matcher parts = MAPPING.matcher(text);
        if (!parts.matches()) throw fault("expected an intrinsic such as 'llvm.sin' or 'llvm.dx.foo($0, 1)'");
        String intrinsic = Intrinsics.baseName(parts.group(1));
        if (parts.group(2) == null) return new DxilOp.Mapping(intrinsic, null);
        List<String> words = Words.split(parts.group(2), ",");
        List<DxilOp.Parameter> parameters = signature.parameters();
        if (words.size() != parameters.size())
            throw fault(
                    "the operation takes " + Words.count(parameters.size(), "argument") + ", but gets " + words.size());
        return new DxilOp.Mapping(
                intrinsic,
                IntStream.range(0, words.size())
                        .mapToObj(i -> source(words.get(i), parameters.get(i)))
                        .toList());
    }

    private static DxilOp.Source source(String word, DxilOp.Parameter parameter) {
        if (word.matches("\\$\\d+")) return new DxilOp.Source(false, Fields.number(word.substring(1)));
        if (!parameter.type().matches("i\\d+"))
            throw fault("'" + parameter.name() + "' is no integer, so it takes an argument such as $0");
        DxilOp.Enumeration values = parameter.values();
        if (values == null || !IDENTIFIER.matcher(word).matches()) return new DxilOp.Source(true, Fields.number(word));
        Long member = values.members().get(word);
        if (member == null) throw Fields.notOneOf(word, values.members().keySet());
        return new DxilOp.Source(true, member);
    }
}
