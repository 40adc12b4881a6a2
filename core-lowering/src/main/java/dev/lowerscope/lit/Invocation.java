package dev.lowerscope.lit;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One program of a RUN line, with its redirections.
 *
 * @param words the program, and its arguments
 * @param input the file after {@code <}; with the next two, null if it is not redirected
 * @param appends whether the output goes to the end of its file
 * @param merged whether errors go where the output goes
 */
record Invocation(
        List<String> words,
        Expectation expectation,
        @Nullable String input,
        @Nullable String output,
        boolean appends,
        @Nullable String errors,
        boolean merged) {
    /** How it must end: as it does without {@code not}, with that, and with {@code not --crash}. */
    enum Expectation {
        SUCCESS,
        FAILURE,
        CRASH
    }

    /** Without a version such as {@code -22}, since the user's choice of program decides that. */
    String program() {
        return bare(words.get(0));
    }

    static String bare(String program) {
        return program.replaceFirst("-\\d+$", "");
    }

    List<String> arguments() {
        return words.subList(1, words.size());
    }

    /** The files that it is seen to write. */
    Stream<String> written() {
        return Stream.concat(values(true), Stream.of(output, errors).filter(Objects::nonNull))
                .filter(file -> file.startsWith(Sandbox.OUTPUTS));
    }

    /** Every other word that may name a file. */
    Stream<String> read() {
        return Stream.concat(values(false), Stream.ofNullable(input));
    }

    private Stream<String> values(boolean ofOutputs) {
        return IntStream.range(1, words.size())
                .filter(at -> ofOutputs
                        == (words.get(at - 1).equals("-o") || words.get(at).startsWith("-o=")))
                .mapToObj(at -> words.get(at).replaceFirst("^-[^=]*=", ""));
    }
}
