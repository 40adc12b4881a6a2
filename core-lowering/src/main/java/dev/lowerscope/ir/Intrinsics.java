package dev.lowerscope.ir;

import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Bundled;
import dev.lowerscope.source.Lazy;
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
    private static final Pattern SIGNATURE = Pattern.compile("(?<results>.*?)\\((?<parameters>.*?)\\)(?<rest>.*)");
    private static final Pattern TYPE_SUFFIX =
            Pattern.compile("\\.(?:(?:nx)?v\\d|[ifpab]\\d|bf16|ppcf128|sl?_|t[a-z0-9]+\\.[A-Z]).*");
    /** As in {@code llvm.sin.float}. Any other word makes another intrinsic: {@code llvm.dx.wave.all.equal}. */
    private static final Pattern MISSPELLED_SUFFIX = Pattern.compile(
            "\\.(?:half|b?float|double|fp128|x86_fp80|ptr|u?(?:char|short|int|long)|(?=\\d))\\d*(?:\\..*)?$");

    /** A signature is read when it is first asked for. */
    private static final Map<String, Lazy<List<Intrinsic>>> TABLE = new HashMap<>();

    private static final Set<String> HINTS = new HashSet<>();
    private static final Set<String> IDENTITIES = new HashSet<>();

    static {
        Map<String, List<String>> rows = new HashMap<>();
        for (String line : Bundled.rows("intrinsics.table")) {
            int colon = line.indexOf(':');
            Set<String> names = named(line.substring(0, colon));
            String meaning = line.substring(colon + 1).strip();
            if (meaning.equals("hint")) HINTS.addAll(names);
            else if (meaning.equals("identity")) IDENTITIES.addAll(names);
            else
                names.forEach(name ->
                        rows.computeIfAbsent(name, unused -> new ArrayList<>()).add(meaning));
        }
        rows.forEach((name, written) -> TABLE.put(
                name,
                new Lazy<>(() -> written.stream().map(each -> read(name, each)).toList())));
    }

    private Intrinsics() {}

    private static Intrinsic read(String name, String signature) {
        Matcher parts = SIGNATURE.matcher(signature);
        if (!parts.matches()) throw new IllegalStateException("bad row in intrinsics.table: " + signature);
        return new Intrinsic(
                name,
                Words.split(parts.group("results"), ","),
                Words.split(parts.group("parameters"), ","),
                AttributeSet.of(Words.split("nounwind" + parts.group("rest"), " (?![^(]*\\))")));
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
        Lazy<List<Intrinsic>> known = TABLE.get(baseName);
        return known == null ? List.of() : known.get();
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
