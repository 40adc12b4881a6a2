package dev.lowerscope.ir;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Span;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One instruction. {@link Opcode} gives the order of its operands and {@link Detail} the rest. */
public final class Instruction extends User implements Operation {
    private final int hash = ThreadLocalRandom.current().nextInt();
    private final Opcode opcode;
    private Set<Flag> flags;
    private Detail detail;
    private Origin origin = Origin.NONE;
    private List<Metadata.Attachment> attachments = List.of();
    private @Nullable Block block;

    @Nullable
    Instruction previous;

    @Nullable
    Instruction next;

    public Instruction(Opcode opcode, Set<Flag> flags, Detail detail, Type type, List<? extends Value> operands) {
        super(type, operands);
        this.opcode = opcode;
        this.flags = flags;
        this.detail = detail;
    }

    @Override
    public Opcode opcode() {
        return opcode;
    }

    @Override
    public Set<Flag> flags() {
        return flags;
    }

    public void setFlags(Set<Flag> flags) {
        if (!flags.equals(this.flags)) edited();
        this.flags = flags;
    }

    public void keepFlags(Predicate<Flag> wanted) {
        if (flags.isEmpty() || flags.stream().allMatch(wanted)) return;
        flags = flags.stream().filter(wanted).collect(Collectors.toCollection(() -> EnumSet.noneOf(Flag.class)));
        edited();
    }

    @Override
    public Detail detail() {
        return detail;
    }

    public void setDetail(Detail detail) {
        if (!detail.equals(this.detail)) edited();
        this.detail = detail;
    }

    public Origin origin() {
        return origin;
    }

    public void setOrigin(Origin origin) {
        this.origin = origin;
    }

    public Span span() {
        return origin.span();
    }

    public List<Metadata.Attachment> attachments() {
        return attachments;
    }

    public void setAttachments(List<Metadata.Attachment> attachments) {
        if (!attachments.equals(this.attachments)) edited();
        this.attachments = List.copyOf(attachments);
    }

    public boolean isPlaced() {
        return block != null;
    }

    public Block block() {
        return requireNonNull(block, "the instruction is in no block");
    }

    void setBlock(@Nullable Block block) {
        this.block = block;
        setLinked(block != null);
    }

    @Override
    void gained(Value operand) {
        if (block != null) block.function().note(operand.type());
    }

    @Override
    void edited() {
        if (block != null) block.edited();
    }

    public Function function() {
        return block().function();
    }

    public @Nullable Instruction previous() {
        return previous;
    }

    public @Nullable Instruction next() {
        return next;
    }

    @Override
    @Nullable
    SymbolTable symbols() {
        return block == null ? null : block.symbols();
    }

    public void moveToEndOf(Block destination) {
        block().remove(this);
        destination.insert(this, null);
    }

    /** Removes the instruction. Whatever still refers to it gets poison. */
    public void erase() {
        if (uses != null) replaceAllUsesWith(Constant.poison(type()));
        block().remove(this);
    }

    /** Hands the uses to the replacement, and the name too if that has none, and removes the instruction. */
    public void replaceWith(Value replacement) {
        if (replacement instanceof Instruction && replacement.name == null) replacement.takeName(this);
        replaceAllUsesWith(replacement);
        erase();
    }

    /** Whether its own type, or an operand's, is of this kind. */
    public boolean mentions(Predicate<Type> kind) {
        for (int i = 0; i < operandCount(); i++) {
            if (kind.test(operand(i).type())) return true;
        }
        return kind.test(type());
    }

    public boolean isCall() {
        return detail instanceof Detail.CallSite;
    }

    public Detail.CallSite callSite() {
        return (Detail.CallSite) detail;
    }

    public Value callee() {
        return operand(operandCount() - 1);
    }

    /** The function that is called directly; null for an indirect call and for any other instruction. */
    public @Nullable Function calledFunction() {
        return isCall() && callee() instanceof Function function ? function : null;
    }

    /** The name of the intrinsic that is called, without its type suffixes; "" if none is. */
    public String intrinsic() {
        Function function = calledFunction();
        return function == null ? "" : function.intrinsic();
    }

    /** Whether it calls the intrinsic, in any overload. */
    public boolean calls(String intrinsic) {
        return intrinsic().equals(intrinsic);
    }

    public List<Value> arguments() {
        return operands().subList(0, callSite().argumentCount());
    }

    /** The address that a load, a store or an atomic accesses. */
    public Value pointer() {
        return operand(pointerIndex());
    }

    public int pointerIndex() {
        return opcode == Opcode.STORE ? 1 : 0;
    }

    /** The type of what a load, a store or an atomic moves. */
    public Type accessedType() {
        return opcode == Opcode.LOAD ? type() : operand(1 - pointerIndex()).type();
    }

    public Detail.Access access() {
        return (Detail.Access) detail;
    }

    public boolean isAtomic() {
        return detail instanceof Detail.Access access && !access.orderings().isEmpty();
    }

    public Detail.Allocation allocation() {
        return (Detail.Allocation) detail;
    }

    /** The blocks that a terminator can go to, once for each edge. */
    public List<Block> successors() {
        if (!opcode.isTerminator()) return List.of();
        List<Block> successors = new ArrayList<>(2);
        for (Value operand : operands()) {
            if (operand instanceof Block target) successors.add(target);
        }
        return successors;
    }

    /** By identity. The JVM's own hash is slow to make, and passes put every instruction into some map. */
    @Override
    public int hashCode() {
        return hash;
    }
}
