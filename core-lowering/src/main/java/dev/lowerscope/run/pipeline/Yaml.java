package dev.lowerscope.run.pipeline;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * A node of a YAML document. Asking it for what it is not gives a {@link Rejection} at its line.
 *
 * @param firstLine the line of the file at which the document starts
 * @param key what it is the value of, for messages
 */
record Yaml(SourceText file, int firstLine, String key, Node node) {
    static final Kind FAULT = Kind.invalid("pipeline");

    static Yaml parse(SourceText file, int start, int end) {
        int firstLine = file.lineOf(start);
        LoadSettings settings =
                LoadSettings.builder().setCodePointLimit(Integer.MAX_VALUE).build();
        try {
            Iterator<Node> documents = new Compose(settings)
                    .composeAllFromString(file.text().substring(start, end))
                    .iterator();
            if (documents.hasNext()) return new Yaml(file, firstLine, "a pipeline", documents.next());
            throw new Rejection(FAULT, new Span(file, start, start), "the pipeline is empty");
        } catch (MarkedYamlEngineException malformed) {
            int at = offset(file, firstLine, malformed.getProblemMark());
            throw new Rejection(FAULT, new Span(file, at, at), "this is not YAML: " + malformed.getProblem());
        } catch (ReaderException stray) {
            int at = file.text().indexOf(stray.getCodePoint(), start);
            throw new Rejection(
                    FAULT,
                    new Span(file, at, at),
                    "YAML does not allow the character U+%04X".formatted(stray.getCodePoint()));
        } catch (YamlEngineException | StackOverflowError excessive) {
            throw new Rejection(
                    Kind.LIMIT,
                    new Span(file, start, start),
                    "the pipeline has too many aliases, or is nested too deeply");
        }
    }

    private static int offset(SourceText file, int firstLine, Optional<Mark> mark) {
        int line = Math.min(
                file.lineCount() - 1, firstLine + mark.map(Mark::getLine).orElse(0));
        return Math.min(
                file.text().length(),
                file.lineStart(line) + mark.map(Mark::getColumn).orElse(0));
    }

    Span span() {
        int start = offset(file, firstLine, node.getStartMark());
        return new Span(file, start, node instanceof ScalarNode ? offset(file, firstLine, node.getEndMark()) : start);
    }

    Rejection fault(String message) {
        return new Rejection(FAULT, span(), message);
    }

    boolean isMapping() {
        return node instanceof MappingNode;
    }

    Optional<Yaml> find(String name) {
        if (!(node instanceof MappingNode mapping)) throw fault(key + " must have keys, such as " + name);
        Optional<Yaml> found = Optional.empty();
        for (NodeTuple pair : mapping.getValue()) {
            if (!(pair.getKeyNode() instanceof ScalarNode word)
                    || !word.getValue().equals(name)) continue;
            if (found.isPresent()) throw new Yaml(file, firstLine, name, word).fault(name + " is given twice");
            found = Optional.of(new Yaml(file, firstLine, name, pair.getValueNode()));
        }
        return found;
    }

    Yaml get(String name) {
        return find(name).orElseThrow(() -> fault(key + " needs the key " + name));
    }

    /** A single value counts as a list of one, and nothing as an empty list. */
    List<Yaml> items() {
        if (node instanceof ScalarNode word && word.getValue().isEmpty()) return List.of();
        if (!(node instanceof SequenceNode list)) return List.of(this);
        String each = "an entry of " + key;
        return list.getValue().stream()
                .map(item -> new Yaml(file, firstLine, each, item))
                .toList();
    }

    List<Yaml> list(String name) {
        return find(name).map(Yaml::items).orElse(List.of());
    }

    String text() {
        if (node instanceof ScalarNode word) return word.getValue();
        throw fault(key + " must be a single value");
    }

    long bits(Format format) {
        try {
            return format.parse(text());
        } catch (NumberFormatException bad) {
            throw fault("'" + text() + "' is not a number of the format " + format);
        }
    }

    int count(int least, int most) {
        long number = text().matches("0|[1-9]\\d{0,9}|0x\\p{XDigit}{1,8}") ? Long.decode(text()) : -1;
        if (number < least || number > most) throw fault(key + " must be a whole number from " + least + " to " + most);
        return (int) number;
    }

    int count(String name, int least, int most, int fallback) {
        return find(name).map(value -> value.count(least, most)).orElse(fallback);
    }

    double real(String name, double fallback) {
        return find(name)
                .map(value -> Double.longBitsToDouble(value.bits(Format.FLOAT64)))
                .orElse(fallback);
    }

    /** Letter case and underscores do not count. */
    <E extends Enum<E>> E choice(String word, E[] choices) {
        for (E choice : choices) {
            if (choice.toString().replace("_", "").equalsIgnoreCase(word)) return choice;
        }
        List<String> names = Stream.of(choices).map(Yaml::spelling).toList();
        throw fault(key + " is " + Words.either(names) + ", not '" + text() + "'");
    }

    <E extends Enum<E>> E choice(String name, E fallback) {
        return find(name)
                .map(value ->
                        value.choice(value.text(), fallback.getDeclaringClass().getEnumConstants()))
                .orElse(fallback);
    }

    /** {@code MirrorOnce} for {@code MIRROR_ONCE}, unless the constant has a spelling of its own. */
    static String spelling(Enum<?> constant) {
        if (!constant.toString().equals(constant.name())) return constant.toString();
        return Words.split(constant.name(), "_").stream()
                .map(word -> word.equals("ULP")
                        ? word
                        : word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                .collect(joining());
    }
}
