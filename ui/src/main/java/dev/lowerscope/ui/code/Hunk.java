package dev.lowerscope.ui.code;

/** What is left of two texts without their common head and tail: a stretch of the old one, and what takes its place. */
record Hunk(int start, int end, String text) {
    static Hunk between(String old, String fresh) {
        int shorter = Math.min(old.length(), fresh.length());
        int head = 0;
        while (head < shorter && old.charAt(head) == fresh.charAt(head)) head++;
        int tail = 0;
        while (tail < shorter - head && old.charAt(old.length() - 1 - tail) == fresh.charAt(fresh.length() - 1 - tail))
            tail++;
        return new Hunk(head, old.length() - tail, fresh.substring(head, fresh.length() - tail));
    }

    boolean isEmpty() {
        return start == end && text.isEmpty();
    }
}
