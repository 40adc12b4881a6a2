package dev.lowerscope.frontend;

import dev.lowerscope.inspect.Page;
import dev.lowerscope.inspect.SourceMap;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Fix;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.toolchain.Complaints;
import dev.lowerscope.toolchain.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns what clang or dxc printed about a source into diagnostics in it. */
final class CompilerMessages {
    private static final int MOST = 200;
    private static final String RANGE = "\\{(\\d{1,9}):(\\d{1,9})-(\\d{1,9}):(\\d{1,9})}";
    private static final Pattern MESSAGE = Pattern.compile(
            "(?:(?<file>.+?):(?<line>\\d{1,9}):(?<column>\\d{1,9}):(?:\\{.*?}:)? |\\S+: )?(?<severity>(?:fatal )?error|warning|note): (?<text>.*)");
    private static final Pattern INCLUDED = Pattern.compile("In file included from (.+):(\\d{1,9}):");
    private static final Pattern FIX_IT = Pattern.compile("fix-it:\"(.*)\":" + RANGE + ":\"([^\\\\]*)\"");
    private static final Pattern GUESS = Pattern.compile("'(\\w+)'; did you mean '(\\w+)'\\?");
    private static final Pattern TEXTURES = Pattern.compile(
            "(?:no template named|unknown type name) '(?:RW)?(?:Texture|Sampler).*|.* identifier '(?:mul|transpose)'.*");

    private final Run run;
    private final SourceText source;
    private final String file;
    private final List<Diagnostic> all = new ArrayList<>();

    /** The line of the source that includes the file which the next messages are about. */
    private Span inclusion = Span.NONE;

    /** {@code file} is what the program calls the source. */
    private CompilerMessages(Run run, SourceText source, String file) {
        this.run = run;
        this.source = source;
        this.file = file;
    }

    /** A run that failed gives at least one error. */
    static List<Diagnostic> of(Run run, SourceText source, String file) throws IOException {
        CompilerMessages messages = new CompilerMessages(run, source, file);
        String text = run.complaints();
        text.lines().takeWhile(line -> messages.all.size() < MOST).forEach(messages::read);
        if (run.crashed() || text.contains("PLEASE submit a bug report")) {
            messages.all.removeIf(each -> each.message().contains("frontend command failed"));
            messages.all.add(Complaints.crash(run, Page.of(new SourceText("", ""))));
        } else if (run.failed() && messages.all.stream().noneMatch(Diagnostic::isError)) {
            messages.all.add(Complaints.unexplained(run));
        }
        return messages.all;
    }

    private void read(String line) {
        Matcher included = INCLUDED.matcher(line);
        Matcher fixIt = FIX_IT.matcher(line);
        Matcher message = MESSAGE.matcher(line);
        if (included.matches()) {
            if (included.group(1).equals(file)) inclusion = wordAt(included.group(2), "1");
        } else if (fixIt.matches()) {
            if (fixIt.group(1).equals(file)) offer(fixIt);
        } else if (message.matches()) {
            if (message.group("severity").equals("note")) explain(message);
            else add(message);
        }
    }

    private void add(Matcher message) {
        String text = message.group("text");
        Severity severity = message.group("severity").equals("warning") ? Severity.WARNING : Severity.ERROR;
        String remedy = TEXTURES.matcher(text).matches()
                ? "clang has textures, samplers and matrix products from version 23 on"
                : null;
        if (message.group("file") == null) {
            all.add(new Diagnostic(severity, Kind.TOOL, Span.NONE, run.name() + ": " + text, null));
        } else if (file.equals(message.group("file"))) {
            Span span = wordAt(message.group("line"), message.group("column"));
            all.add(new Diagnostic(severity, Kind.compiler(run.name()), span, text, remedy, guess(text, span)));
        } else {
            all.add(new Diagnostic(severity, Kind.compiler(run.name()), inclusion, place(message) + text, remedy));
        }
    }

    private static String place(Matcher message) {
        return message.group("file").replaceFirst("^\\./", "") + ":" + message.group("line") + ":"
                + message.group("column") + ": ";
    }

    /** clang has no fix-it for a guess among overloads. */
    private @Nullable Fix guess(String text, Span span) {
        Matcher guess = GUESS.matcher(text);
        return guess.find() && span.text().equals(guess.group(1)) ? replacement(span, guess.group(2)) : null;
    }

    private static Fix replacement(Span span, String text) {
        String label = span.text().isEmpty()
                ? "Insert " + text
                : text.isEmpty() ? "Remove " + span.text() : "Change to " + text;
        return new Fix.Replacement(label, span, text);
    }

    /** The first note in the source is kept. Those in headers are lists of overloads. */
    private void explain(Matcher note) {
        if (all.isEmpty() || !file.equals(note.group("file"))) return;
        Diagnostic last = all.get(all.size() - 1);
        if (last.remedy() == null)
            all.set(all.size() - 1, last.with("line " + note.group("line") + ": " + note.group("text"), last.fix()));
    }

    /** Only for an error, and only if one replacement does it all. */
    private void offer(Matcher fixIt) {
        if (all.isEmpty() || !all.get(all.size() - 1).isError()) return;
        Diagnostic last = all.get(all.size() - 1);
        Span span = new Span(source, offset(fixIt.group(2), fixIt.group(3)), offset(fixIt.group(4), fixIt.group(5)));
        Fix fix = replacement(span, fixIt.group(6));
        all.set(
                all.size() - 1,
                last.with(last.remedy(), last.fix() == null || last.fix().equals(fix) ? fix : null));
    }

    private int lineOf(String number) {
        return Math.max(0, Math.min(source.lineCount(), Integer.parseInt(number)) - 1);
    }

    private int offset(String line, String column) {
        return source.offsetOf(lineOf(line), Integer.parseInt(column) - 1);
    }

    private Span wordAt(String line, String column) {
        return SourceMap.wordAt(source, lineOf(line), Integer.parseInt(column) - 1);
    }
}
