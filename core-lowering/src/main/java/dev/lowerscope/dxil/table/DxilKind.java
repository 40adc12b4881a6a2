package dev.lowerscope.dxil.table;

import dev.lowerscope.source.Kind;

/** The kinds of diagnostic that only DXIL has. */
public final class DxilKind {
    public static final Kind OVERLOAD = Kind.invalid("dxil-overload");
    public static final Kind STAGE = Kind.invalid("dxil-stage");
    public static final Kind OPERATION = Kind.invalid("dxil-operation");
    public static final Kind RESOURCE = Kind.invalid("dxil-resource");
    public static final Kind BINDING = Kind.invalid("dxil-binding");
    public static final Kind ENTRY = Kind.invalid("dxil-entry");

    public static final Kind SIGNATURE = Kind.invalid("dxil-signature");
    public static final Kind ROOT_SIGNATURE = Kind.invalid("dxil-root-signature");
    public static final Kind VALIDATOR = Kind.invalid("dxil-validator");

    private DxilKind() {}
}
