package dev.lowerscope.run.code;

import dev.lowerscope.run.machine.Frame;

/** A place in the code that steps can go to, before or after it is known. */
public final class Label {
    int pc = -1;

    public void enter(Frame frame) {
        frame.pc = pc;
    }
}
