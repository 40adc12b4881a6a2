package dev.lowerscope.ir;

public enum Linkage {
    EXTERNAL,
    EXTERN_WEAK,
    PRIVATE,
    INTERNAL,
    AVAILABLE_EXTERNALLY,
    LINKONCE,
    LINKONCE_ODR,
    WEAK,
    WEAK_ODR,
    COMMON,
    APPENDING;

    public boolean isLocal() {
        return this == PRIVATE || this == INTERNAL;
    }

    /** Whether a definition that nothing uses may be dropped. */
    public boolean isDiscardable() {
        return isLocal() || this == LINKONCE || this == LINKONCE_ODR || this == AVAILABLE_EXTERNALLY;
    }

    @Override
    public String toString() {
        return Spelling.keyword(this);
    }
}
