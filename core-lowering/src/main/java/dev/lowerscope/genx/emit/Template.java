package dev.lowerscope.genx.emit;

import dev.lowerscope.genx.table.Syntax;
import dev.lowerscope.genx.visa.DataType;
import dev.lowerscope.genx.visa.Operand;
import dev.lowerscope.genx.visa.Operand.Encoded;
import dev.lowerscope.genx.visa.Operand.Group;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a row's syntax as an instruction: the first word gives the opcode and the suffixes, and each other one an operand. */
final class Template {
    private static final Pattern PREDEFINED_REGION = Pattern.compile("(%\\w+)\\((\\d),(\\d)\\)<(\\d)(;1,0)?>");
    private static final List<String> ADDRESSES =
            List.of("flat[{}{}{}]:{}", "bti({})[{}{}{}]:{}", "bss({})[{}{}{}]:{}");

    private Template() {}

    static List<Group> words(Syntax syntax, Function<Syntax.Hole, Operand> operands) {
        return syntax.words().stream()
                .map(word -> new Group(word.holes().stream().map(operands).toList(), word.punctuation()))
                .toList();
    }

    /** The flags that a word such as {@code (P1)} names. They stand where a predicate would, but the instruction writes them. */
    static Operand.@Nullable Variable leadingFlags(Group word) {
        return word.punctuation().equals(List.of("(", ")"))
                        && word.parts().get(0) instanceof Operand.Destination written
                        && written.place() instanceof Operand.Variable flags
                ? flags
                : null;
    }

    /** What stands between the dots. A field may give part of a name, as in {@code bfn.xca}, or several: {@code .ca.uc}. */
    static List<Encoded> names(Group word) {
        List<Encoded> names = new ArrayList<>(List.of(new Encoded(0, "")));
        for (int i = 0; i < word.punctuation().size(); i++) {
            append(names, new Encoded(0, word.punctuation().get(i)));
            if (i < word.parts().size()) append(names, (Encoded) word.parts().get(i));
        }
        return names;
    }

    private static void append(List<Encoded> names, Encoded piece) {
        String[] texts = piece.name().split("\\.", -1);
        Encoded last = names.remove(names.size() - 1);
        names.add(texts[0].isEmpty() ? last : new Encoded(piece.number(), last.name() + texts[0]));
        for (int i = 1; i < texts.length; i++) names.add(new Encoded(piece.number(), texts[i]));
    }

    /** The punctuation of a word says what kind of operand it is. */
    static Operand operand(Group word) {
        List<Operand> parts = word.parts();
        String shape = String.join("{}", word.punctuation());
        if (shape.equals("{}")) return parts.get(0);
        if (shape.equals("{}:ud")
                && parts.get(0) instanceof Encoded field
                && field.name().equals(Formats.hex(field.number()))) return DataType.UD.immediate(field.number());
        int at = parts.size() - 4;
        if (ADDRESSES.contains(shape)
                && parts.get(at) instanceof Encoded scale
                && parts.get(at + 2) instanceof Encoded offset
                && parts.get(at + 3) instanceof Encoded bits)
            return new Operand.MessageAddress(
                    at == 0 ? null : parts.get(0), shape.startsWith("bss"), scale, parts.get(at + 1), offset, bits);
        Matcher found = PREDEFINED_REGION.matcher(shape);
        if (!found.matches()) return word;
        Operand region = new Operand.Direct(
                Operand.Variable.predefined(Operand.Variable.Kind.GENERAL, found.group(1)),
                Integer.parseInt(found.group(2)),
                Integer.parseInt(found.group(3)),
                Operand.Strides.every(Integer.parseInt(found.group(4))));
        return found.group(5) == null ? new Operand.Destination(region) : region;
    }
}
