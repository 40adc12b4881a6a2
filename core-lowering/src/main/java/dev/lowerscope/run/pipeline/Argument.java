package dev.lowerscope.run.pipeline;

/** What a kernel or a function is given for one parameter. */
public sealed interface Argument {
    /** A pointer or an image gets the buffer. Any other parameter gets its Nth value in thread N. */
    record Named(String name) implements Argument {}

    /** The same value in all threads: the one element of a buffer that is named after the parameter. */
    record Value(Buffer numbers) implements Argument {}

    /** Memory that each group has for itself. */
    record Local(int bytes) implements Argument {}
}
