package dev.lowerscope.dxil.table;

import dev.lowerscope.dxil.profile.ShaderStage;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.table.TableFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes an operation of the fields of one entry. A field that the entry leaves out is that of the operation it replaces. */
final class EntryReader {
    private static final List<String> KEYS = List.of(
            "dxc",
            "about",
            "class",
            "category",
            "signature",
            "overloads",
            "attributes",
            "properties",
            "stages",
            "since",
            "intrinsic",
            "serves");
    private static final List<String> OVERLOADS =
            List.of("half", "float", "double", "i1", "i8", "i16", "i32", "i64", "void", "udt", "object");
    private static final Pattern SIGNATURE = Pattern.compile("(\\S+)\\s*\\((.*)\\)");
    private static final Pattern PARAMETER = Pattern.compile("(const\\s+)?(\\S+)\\s+(\\w+)(?:\\s*:\\s*(\\w+))?");
    private static final Pattern MAPPING = Pattern.compile("(llvm\\.[\\w.]+)\\s*(?:\\((.*)\\))?");

    private final TableText.Entry entry;
    private final @Nullable DxilOp old;
    private final Map<String, DxilOp.Enumeration> enumerations;

    private EntryReader(TableText.Entry entry, @Nullable DxilOp old, Map<String, DxilOp.Enumeration> enumerations) {
        this.entry = entry;
        this.old = old;
        this.enumerations = enumerations;
    }

    static DxilOp read(
            TableText.Entry entry,
            @Nullable DxilOp old,
            Map<String, DxilOp.Enumeration> enumerations,
            boolean fromUser) {
        return new EntryReader(entry, old, enumerations).read(fromUser);
    }

    private DxilOp read(boolean fromUser) {
        Set<String> seen = new HashSet<>();
        for (TableFile.Line field : entry.fields()) {
            if (!KEYS.contains(field.key()))
                throw new Rejection(
                        Kind.OP_TABLE,
                        field.span(),
                        "there is no field named '" + field.key() + "'",
                        "a field is " + Words.either(KEYS));
            if (!seen.add(field.key()) && !field.key().equals("intrinsic"))
                throw new Rejection(Kind.OP_TABLE, field.span(), "'" + field.key() + "' is given twice");
        }
        DxilOp.Signature signature = field("signature", this::signature, DxilOp::signature, null);
        List<List<String>> overloads =
                field("overloads", EntryReader::overloads, DxilOp::overloads, List.of(List.of("void")));
        if (OpTypes.isOverloaded(signature) && overloads.get(0).contains("void")) {
            throw new Rejection(
                    Kind.OP_TABLE,
                    "the signature of " + entry.name() + " has a T, but no overloads say what it is",
                    "add a line such as: overloads half float");
        }
        if (old != null && !old.serves().isEmpty() && !signature.equals(old.signature())) {
            throw new Rejection(
                    Kind.OP_TABLE,
                    "the signature of " + old.name() + " is fixed, because resource lowering relies on it");
        }
        List<DxilOp.Mapping> mappings = new ArrayList<>(old == null ? List.of() : old.mappings());
        for (TableFile.Line field : entry.fields()) {
            if (field.key().equals("intrinsic")) mappings.add(field.parsed(text -> mapping(text, signature)));
        }
        return new DxilOp(
                entry.opcode(),
                entry.name(),
                field("dxc", TableText::identifier, DxilOp::dxcName, entry.name()),
                field("about", text -> text, DxilOp::about, ""),
                field("class", TableText::identifier, DxilOp::opClass, null),
                field("category", text -> text, DxilOp::category, ""),
                signature,
                overloads,
                field("attributes", EntryReader::attributes, DxilOp::attributes, Set.of()),
                field("properties", text -> setOf(text, DxilOp.Property.class), DxilOp::properties, Set.of()),
                field("stages", text -> setOf(text, ShaderStage.class), DxilOp::stages, Set.of()),
                field("since", EntryReader::model, DxilOp::since, new Version(6, 0)),
                List.copyOf(mappings),
                field("serves", text -> Words.split(text, "\\s+"), DxilOp::serves, List.of()),
                fromUser);
    }

    /** A field without a {@code fallback} is required of a new operation. */
    private <T> T field(
            String key,
            java.util.function.Function<String, T> parse,
            java.util.function.Function<DxilOp, T> inherited,
            @Nullable T fallback) {
        for (TableFile.Line field : entry.fields()) {
            if (field.key().equals(key)) return field.parsed(parse);
        }
        if (old != null) return inherited.apply(old);
        if (fallback == null)
            throw new Rejection(Kind.OP_TABLE, "the new operation " + entry.name() + " has no '" + key + "'");
        return fallback;
    }

    private static Rejection notOneOf(String word, Collection<?> choices) {
        return new Rejection(Kind.OP_TABLE, "'" + word + "' is not allowed here", "expected " + Words.either(choices));
    }

    private static <E extends Enum<E>> Set<E> setOf(String text, Class<E> type) {
        Set<E> set = EnumSet.noneOf(type);
        for (String word : Words.split(text, "[\\s,]+")) {
            set.add(EnumSet.allOf(type).stream()
                    .filter(each -> each.toString().equals(word))
                    .findFirst()
                    .orElseThrow(() -> notOneOf(word, EnumSet.allOf(type))));
        }
        return Collections.unmodifiableSet(set);
    }

    private static Set<DxilOp.Effect> attributes(String text) {
        Set<DxilOp.Effect> effects = setOf(text, DxilOp.Effect.class);
        if (effects.stream().filter(DxilOp.Effect::isAboutMemory).count() > 1) {
            throw new Rejection(Kind.OP_TABLE, "readnone, readonly and argmemonly exclude each other");
        }
        return effects;
    }

    private static Version model(String text) {
        return Version.parse(text)
                .filter(version -> version.major() == 6)
                .orElseThrow(() -> new Rejection(Kind.OP_TABLE, "'" + text + "' is not a shader model such as 6.4"));
    }

    private static List<List<String>> overloads(String text) {
        List<List<String>> lists = Words.split(text, "\\|").stream()
                .map(list -> Words.split(list, "[\\s,]+"))
                .toList();
        if (lists.isEmpty()) throw notOneOf("", OVERLOADS);
        for (List<String> list : lists) {
            for (String word : list) {
                boolean vector = word.startsWith("<") && word.endsWith(">");
                if (!OVERLOADS.contains(vector ? word.substring(1, word.length() - 1) : word))
                    throw notOneOf(word, OVERLOADS);
            }
        }
        return lists;
    }

    private DxilOp.Signature signature(String text) {
        Matcher parts = SIGNATURE.matcher(text);
        if (!parts.matches())
            throw new Rejection(Kind.OP_TABLE, "expected a signature such as 'T (T value, const i8 mode)'");
        return new DxilOp.Signature(
                type(parts.group(1)),
                Words.split(parts.group(2), ",").stream().map(this::parameter).toList());
    }

    private DxilOp.Parameter parameter(String text) {
        Matcher parts = PARAMETER.matcher(text);
        if (!parts.matches() || parts.group(2).equals("void"))
            throw new Rejection(Kind.OP_TABLE, "'" + text + "' is not a parameter such as 'i32 index'");
        String enumeration = parts.group(4);
        if (enumeration != null && !enumerations.containsKey(enumeration))
            throw notOneOf(enumeration, new TreeSet<>(enumerations.keySet()));
        return new DxilOp.Parameter(
                parts.group(3), type(parts.group(2)), parts.group(1) != null, enumerations.get(enumeration));
    }

    private static String type(String word) {
        if (!OpTypes.isKnown(word))
            throw new Rejection(
                    Kind.OP_TABLE, "there is no type named '" + word + "'", "docs/op-tables.md lists the types");
        return word;
    }

    private static DxilOp.Mapping mapping(String text, DxilOp.Signature signature) {
        Matcher parts = MAPPING.matcher(text);
        if (!parts.matches())
            throw new Rejection(Kind.OP_TABLE, "expected an intrinsic such as 'llvm.sin' or 'llvm.dx.foo($0, 1)'");
        String intrinsic = Intrinsics.baseName(parts.group(1));
        if (parts.group(2) == null) return new DxilOp.Mapping(intrinsic, null);
        List<String> words = Words.split(parts.group(2), ",");
        List<DxilOp.Parameter> parameters = signature.parameters();
        if (words.size() != parameters.size()) {
            throw new Rejection(
                    Kind.OP_TABLE,
                    "the operation takes " + Words.count(parameters.size(), "argument") + ", but gets " + words.size());
        }
        return new DxilOp.Mapping(
                intrinsic,
                IntStream.range(0, words.size())
                        .mapToObj(i -> source(words.get(i), parameters.get(i)))
                        .toList());
    }

    private static DxilOp.Source source(String word, DxilOp.Parameter parameter) {
        if (word.matches("\\$\\d+")) return new DxilOp.Source(false, TableFile.number(word.substring(1)));
        if (!parameter.type().matches("i\\d+"))
            throw new Rejection(
                    Kind.OP_TABLE, "'" + parameter.name() + "' is no integer, so it takes an argument such as $0");
        DxilOp.Enumeration values = parameter.values();
        if (values == null || !TableText.IDENTIFIER.matcher(word).matches())
            return new DxilOp.Source(true, TableFile.number(word));
        Long member = values.members().get(word);
        if (member == null) throw notOneOf(word, values.members().keySet());
        return new DxilOp.Source(true, member);
    }
}
