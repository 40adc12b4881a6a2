package dev.lowerscope.run.pipeline;

/** Where a resource is bound: a register of Direct3D's in a space, or a binding of Vulkan's in a descriptor set. */
public record Place(char file, long space, long number) {
    /** The {@code file} of Vulkan's bindings. Direct3D's are {@code t}, {@code u}, {@code b} and {@code s}. */
    public static final char DESCRIPTORS = 'd';

    /** That of the descriptor heaps: space 0 is the resources', and space 1 the samplers'. */
    public static final char HEAP = 'h';

    /** That of the parameters of a root signature, which says their registers. */
    static final char ROOT = 'r';

    public static Place root(int parameter) {
        return new Place(ROOT, 0, parameter);
    }

    /** The start of the heap that holds a kind of resource. */
    public static Place heap(ResourceKind kind) {
        return new Place(HEAP, kind == ResourceKind.SAMPLER ? 1 : 0, 0);
    }

    public Place plus(long more) {
        return new Place(file, space, number + more);
    }

    @Override
    public String toString() {
        if (file == DESCRIPTORS) return "binding " + number + " of set " + space;
        if (file == HEAP) return "index " + number + " of its heap";
        return "register " + file + number + (space == 0 ? "" : " of space " + space);
    }
}
