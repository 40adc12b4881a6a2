package dev.lowerscope.ir;

import org.jspecify.annotations.Nullable;

/** One operand slot of a user, and a link in its value's use list. */
public final class Use {
    private final User user;
    private Value value;
    private boolean linked;

    @Nullable
    Use previous;

    @Nullable
    Use next;

    Use(User user, Value value) {
        this.user = user;
        this.value = value;
    }

    public User user() {
        return user;
    }

    public Value value() {
        return value;
    }

    public void set(Value replacement) {
        boolean wasLinked = linked;
        setLinked(false);
        if (!replacement.type().equals(value.type())) user.gained(replacement);
        value = replacement;
        setLinked(wasLinked);
    }

    /** A mention in metadata follows a replacement, but keeps nothing alive. */
    boolean isWeak() {
        return user instanceof Metadata;
    }

    void setLinked(boolean wanted) {
        if (linked == wanted) return;
        linked = wanted;
        if (!value.tracksUses()) return;
        if (wanted) link();
        else unlink();
    }

    private void link() {
        next = value.firstUse;
        value.firstUse = this;
        if (next != null) next.previous = this;
        else value.usedChanged(true);
    }

    private void unlink() {
        if (previous != null) previous.next = next;
        else value.firstUse = next;
        if (next != null) next.previous = previous;
        previous = null;
        next = null;
        if (value.firstUse == null) value.usedChanged(false);
    }
}
