package dev.lowerscope.toolchain;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.Words;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits a log at its banners, and each dump into its functions. */
final class PassLogReader {
    static final String MACHINE_CODE = "# Machine code for function ";

    private static final String MODULE = "whole module";
    private static final Pattern BANNER = Pattern.compile("\uFEFF?(?:[;#] )?\\*\\*\\* IR (.*) \\*\\*\\*(.*)");
    private static final Pattern DUMP = Pattern.compile(
            "Dump (?:At Start|(After|Before) (?:\\d+-)?(.*?)(?: on (.*?))?( omitted because no change| filtered out| \\(invalidated\\))?)");
    private static final Pattern LOOP = Pattern.compile("(loop .*) in function (.*)");
    private static final Pattern LEGACY_NAME = Pattern.compile(".* \\(([\\w-]+)\\)");
    private static final Pattern DEFINED = Pattern.compile("@(?:\"([^\"]*)\"|([^(]*))");

    /** {@code subject} is what the pass ran on; "" if the banner does not say. */
    private record Banner(String pass, String title, String subject) {}

    private final Map<String, List<PassLog.Dump>> functions = new LinkedHashMap<>();
    private final Map<String, List<PassLog.Dump>> loops = new LinkedHashMap<>();
    private final List<PassLog.Dump> module = new ArrayList<>();

    /** The functions whose loops have been dumped since they themselves were. */
    private final Set<String> behind = new HashSet<>();

    private final StringBuilder body = new StringBuilder();
    private final Map<String, String> defined = new LinkedHashMap<>();
    private @Nullable Banner banner;
    private boolean wholeModule;
    private String lastFunction = "";
    private int openedAt = -1;

    List<PassLog.Unit> read(BufferedReader in) throws IOException {
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            Matcher next = line.contains("*** IR ") ? BANNER.matcher(line) : null;
            if (next != null && next.matches()) {
                Cancellation.check();
                finishDump();
                startDump(next.group(1), next.group(2));
            } else if (banner != null) {
                append(line);
            }
        }
        finishDump();
        List<PassLog.Unit> units = new ArrayList<>();
        functions.forEach((name, dumps) -> units.add(new PassLog.Unit("@" + name, dumps)));
        loops.forEach((name, dumps) -> units.add(new PassLog.Unit("@" + name, dumps)));
        if (!module.isEmpty()) units.add(new PassLog.Unit(MODULE, module));
        return units;
    }

    private void startDump(String words, String tail) {
        Matcher dump = DUMP.matcher(words);
        if (!dump.matches()) return;
        String title = requireNonNullElse(dump.group(2), "at start");
        String pass = ("Before".equals(dump.group(1)) ? "before " : "")
                + LEGACY_NAME.matcher(title).replaceFirst("$1");
        String subject = requireNonNullElse(dump.group(3), tail.replaceFirst("^ \\(function: (.*)\\)|.*", "$1"));
        Banner started = new Banner(pass.intern(), title.intern(), subject);
        if (dump.group(4) == null) banner = started;
        else if (dump.group(4).endsWith("no change")) repeatLast(started);
    }

    private void append(String line) {
        if (line.startsWith("; ModuleID") || line.startsWith("source_filename")) wholeModule = true;
        if (line.startsWith("define ") || line.startsWith(MACHINE_CODE)) {
            Matcher name = DEFINED.matcher(line);
            lastFunction = line.startsWith("#")
                    ? line.substring(MACHINE_CODE.length()).replaceFirst(":( .*)?$", "")
                    : name.find() ? requireNonNullElse(name.group(1), name.group(2)) : "?";
            openedAt = body.length();
        }
        body.append(line).append('\n');
        if (openedAt >= 0 && (line.equals("}") || line.startsWith("# End machine code"))) {
            defined.put(lastFunction, body.substring(openedAt));
            openedAt = -1;
        }
    }

    private void finishDump() {
        if (banner != null) file(banner);
        banner = null;
        body.setLength(0);
        defined.clear();
        wholeModule = false;
        openedAt = -1;
    }

    private void file(Banner dump) {
        if (wholeModule) add(module, dump, body.toString().strip() + "\n");
        Matcher loop = LOOP.matcher(dump.subject());
        String owner = loop.matches() ? loop.group(2) : dump.subject();
        if (defined.containsKey(owner)) defined.keySet().retainAll(Set.of(owner));
        defined.forEach((name, text) -> addFunction(name, dump, text));
        if (wholeModule || !defined.isEmpty() || body.toString().isBlank()) return;
        if (loop.matches() || body.indexOf("; Loop:") >= 0) {
            String function = loop.matches() ? owner : lastFunction;
            behind.add(function);
            String unit = function + ", " + (loop.matches() ? loop.group(1) : "loops");
            add(
                    loops.computeIfAbsent(unit, name -> new ArrayList<>()),
                    dump,
                    body.toString().strip() + "\n");
        } else if (functions.containsKey(owner)) {
            addFunction(owner, dump, afterPatch(requireNonNull(functions.get(owner))));
        }
    }

    /** {@code -print-changed=diff} prints all of a function's blocks, each line behind a sign, and not its heading. */
    private String afterPatch(List<PassLog.Dump> earlier) {
        String blocks = body.toString()
                .replaceAll("\u001B\\[\\d*m", "")
                .lines()
                .filter(line -> line.startsWith(" ") || line.startsWith("+"))
                .map(line -> line.substring(1) + "\n")
                .dropWhile(String::isBlank)
                .collect(joining());
        String last = earlier.get(earlier.size() - 1).text();
        return last.substring(0, last.indexOf('\n') + 1) + blocks + "}\n";
    }

    private void addFunction(String name, Banner dump, String text) {
        // The changes of loop passes first show in the function's next dump, which must not take the credit.
        Banner credited = behind.remove(name)
                ? new Banner("loop passes, " + dump.pass(), "the loop passes, then " + dump.title(), name)
                : dump;
        add(functions.computeIfAbsent(name, unused -> new ArrayList<>()), credited, text);
    }

    private void repeatLast(Banner dump) {
        boolean all = dump.subject().equals("[module]");
        if (all) repeatLast(module, dump);
        for (String name : all ? functions.keySet() : Words.split(dump.subject(), "^\\(|, |\\)$"))
            repeatLast(functions.getOrDefault(name, List.of()), dump);
    }

    private static void repeatLast(List<PassLog.Dump> dumps, Banner dump) {
        if (!dumps.isEmpty()) add(dumps, dump, dumps.get(dumps.size() - 1).text());
    }

    private static void add(List<PassLog.Dump> dumps, Banner dump, String text) {
        String last = dumps.isEmpty() ? "" : dumps.get(dumps.size() - 1).text();
        boolean changed = !last.equals(text);
        dumps.add(new PassLog.Dump(dump.pass(), dump.title(), changed ? text : last, changed));
    }
}
