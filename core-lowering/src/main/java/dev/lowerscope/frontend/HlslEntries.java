package dev.lowerscope.frontend;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the entry points in preprocessed HLSL, by their attributes and semantics. */
final class HlslEntries {
    private static final Pattern STRING = Pattern.compile("\"(?:\\\\.|[^\"\\\\\\n])*+\"");
    private static final Pattern DOUBLE_BRACKETS = Pattern.compile("\\[\\[[^\\]]*]]");
    private static final Pattern STRUCT = Pattern.compile("struct (\\w+)(?: ?: ?(?:public )?(\\w+))?");
    private static final Pattern FUNCTION = Pattern.compile(
            "(?<attributes>(?:\\[[^\\]]*] ?)*+)(?<result>[^()=]*[\\w>]) (?<name>\\w+) ?\\((?<parameters>.*)\\)(?: ?: ?(?<semantic>\\w+))?");
    private static final Pattern VARIABLE = Pattern.compile(
            "(?<modifiers>(?:\\w+ )*?)(?<type>\\w+)(?: ?<.*>)? ?\\b\\w+ ?(?:\\[[^\\]]*] ?)*(?:: ?(?<semantic>\\w+))?");
    private static final Pattern CALL = Pattern.compile("(\\w++) ?\\(");
    private static final Pattern MARK = Pattern.compile("\\[ ?shader ?\\( ?\"(\\w+)\"");
    private static final Pattern INTEGERS = Pattern.compile("u?int(?:16_t)?[1-4]?");
    private static final Set<String> INTERPOLATION = Words.set("linear centroid nointerpolation noperspective sample");
    private static final int DEEPEST = 32;

    /** What comes before a pair of braces or a semicolon, and what is in the braces. */
    private record Part(String head, @Nullable String body) {}

    private final Map<String, List<String>> structs = new HashMap<>();

    private HlslEntries() {}

    /** In the order of the text. {@code wanted} is listed whatever it looks like, as {@code main} is. */
    static List<HlslEntry> in(String code, String wanted) {
        // A root signature's string is full of brackets.
        String plain = STRING.matcher(code).replaceAll(string -> string.group().replaceAll("[^\\w\"]", ""));
        List<Part> parts = split(DOUBLE_BRACKETS.matcher(plain).replaceAll(" ").replaceAll("\\s+", " "), ';');
        Set<String> called = new HashSet<>();
        for (Part part : parts)
            CALL.matcher(requireNonNullElse(part.body(), "")).results().forEach(call -> called.add(call.group(1)));
        HlslEntries reader = new HlslEntries();
        List<HlslEntry> entries = new ArrayList<>();
        for (Part part : parts) {
            if (part.body() == null || reader.noteStruct(part.head(), part.body())) continue;
            Matcher function = FUNCTION.matcher(part.head());
            if (!function.matches()) continue;
            HlslEntry entry = reader.entry(function);
            boolean named = entry.name().equals("main") || entry.name().equals(wanted);
            if (named || entry.marked() || (!entry.stage().isEmpty() && !called.contains(entry.name())))
                entries.add(entry);
        }
        return entries;
    }

    /** Cuts at the separator and after each pair of braces, but not inside any brackets. */
    private static List<Part> split(String text, char separator) {
        List<Part> parts = new ArrayList<>();
        int start = 0;
        int brace = -1;
        int depth = 0;
        for (int at = 0; at <= text.length(); at++) {
            char c = at < text.length() ? text.charAt(at) : separator;
            boolean angled = separator == ',';
            if (c == '{' && depth == 0) brace = at;
            if (c == '{' || c == '(' || (angled && c == '<')) depth++;
            if (c == '}' || c == ')' || (angled && c == '>')) depth = Math.max(0, depth - 1);
            if (depth > 0 || (c != separator && c != '}')) continue;
            String head = text.substring(start, brace < 0 ? at : brace).strip();
            if (!head.isEmpty()) parts.add(new Part(head, brace < 0 ? null : text.substring(brace + 1, at)));
            start = at + 1;
            brace = -1;
        }
        return parts;
    }

    private boolean noteStruct(String head, String body) {
        Matcher struct = STRUCT.matcher(head);
        if (!struct.matches()) return false;
        List<String> members = new ArrayList<>(structs.getOrDefault(struct.group(2), List.of()));
        for (Part member : split(body, ';')) {
            if (member.head().contains("(") || member.head().startsWith("static ")) continue;
            List<Part> names = split(member.head(), ',');
            String type = names.isEmpty() ? "" : names.get(0).head().replaceFirst("\\w+ ?(?:\\[.*] ?)?(?::.*)?$", "");
            for (int i = 0; i < names.size(); i++)
                members.add((i == 0 ? "" : type) + names.get(i).head());
        }
        structs.put(struct.group(1), members);
        return true;
    }

    private HlslEntry entry(Matcher function) {
        Map<Boolean, List<String>> byDirection = split(function.group("parameters"), ',').stream()
                .map(Part::head)
                .filter(parameter -> !parameter.equals("void"))
                .collect(Collectors.partitioningBy(parameter -> parameter.matches("(?:\\w+ )*(?:in)?out .*")));
        List<String> written = new ArrayList<>(byDirection.getOrDefault(true, List.of()));
        boolean hasOutParameter = !written.isEmpty();
        String result = function.group("result");
        if (!result.matches("(?:.* )?void"))
            written.add(
                    result + " result" + (function.group("semantic") == null ? "" : ":" + function.group("semantic")));
        Optional<List<String>> inputs = semantics(byDirection.getOrDefault(false, List.of()), 0);
        List<String> outputs = semantics(written, 0).orElse(List.of());
        Matcher mark = MARK.matcher(function.group("attributes"));
        boolean marked = mark.find();
        String stage = marked ? mark.group(1) : stageOf(function.group("attributes"), inputs, outputs);
        return new HlslEntry(function.group("name"), stage, inputs.orElse(List.of()), outputs, marked, hasOutParameter);
    }

    /** Empty if any of the variables, or of their members, has none. */
    private Optional<List<String>> semantics(List<String> variables, int depth) {
        List<String> all = new ArrayList<>();
        for (String declaration : variables) {
            Matcher variable = VARIABLE.matcher(declaration);
            if (depth > DEEPEST || all.size() > DEEPEST * DEEPEST || !variable.matches()) return Optional.empty();
            List<String> members = structs.get(variable.group("type"));
            String semantic = variable.group("semantic");
            if ((members == null) == (semantic == null)) return Optional.empty();
            Optional<List<String>> own =
                    members == null ? Optional.of(List.of(declared(variable))) : semantics(members, depth + 1);
            if (own.isEmpty()) return own;
            all.addAll(own.get());
        }
        return Optional.of(all);
    }

    private static String declared(Matcher variable) {
        Stream<String> modifiers =
                Words.split(variable.group("modifiers"), " ").stream().filter(INTERPOLATION::contains);
        Stream<String> signedness = Stream.of(variable.group("type")).filter(INTEGERS.asMatchPredicate());
        return Stream.of(modifiers, signedness, Stream.of(variable.group("semantic")))
                .flatMap(words -> words)
                .collect(joining(" "));
    }

    private static String stageOf(String attributes, Optional<List<String>> inputs, List<String> outputs) {
        if (attributes.contains("outputtopology")) return attributes.contains("numthreads") ? "mesh" : "hull";
        if (attributes.contains("numthreads")) return "compute";
        if (attributes.contains("maxvertexcount")) return "geometry";
        if (attributes.contains("domain")) return "domain";
        if (has(outputs, "SV_(?:Target|Depth)")) return "pixel";
        // A helper may return the vertex, but its own parameters have no semantics.
        if (inputs.isEmpty()) return "";
        if (has(outputs, "SV_Position") || has(inputs.get(), "SV_(?:Vertex|Instance)ID")) return "vertex";
        return has(inputs.get(), "SV_Position") ? "pixel" : outputs.isEmpty() ? "" : "vertex";
    }

    private static boolean has(List<String> semantics, String pattern) {
        return semantics.stream()
                .anyMatch(Pattern.compile(pattern, Pattern.CASE_INSENSITIVE).asPredicate());
    }
}
