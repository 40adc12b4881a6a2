package dev.lowerscope.run.machine;

import dev.lowerscope.ir.constant.IntegerMath;
import dev.lowerscope.ir.type.BasicType;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One call under way. Steps read and write its slots directly. */
public final class Frame {
    public final Invocation thread;
    public final long[] values;

    /** For each slot, its {@link Poison}. Of two, the greater number is handed on. */
    public final char[] poison;

    /** The poison of what a {@link Region} has just loaded. */
    public char loaded;

    /** The next step. */
    public int pc;

    final Code code;
    final @Nullable Frame caller;
    final Reg result;
    final List<Region> stack = new ArrayList<>(0);
    private FloatMode mode = FloatMode.IEEE;
    private boolean plain;

    /** {@code result} is in the caller's slots. */
    Frame(Invocation thread, Code code, @Nullable Frame caller, Reg result) {
        this.thread = thread;
        this.code = code;
        this.caller = caller;
        this.result = result;
        values = code.constants.clone();
        poison = code.poison.clone();
        mode = caller == null ? thread.machine.initialMode() : caller.mode;
        plain = caller == null ? thread.machine.isPlain() : caller.plain;
    }

    public Machine machine() {
        return thread.machine;
    }

    public void set(int slot, long bits, int cause) {
        values[slot] = bits;
        poison[slot] = (char) cause;
    }

    public void copy(Reg to, Frame source, Reg from) {
        for (int i = Math.min(to.size(), from.size()) - 1; i >= 0; i--)
            set(to.slot(i), source.values[from.slot(i)], source.poison[from.slot(i)]);
    }

    /** Copies bytes between two addresses, whose ranges may overlap. */
    public void copy(long to, long from, long count) {
        Region target = machine().memory.at(to);
        Region source = machine().memory.at(from);
        boolean backwards = target.equals(source) && to > from;
        for (long done = 0; done < count; done++) {
            long i = backwards ? count - 1 - done : done;
            target.store(
                    this,
                    to - target.address() + i,
                    1,
                    source.load(this, from - source.address() + i, 1, BasicType.VOID),
                    loaded,
                    BasicType.VOID);
        }
        thread.spend(count / 4);
    }

    public int poisonOf(Reg value) {
        int cause = 0;
        for (int i = 0; i < value.size(); i++) cause = Math.max(cause, poison[value.slot(i)]);
        return cause;
    }

    /** An integer of any width, without a sign. */
    public BigInteger wide(Reg integer) {
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * integer.size());
        for (int i = integer.size() - 1; i >= 0; i--) bytes.putLong(values[integer.slot(i)]);
        return new BigInteger(1, bytes.array());
    }

    /** Wraps the value to the integer's width. */
    public void setWide(Reg integer, BigInteger value, int cause) {
        for (int i = 0; i < integer.size(); i++) {
            long limb = value.shiftRight(Long.SIZE * i).longValue();
            set(integer.slot(i), IntegerMath.wrap(limb, Math.min(Long.SIZE, integer.width() - Long.SIZE * i)), cause);
        }
    }

    /** The bits of a slot that decides what the thread does next, which is undefined if they are poison. */
    public long decisive(int slot, String use) {
        if (poison[slot] != 0) machine().findings.usePoison(this, use, poison[slot]);
        return values[slot];
    }

    /** The poison that this step makes, for a reason such as "divides by zero". */
    public char fault(String reason) {
        return machine().findings.poison(site(), reason);
    }

    public FloatMode mode() {
        return mode;
    }

    public void setMode(FloatMode wanted) {
        mode = machine().takes(Allowance.DENORMALS) ? new FloatMode(wanted.rounding(), Set.of()) : wanted;
        plain = mode.equals(FloatMode.IEEE) && machine().isPlain();
    }

    /** Whether floats are IEEE's, rounded to the nearest, and nothing is left to chance. */
    public boolean isPlain() {
        return plain;
    }

    /** Of the step that is running. */
    public Site site() {
        return code.lines.get(Math.max(0, pc - 1)).site();
    }

    /** Memory that lives until this call returns. */
    public long allocate(String name, long size) {
        Bytes slot = machine().memory.allocate(name, size);
        stack.add(slot);
        return slot.address();
    }

    /** Between two steps. After a jump, {@link #site} is not where the thread has been. */
    Site nextSite() {
        return code.lines.get(Math.min(pc, code.lines.size() - 1)).site();
    }
}
