package dev.lowerscope.edit;

import java.util.List;

/** Puts a text in the place of a range. The edits of one change are in order, and all refer to the text before it. */
public record TextEdit(int start, int end, String text) {
    static TextEdit insert(int offset, String text) {
        return new TextEdit(offset, offset, text);
    }

    /** The lines that must change to make one text of another. */
    public static List<TextEdit> between(String old, String fresh) {
        List<String> lines = List.of(old.split("(?<=\n)", -1));
        int[] starts = new int[lines.size() + 1];
        for (int i = 0; i < lines.size(); i++)
            starts[i + 1] = starts[i] + lines.get(i).length();
        return com.github.difflib.DiffUtils.diff(
                        lines,
                        List.of(fresh.split("(?<=\n)", -1)),
                        new com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace<>())
                .getDeltas()
                .stream()
                .map(delta -> new TextEdit(
                        starts[delta.getSource().getPosition()],
                        starts[
                                delta.getSource().getPosition()
                                        + delta.getSource().size()],
                        String.join("", delta.getTarget().getLines())))
                .toList();
    }

    public static String apply(List<TextEdit> edits, String to) {
        StringBuilder out = new StringBuilder();
        int done = 0;
        for (TextEdit edit : edits) {
            out.append(to, done, edit.start).append(edit.text);
            done = edit.end;
        }
        return out.append(to, done, to.length()).toString();
    }

    /** Where an offset is once the edits are made. One at an insertion stays before it. */
    public static int follow(List<TextEdit> edits, int offset) {
        int shift = 0;
        for (TextEdit edit : edits) {
            if (edit.start < offset) shift += edit.text.length() - (Math.min(edit.end, offset) - edit.start);
        }
        return offset + shift;
    }
}
