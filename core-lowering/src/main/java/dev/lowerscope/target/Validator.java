package dev.lowerscope.target;

import java.util.List;
import java.util.Map;

/** An outside program that judges a target's result: its binary form if it has one, else its text. */
public interface Validator {
    /** {@code line} is the listing's, counted from 0; -1 if the message is about no line. */
    record Remark(int line, String message) {}

    Tool program();

    List<String> arguments(String file, Map<String, String> options);

    /** Reads all that the program printed or wrote to text files. */
    List<Remark> remarks(String report, List<String> listing);
}
