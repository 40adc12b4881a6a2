package dev.lowerscope.ui.run;

import dev.lowerscope.run.machine.Output;
import dev.lowerscope.run.pipeline.Buffer;
import dev.lowerscope.run.pipeline.Expectation;
import dev.lowerscope.run.pipeline.Format;
import dev.lowerscope.run.pipeline.Pipeline;
import dev.lowerscope.run.verdict.Agreement;
import dev.lowerscope.run.verdict.Mismatch;
import dev.lowerscope.run.verdict.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One buffer of a run as a table: a row for each number, with its input, what both runs left, and what is expected. */
final class BufferRows {
    enum Column {
        INPUT("Input"),
        BEFORE("Before"),
        AFTER("After"),
        EXPECTED("Expected");

        private final String title;

        Column(String title) {
            this.title = title;
        }
    }

    /** From the best to the worst. Each has a sign, so that colour alone carries nothing. */
    enum Mark {
        NONE("", ""),
        ALLOWED("≈", "Differs as the source allows"),
        UNEXPECTED("✗", "Is not what is expected"),
        WRONG("≠", "Differs from what the source gives");

        final String sign;
        final String meaning;

        Mark(String sign, String meaning) {
            this.sign = sign;
            this.meaning = meaning;
        }
    }

    final String name;
    final Format format;
    final int element;
    final @Nullable Buffer input;
    private final String compiler;
    private final @Nullable Output before;
    private final @Nullable Output after;
    private final byte @Nullable [] expected;
    private final Map<Integer, Mark> afterMarks = new HashMap<>();
    private final Map<Integer, Mark> beforeMarks = new HashMap<>();

    /** Those with something amiss come first, and then those that were written. */
    static List<BufferRows> of(Verdict verdict, String compiler) {
        Pipeline pipeline = verdict.trial().pipeline();
        List<Output> outputs = new ArrayList<>(verdict.before().outputs());
        verdict.last().outputs().stream()
                .filter(output -> output.isWritten()
                        && verdict.before().counterpart(output).isEmpty())
                .forEach(output -> outputs.add(output.untouched()));
        List<BufferRows> all = new ArrayList<>();
        outputs.forEach(output -> all.add(new BufferRows(verdict, output, compiler)));
        pipeline.editable()
                .filter(buffer ->
                        outputs.stream().noneMatch(output -> output.name().equals(buffer.name())))
                .forEach(buffer -> all.add(new BufferRows(buffer)));
        Set<String> wishes =
                pipeline.expectations().stream().map(Expectation::expected).collect(Collectors.toSet());
        all.removeIf(rows -> rows.size() == 0
                || (rows.input != null && !rows.has(Column.BEFORE) && wishes.contains(rows.input.name())));
        all.sort(Comparator.comparing(BufferRows::worst)
                .thenComparing(rows -> rows.has(Column.BEFORE))
                .reversed());
        return all;
    }

    private BufferRows(Buffer argument) {
        name = argument.name();
        compiler = "";
        format = argument.format();
        element = 0;
        input = argument;
        before = null;
        after = null;
        expected = null;
    }

    private BufferRows(Verdict verdict, Output output, String compiler) {
        this.compiler = compiler;
        Pipeline pipeline = verdict.trial().pipeline();
        Agreement agreement = verdict.agreement();
        Output other =
                agreement == null ? null : agreement.after().counterpart(output).orElseGet(output::untouched);
        Expectation result = pipeline.expectations().stream()
                .filter(each -> each.actual().equals(output.name()) && !output.counts())
                .findFirst()
                .orElse(null);
        boolean written =
                output.isWritten() || (other != null && other.isWritten()) || result != null || output.counts();
        name = output.bytes().name();
        format = output.format();
        element = output.element();
        input = pipeline.buffer(output.name())
                .filter(buffer -> !output.counts()
                        && buffer.format() == format
                        && element < buffer.elements().size())
                .orElse(null);
        before = written || input == null ? output : null;
        after = written ? other : null;
        expected = Optional.ofNullable(result)
                .flatMap(each -> pipeline.buffer(each.expected()))
                .filter(buffer -> element < buffer.elements().size())
                .map(buffer -> buffer.elements().get(element))
                .orElse(null);
        if (agreement != null) {
            agreement.allowed().keySet().forEach(each -> mark(each, output, Mark.ALLOWED));
            agreement.wrong().forEach(each -> mark(each, output, Mark.WRONG));
        }
        if (result != null && expected != null) {
            check(result, Column.BEFORE, beforeMarks);
            check(result, Column.AFTER, afterMarks);
        }
    }

    private void mark(Mismatch mismatch, Output output, Mark mark) {
        if (mismatch.before().isSameBuffer(output)) afterMarks.put(mismatch.offset() / format.bytes, mark);
    }

    private void check(Expectation result, Column column, Map<Integer, Mark> marks) {
        for (int row = 0; has(column) && row < length(Column.EXPECTED); row++) {
            if (!result.accepts(format, bits(column, row), bits(Column.EXPECTED, row)) && marks.get(row) != Mark.WRONG)
                marks.put(row, Mark.UNEXPECTED);
        }
    }

    /** Null for a column that no run has made. */
    @Nullable
    Output output(Column column) {
        return column == Column.BEFORE ? before : column == Column.AFTER ? after : null;
    }

    private byte @Nullable [] given(Column column) {
        if (column == Column.INPUT)
            return input == null ? null : input.elements().get(element);
        return column == Column.EXPECTED ? expected : null;
    }

    /** Where the panes show two compilers, "Before" and "After" would mislead. */
    String title(Column column) {
        if (column == Column.BEFORE && after == null) return "Result";
        if (compiler.isEmpty() || output(column) == null) return column.title;
        return column == Column.BEFORE ? "Source" : compiler;
    }

    boolean has(Column column) {
        return output(column) != null || given(column) != null;
    }

    int length(Column column) {
        Output output = output(column);
        byte[] data = given(column);
        int bytes = output != null ? output.bytes().extent() : data != null ? data.length : 0;
        return (bytes + format.bytes - 1) / format.bytes;
    }

    int size() {
        return Stream.of(Column.values()).mapToInt(this::length).max().orElseThrow();
    }

    long bits(Column column, int row) {
        Output output = output(column);
        byte[] data = given(column);
        if (output != null) return output.bytes().bits(offset(row), format.bytes);
        return data == null ? 0 : format.get(data, offset(row));
    }

    int offset(int row) {
        return row * format.bytes;
    }

    /** "" past the end of a column. */
    String text(Column column, int row) {
        Output output = output(column);
        return row >= length(column) ? "" : output != null ? output.show(offset(row)) : format.show(bits(column, row));
    }

    /** Its index, and in a texture its texel and channel. */
    String label(int row) {
        int width = input == null ? 0 : input.extent().width();
        if (input == null || width == 0) return Integer.toString(row);
        int texel = row / input.channels();
        String channel = input.channels() == 1 ? "" : "." + "rgba".charAt(row % input.channels() % 4);
        return texel >= width * input.extent().height()
                ? Integer.toString(row)
                : row + "  (" + texel % width + "," + texel / width + ")" + channel;
    }

    Mark mark(Column column, int row) {
        return (column == Column.AFTER ? afterMarks : column == Column.BEFORE ? beforeMarks : Map.<Integer, Mark>of())
                .getOrDefault(row, Mark.NONE);
    }

    /** 0 if no row is marked. */
    int firstWorstRow() {
        Mark worst = worst();
        return Stream.concat(beforeMarks.entrySet().stream(), afterMarks.entrySet().stream())
                .filter(each -> each.getValue() == worst)
                .mapToInt(Map.Entry::getKey)
                .min()
                .orElse(0);
    }

    Mark worst() {
        return Stream.concat(beforeMarks.values().stream(), afterMarks.values().stream())
                .max(Comparator.naturalOrder())
                .orElse(Mark.NONE);
    }
}
