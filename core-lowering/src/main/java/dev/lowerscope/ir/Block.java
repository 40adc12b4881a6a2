package dev.lowerscope.ir;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.type.BasicType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A basic block. */
public final class Block extends Value {
    private final Function function;
    private @Nullable Instruction first;
    private @Nullable Instruction last;
    private Origin origin = Origin.NONE;

    /** A block for the function, which it joins with {@link Function#append}. */
    public Block(Function function) {
        super(BasicType.LABEL);
        this.function = function;
    }

    public Function function() {
        return function;
    }

    public Origin origin() {
        return origin;
    }

    public void setOrigin(Origin origin) {
        this.origin = origin;
    }

    @Override
    void edited() {
        function.edited();
    }

    @Override
    SymbolTable symbols() {
        return function.locals;
    }

    public @Nullable Instruction first() {
        return first;
    }

    /** The first instruction that is no phi, in a block that is valid. */
    public Instruction afterPhis() {
        Instruction at = requireNonNull(first);
        while (at.is(Opcode.PHI)) at = requireNonNull(at.next);
        return at;
    }

    /** The terminator of a block that is valid. */
    public Instruction end() {
        return requireNonNull(terminator());
    }

    public @Nullable Instruction terminator() {
        return last != null && last.opcode().isTerminator() ? last : null;
    }

    /** A snapshot, so the block may be changed on the way through it. */
    public List<Instruction> instructions() {
        List<Instruction> all = new ArrayList<>();
        for (Instruction at = first; at != null; at = at.next) all.add(at);
        return all;
    }

    public List<Block> successors() {
        return last == null ? List.of() : last.successors();
    }

    /** The blocks that branch here, once for each edge. */
    public List<Block> predecessors() {
        List<Block> predecessors = new ArrayList<>();
        for (User user : uses()) {
            if (user instanceof Instruction branch && branch.opcode().isTerminator()) {
                predecessors.add(branch.block());
            }
        }
        return predecessors;
    }

    /** Inserts before {@code following}, or at the end if that is null. */
    public void insert(Instruction instruction, @Nullable Instruction following) {
        Instruction preceding = following == null ? last : following.previous;
        join(preceding, instruction);
        join(instruction, following);
        instruction.setBlock(this);
        symbols().add(instruction);
        function.inserted(instruction);
    }

    void remove(Instruction instruction) {
        symbols().remove(instruction);
        join(instruction.previous, instruction.next);
        instruction.previous = null;
        instruction.next = null;
        instruction.setBlock(null);
        function.bodyEdited();
    }

    private void join(@Nullable Instruction before, @Nullable Instruction after) {
        if (before == null) first = after;
        else before.next = after;
        if (after == null) last = before;
        else after.previous = before;
    }
}
