package dev.lowerscope.ir;

import dev.lowerscope.ir.metadata.Metadata;

/**
 * One operand of a user, as its value remembers it. A user with few operands stands for each of them itself, since a search
 * among them is cheaper than an object for each.
 */
sealed interface Use extends Uses permits User, Use.Slot {
    /** An operand of a user that has too many to search. */
    record Slot(User user, int index) implements Use {}

    static User userOf(Use use) {
        return use instanceof Slot slot ? slot.user() : (User) use;
    }

    /** A mention in metadata follows a replacement, but keeps nothing alive. */
    static boolean isWeak(Use use) {
        return use instanceof Metadata.OfValue;
    }
}
