package dev.lowerscope.ir;

import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Bundled;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The intrinsics that we know, from {@code intrinsics.table}. */
public final class Intrinsics {
    /** The base name of an intrinsic whose own name we know only with other types. */
    public static final String UNKNOWN = "llvm.unknown";

    private static final String PREFIX = "llvm.";
    private static final Pattern ROW = Pattern.compile(
            "(?<names>.*?):(?: (?<role>hint|identity)|(?<results>.*?)\\((?<parameters>.*?)\\)(?<rest>.*))");
    private static final Pattern TYPE_SUFFIX =
            Pattern.compile("\\.(?:(?:nx)?v\\d|[ifpab]\\d|bf16|ppcf128|sl?_|t[a-z0-9]+\\.[A-Z]).*");
    /** As in {@code llvm.sin.float}. Any other word makes another intrinsic: {@code llvm.dx.wave.all.equal}. */
    private static final Pattern MISSPELLED_SUFFIX = Pattern.compile(
            "\\.(?:half|b?float|double|fp128|x86_fp80|ptr|u?(?:char|short|int|long)|(?=\\d))\\d*(?:\\..*)?$");

    private static final Map<String, List<Intrinsic>> TABLE = new HashMap<>();
    private static final Set<String> HINTS = new HashSet<>();
    private static final Set<String> IDENTITIES = new HashSet<>();

    static {
        for (String line : Bundled.rows("intrinsics.table")) read(line);
    }

    private Intrinsics() {}

    private static void read(String line) {
        Matcher row = ROW.matcher(line);
        if (!row.matches()) throw new IllegalStateException("bad row in intrinsics.table: " + line);
        Set<String> names = named(row.group("names"));
        if (row.group("role") != null) {
            (row.group("role").equals("hint") ? HINTS : IDENTITIES).addAll(names);
            return;
        }
        List<String> results = Words.split(row.group("results"), ",");
        List<String> parameters = Words.split(row.group("parameters"), ",");
        AttributeSet attributes = AttributeSet.of(Words.split("nounwind" + row.group("rest"), " (?![^(]*\\))"));
        for (String name : names)
            TABLE.computeIfAbsent(name, unused -> new ArrayList<>())
                    .add(new Intrinsic(name, results, parameters, attributes));
    }

    /** The base names for a list like the table's, such as {@code "sin cos"}. */
    public static Set<String> named(String list) {
        Set<String> names = new HashSet<>();
        for (String name : Words.split(list, " ")) names.add(PREFIX + name);
        return Set.copyOf(names);
    }

    /** Whether a call only informs an optimizer, a debugger or a profiler, so that it may be dropped. */
    public static boolean isHint(String baseName) {
        return HINTS.contains(baseName);
    }

    /** The same for one that returns its first argument. */
    public static boolean isIdentity(String baseName) {
        return IDENTITIES.contains(baseName);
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

    /** The base names of those that have a signature. */
    public static Set<String> all() {
        return Collections.unmodifiableSet(TABLE.keySet());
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
