package dev.lowerscope.ir;

import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Bundled;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The intrinsics that we know, from {@code intrinsics.table}. */
public final class Intrinsics {
    /** The base name of an intrinsic whose own name we know only with other types. */
    public static final String UNKNOWN = "llvm.unknown";

    private static final String PREFIX = "llvm.";
    private static final Pattern ROW = Pattern.compile("(.*?):(.*?)\\((.*?)\\)(.*)");
    private static final Pattern TYPE_SUFFIX =
            Pattern.compile("\\.(?:(?:nx)?v\\d|[ifpab]\\d|bf16|ppcf128|sl?_|t[a-z0-9]+\\.[A-Z]).*");
    /** As in {@code llvm.sin.float}. Any other word makes another intrinsic: {@code llvm.dx.wave.all.equal}. */
    private static final Pattern MISSPELLED_SUFFIX = Pattern.compile(
            "\\.(?:half|b?float|double|fp128|x86_fp80|ptr|u?(?:char|short|int|long)|(?=\\d))\\d*(?:\\..*)?$");

    private static final Map<String, List<Intrinsic>> TABLE = load();

    private Intrinsics() {}

    private static Map<String, List<Intrinsic>> load() {
        Map<String, List<Intrinsic>> table = new HashMap<>();
        for (String line : Bundled.rows("intrinsics.table")) {
            Matcher row = ROW.matcher(line);
            if (!row.matches()) throw new IllegalStateException("bad row in intrinsics.table: " + line);
            AttributeSet attributes = AttributeSet.of(Words.split("nounwind" + row.group(4), " (?![^(]*\\))"));
            for (String name : Words.split(row.group(1), " ")) {
                table.computeIfAbsent(PREFIX + name, unused -> new ArrayList<>())
                        .add(new Intrinsic(
                                PREFIX + name,
                                Words.split(row.group(2), ","),
                                Words.split(row.group(3), ","),
                                attributes));
            }
        }
        return table;
    }

    public static boolean isReserved(String name) {
        return name.startsWith(PREFIX);
    }

    /** The name without its type suffixes, or "" if it is no intrinsic's. Like LLVM, this does not check the suffixes. */
    public static String baseName(String name) {
        if (!isReserved(name)) return "";
        if (TABLE.containsKey(name)) return name;
        String stripped = TYPE_SUFFIX.matcher(name).replaceFirst("");
        String bare = MISSPELLED_SUFFIX.matcher(stripped).replaceFirst("");
        return !TABLE.containsKey(stripped) && TABLE.containsKey(bare) ? bare : stripped;
    }

    /** The signatures that LLVM accepts under a base name, today's first; none if we don't know it. */
    public static List<Intrinsic> signatures(String baseName) {
        return TABLE.getOrDefault(baseName, List.of());
    }

    /** The declaration of an intrinsic for a type, under its full name. An unknown one is declared as it is named. */
    public static Function declare(IrModule module, String baseName, FunctionType type, Origin origin) {
        for (Intrinsic intrinsic : signatures(baseName)) {
            List<Type> overloads = intrinsic.match(type);
            if (overloads != null)
                return module.declare(intrinsic.mangledName(overloads), type, intrinsic.attributes(), origin);
        }
        if (TABLE.containsKey(baseName)) throw new IllegalArgumentException(baseName + " cannot have type " + type);
        return module.declare(baseName, type, AttributeSet.EMPTY, origin);
    }
}
