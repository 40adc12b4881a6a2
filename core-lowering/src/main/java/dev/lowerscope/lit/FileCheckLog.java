package dev.lowerscope.lit;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.lit.TestReport.Mark;
import dev.lowerscope.lit.TestReport.State;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Printable;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads what FileCheck printed under {@code -vv}: which check matched where, and why one did not. */
final class FileCheckLog {
    /** With the line that it quotes, which may itself look like one. */
    private static final Pattern MESSAGE =
            Pattern.compile("(?m)^(\\S+|command line):(\\d{1,9}):\\d+: (remark|error|note): (.*)\\R.*");

    private static final Pattern MISS = Pattern.compile("possible intended match here|(?:'next' match was|found) here");
    private static final int WIDEST = 160;

    /** A remark or an error, with its notes. Lines count from 0, and one that is not the test's is -1. */
    private record Entry(int line, boolean error, String text, List<Note> notes) {
        Optional<Note> note(Predicate<String> wanted) {
            return notes.stream()
                    .filter(note -> note.line() >= 0 && wanted.test(note.text()))
                    .findFirst();
        }
    }

    /** {@code line} is the output's; -1 if it is about something else. */
    private record Note(int line, String text) {}

    final List<Mark> marks = new ArrayList<>();
    final List<Diagnostic> faults = new ArrayList<>();

    private final SourceText test;
    private final TestReport.Output output;

    /** {@code file} is what FileCheck calls the test, and {@code runLine} is where the faults go that no check accounts for. */
    FileCheckLog(String log, FileCheckCall call, String file, SourceText test, TestReport.Output output, Span runLine) {
        this.test = test;
        this.output = output;
        for (Entry entry : entries(log, file, Objects.toString(call.inputFile(), "<stdin>"))) {
            if (entry.error()) fail(entry, runLine);
            else if (entry.line() >= 0
                    && entry.notes().stream().noneMatch(note -> note.text().startsWith("match discarded"))) pass(entry);
        }
        Set<Integer> told = marks.stream().map(Mark::line).collect(Collectors.toSet());
        Pattern directive = FileCheckCall.directive(call.prefixes());
        for (int line = 0; line < test.lineCount() && file.equals(call.checkFile()); line++) {
            if (!told.contains(line) && FileCheckCall.isCheck(test.line(line), directive))
                marks.add(new Mark(line, State.SKIPPED, "Not reached"));
        }
    }

    private static List<Entry> entries(String log, String file, String input) {
        List<Entry> entries = new ArrayList<>();
        MESSAGE.matcher(log).results().forEach(message -> {
            int line = Integer.parseInt(message.group(2)) - 1;
            if (!message.group(3).equals("note"))
                entries.add(new Entry(
                        message.group(1).equals(file) ? line : -1,
                        message.group(3).equals("error"),
                        message.group(4),
                        new ArrayList<>()));
            else if (!entries.isEmpty())
                entries.get(entries.size() - 1)
                        .notes()
                        .add(new Note(message.group(1).equals(input) ? line : -1, message.group(4)));
        });
        // The end of the input is matched by a check of FileCheck's own, which it places in the test.
        entries.removeIf(entry -> entry.text().contains("implicit EOF"));
        return entries;
    }

    private void pass(Entry entry) {
        int found = entry.note("found here"::equals).map(Note::line).orElse(-1);
        String note = found < 0 ? "Not found, as it should be" : "Matched line " + (found + 1);
        marks.add(new Mark(entry.line(), State.PASSED, note, found < 0 ? null : output, found));
    }

    private void fail(Entry entry, Span runLine) {
        Optional<Note> miss = entry.note(MISS.asMatchPredicate());
        int near = miss.or(() -> entry.note("scanning from here"::equals))
                .map(Note::line)
                .filter(line -> line < output.text().lineCount())
                .orElse(-1);
        String lead = miss.isEmpty()
                ? "the search began at"
                : miss.get().text().startsWith("possible") ? "the nearest miss is" : "it was found at";
        String shown = near < 0 ? "" : output.text().line(near).strip();
        Stream<String> place = Stream.of(
                        lead + " line " + (near + 1) + ": " + shown.substring(0, Math.min(shown.length(), WIDEST)))
                .filter(unused -> near >= 0);
        Stream<String> values = entry.notes().stream().map(Note::text).filter(text -> text.startsWith("with "));
        String remedy = Stream.concat(place, values).collect(joining(", "));
        boolean own = entry.line() >= 0 && entry.line() < test.lineCount();
        faults.add(new Diagnostic(
                Severity.ERROR,
                TestReport.CHECK,
                own ? test.spanOf(entry.line()) : runLine,
                entry.text(),
                remedy.isEmpty() ? null : Printable.of(remedy)));
        if (own) marks.add(new Mark(entry.line(), State.FAILED, entry.text(), near < 0 ? null : output, near));
    }
}
