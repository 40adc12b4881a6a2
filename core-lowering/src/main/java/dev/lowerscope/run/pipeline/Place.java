package dev.lowerscope.run.pipeline;

/** Where a resource is bound: a register of Direct3D's in a space, or a binding of Vulkan's in a descriptor set. */
public record Place(char file, long space, long number) {
    /** The {@code file} of Vulkan's bindings. Direct3D's are {@code t}, {@code u}, {@code b} and {@code s}. */
    public static final char DESCRIPTORS = 'd';

    public Place plus(long more) {
        return new Place(file, space, number + more);
    }

    @Override
    public String toString() {
        if (file == DESCRIPTORS) return "binding " + number + " of set " + space;
        return "register " + file + number + (space == 0 ? "" : " of space " + space);
    }
}
