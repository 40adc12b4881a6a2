package dev.lowerscope.dxil.signature;

import dev.lowerscope.dxil.resource.ElementFormat;
import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a user says of one input or output, in HLSL's words: {@code nointerpolation float3 SHADOW1[2]}. All but the name may be
 * left out.
 *
 * @param columns with {@code rows}, 0 if it is not said
 */
record Declaration(
        Set<String> modifiers, @Nullable ElementFormat format, int columns, String name, int index, int rows) {
    private static final Pattern SEMANTIC =
            Pattern.compile("([A-Za-z_](?:\\w{0,62}[A-Za-z_])?)(\\d{0,9})(?:\\[([1-9]\\d?)])?");
    private static final Pattern TYPE = Pattern.compile("(\\D+|\\w+_t)([1-4]?)");

    /** LLVM tells two values of one name apart by more digits, which make a leading zero of the first index. */
    private static final Pattern CLANGS_NAME = Pattern.compile("\\w*[A-Za-z_](0|[1-9]\\d{0,8})");

    private static final Map<String, ElementFormat> FORMATS = Map.of(
            "float",
            ElementFormat.F32,
            "half",
            ElementFormat.F16,
            "int",
            ElementFormat.I32,
            "uint",
            ElementFormat.U32,
            "bool",
            ElementFormat.U32,
            "int16_t",
            ElementFormat.I16,
            "uint16_t",
            ElementFormat.U16);

    static List<Declaration> parseAll(String text, String option) {
        return Words.split(text, ",").stream()
                .map(
                        one -> parse(one)
                                .orElseThrow(
                                        () -> new Rejection(
                                                DxilKind.SIGNATURE,
                                                "'" + Spelling.readable(one) + "' in --" + option + " is no semantic",
                                                "write one as in SV_Position, TEXCOORD1 or nointerpolation float3 SHADOW0[2], with commas between them")))
                .toList();
    }

    /** Clang names the value of an input by its semantic and that one's index. */
    static Optional<Declaration> ofValueName(String name) {
        return CLANGS_NAME.matcher(name).matches() ? parse(name) : Optional.empty();
    }

    static Declaration of(Element element) {
        return new Declaration(
                element.interpolation().modifiers(),
                element.format(),
                element.columns(),
                element.name(),
                element.indices().get(0),
                element.rows());
    }

    private static Optional<Declaration> parse(String text) {
        List<String> words = new ArrayList<>(Words.split(text, "[\\s:]"));
        Matcher semantic = SEMANTIC.matcher(words.isEmpty() ? "" : words.remove(words.size() - 1));
        Set<String> modifiers =
                words.stream().filter(Interpolation.MODIFIERS::contains).collect(Collectors.toSet());
        words.removeAll(modifiers);
        Matcher type = TYPE.matcher(String.join(" ", words));
        ElementFormat format = type.matches() ? FORMATS.get(type.group(1)) : null;
        if (!semantic.matches() || (format == null && !words.isEmpty())) return Optional.empty();
        int columns = format == null ? 0 : number(type.group(2), 1);
        return Optional.of(new Declaration(
                modifiers,
                format,
                columns,
                semantic.group(1),
                number(semantic.group(2), 0),
                number(semantic.group(3), 0)));
    }

    private static int number(@Nullable String digits, int absent) {
        return digits == null || digits.isEmpty() ? absent : Integer.parseInt(digits);
    }
}
