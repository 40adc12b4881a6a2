package dev.lowerscope.ir;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.attribute.Attribute;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function, a global variable or an alias. As a value it is its own address. */
public abstract sealed class Global extends Constant permits Function, GlobalVariable, GlobalAlias {
    private Type valueType;
    private Linkage linkage = Linkage.EXTERNAL;
    private final List<String> qualifiers = new ArrayList<>(0);
    private final List<String> placement = new ArrayList<>(0);
    private long alignment;
    private AttributeList attributes = AttributeList.EMPTY;
    private List<Metadata.Attachment> attachments = List.of();
    private Origin origin = Origin.NONE;
    private int revision;

    @Nullable
    IrModule module;

    Global(PointerType type, Type valueType) {
        super(type, List.of());
        this.valueType = valueType;
    }

    public abstract boolean isDeclaration();

    /** Grows with every edit of it or its body, so that no pass can forget to say what it has changed. */
    public final int revision() {
        return revision;
    }

    @Override
    final void edited() {
        revision++;
    }

    public final Type valueType() {
        return valueType;
    }

    final void retype(Type newValueType) {
        if (!newValueType.equals(valueType)) edited();
        valueType = newValueType;
        setType(((PointerType) type()).to(newValueType));
    }

    public final int addressSpace() {
        return type().addressSpace();
    }

    public final Linkage linkage() {
        return linkage;
    }

    public final void setLinkage(Linkage linkage) {
        if (linkage != this.linkage) edited();
        this.linkage = linkage;
    }

    /** The keywords after the linkage, as written: {@code dso_local}, {@code hidden}, {@code unnamed_addr}... */
    public final List<String> qualifiers() {
        return qualifiers;
    }

    /** The clauses before the alignment, as written: {@code section "s"}, {@code comdat($c)}... */
    public final List<String> placement() {
        return placement;
    }

    /** 0 if none was written. */
    public final long alignment() {
        return alignment;
    }

    public final void setAlignment(long alignment) {
        if (alignment != this.alignment) edited();
        this.alignment = alignment;
    }

    public final AttributeList attributes() {
        return attributes;
    }

    public final void setAttributes(AttributeList attributes) {
        if (!attributes.equals(this.attributes)) edited();
        this.attributes = attributes;
    }

    /** Takes the place of one of its name. */
    public final void setAttribute(Attribute attribute) {
        setAttributes(attributes.withFunction(attributes
                .function()
                .keeping(old -> !old.name().equals(attribute.name()))
                .plus(new AttributeSet(List.of(attribute)))));
    }

    public final List<Metadata.Attachment> attachments() {
        return attachments;
    }

    public final void setAttachments(List<Metadata.Attachment> attachments) {
        if (!attachments.equals(this.attachments)) edited();
        this.attachments = List.copyOf(attachments);
    }

    public final Origin origin() {
        return origin;
    }

    public final Span span() {
        return origin.span();
    }

    public final void setOrigin(Origin origin) {
        this.origin = origin;
    }

    /** The name for a message. */
    public final String label() {
        return requireNonNullElse(name, "<unnamed>");
    }

    @Override
    final @Nullable SymbolTable symbols() {
        return module == null ? null : module.symbols;
    }

    @Override
    final boolean tracksUses() {
        return true;
    }

    /** A global uses its operands for as long as it is in a module, whether it is used or not. */
    @Override
    final void usedChanged(boolean used) {}
}
