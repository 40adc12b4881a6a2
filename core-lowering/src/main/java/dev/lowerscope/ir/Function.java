package dev.lowerscope.ir;

import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A function. Its operands are its prefix, prologue and personality, if it has them. */
public final class Function extends Global {
    final SymbolTable locals = new SymbolTable("");
    private final List<Argument> arguments = new ArrayList<>();
    private final List<Block> blocks = new ArrayList<>();

    /** The blocks that are to follow others, the newest first. They join the list when that is next read, all in one sweep. */
    private final Map<Block, Deque<Block>> followers = new HashMap<>(0);

    private final List<String> operandKeywords = new ArrayList<>(0);
    private String convention = "";
    private @Nullable String collector;
    private boolean implicit;
    private String intrinsic = "";
    private Span closingBrace = Span.NONE;

    /** Kept until the body changes, because most passes change little and a walk of the links misses the cache. */
    private @Nullable List<Instruction> snapshot;

    /** Every opcode that it has ever had. */
    private final Set<Opcode> opcodes = EnumSet.noneOf(Opcode.class);

    /** Every type that its instructions or their operands have ever had. */
    private final Set<Type> types = new HashSet<>();

    private @Nullable Type lastNoted;
    private Detail.@Nullable CallSite lastSite;

    public Function(PointerType type, FunctionType signature) {
        super(type, signature);
        for (Type parameter : signature.parameters()) arguments.add(new Argument(this, parameter));
    }

    public FunctionType signature() {
        return (FunctionType) valueType();
    }

    /** For a plain call of it. The calls that a pass makes are alike, and share one. */
    @SuppressWarnings("ReferenceEquality")
    Detail.CallSite callSite(AttributeList attributes) {
        if (lastSite == null || lastSite.attributes() != attributes || lastSite.type() != signature())
            lastSite = new Detail.CallSite(signature(), attributes);
        return lastSite;
    }

    public List<Argument> arguments() {
        return Collections.unmodifiableList(arguments);
    }

    public List<Block> blocks() {
        return Collections.unmodifiableList(settled());
    }

    private List<Block> settled() {
        if (followers.isEmpty()) return blocks;
        Deque<Block> waiting = new ArrayDeque<>(blocks);
        blocks.clear();
        while (!waiting.isEmpty()) {
            Block block = waiting.pop();
            blocks.add(block);
            Deque<Block> added = followers.remove(block);
            if (added != null) added.descendingIterator().forEachRemaining(waiting::push);
        }
        return blocks;
    }

    public Block entry() {
        return blocks.get(0);
    }

    public void append(Block block) {
        blocks.add(block);
        bodyEdited();
    }

    /** Adds a new block after the given one. */
    public Block addBlockAfter(Block preceding, String name, Origin origin) {
        Block block = new Block(this);
        block.setName(name);
        block.setOrigin(origin);
        followers.computeIfAbsent(preceding, unused -> new ArrayDeque<>(2)).push(block);
        edited();
        return block;
    }

    /** Puts the same blocks in another order. */
    public void reorder(List<Block> order) {
        if (order.size() != settled().size())
            throw new IllegalArgumentException("the order has " + order.size() + " of " + blocks.size() + " blocks");
        if (order.equals(blocks)) return;
        blocks.clear();
        blocks.addAll(order);
        bodyEdited();
    }

    /** Removes the blocks with all that is in them. Nothing that stays may refer to them. */
    public void removeBlocks(Set<Block> dead) {
        for (Block block : dead) {
            block.instructions().forEach(Instruction::erase);
            locals.remove(block);
        }
        if (settled().removeIf(dead::contains)) edited();
    }

    /** A snapshot, in the order of the text. */
    public List<Instruction> instructions() {
        List<Instruction> known = snapshot;
        if (known != null) return known;
        List<Instruction> all = new ArrayList<>();
        for (Block block : settled()) {
            for (Instruction at = block.first(); at != null; at = at.next) all.add(at);
        }
        snapshot = List.copyOf(all);
        return snapshot;
    }

    /** The same for some opcodes. */
    public List<Instruction> instructions(Opcode first, Opcode... others) {
        Set<Opcode> wanted = EnumSet.of(first, others);
        return Collections.disjoint(wanted, opcodes) ? List.of() : instructions(each -> wanted.contains(each.opcode()));
    }

    /** The direct calls of some functions, in the order of the text. */
    public List<Instruction> calls(Predicate<Function> wanted) {
        return instructions(each -> each.isCall() && each.callee() instanceof Function callee && wanted.test(callee));
    }

    private List<Instruction> instructions(Predicate<Instruction> wanted) {
        List<Instruction> found = new ArrayList<>();
        for (Instruction instruction : instructions()) {
            if (wanted.test(instruction)) found.add(instruction);
        }
        return found;
    }

    void inserted(Instruction instruction) {
        opcodes.add(instruction.opcode());
        note(instruction.type());
        for (int i = 0; i < instruction.operandCount(); i++)
            note(instruction.operand(i).type());
        bodyEdited();
    }

    @SuppressWarnings("ReferenceEquality")
    void note(Type type) {
        if (type == lastNoted) return;
        lastNoted = type;
        types.add(type);
    }

    /** False only if none of its instructions {@linkplain Instruction#mentions mentions} such a type. Spares a pass the walk. */
    public boolean mayMention(Predicate<Type> kind) {
        return types.stream().anyMatch(kind);
    }

    void bodyEdited() {
        snapshot = null;
        edited();
    }

    /** The argument, block or instruction of that name. */
    public @Nullable Value local(String name) {
        return locals.get(name);
    }

    @Override
    public boolean isDeclaration() {
        return blocks.isEmpty();
    }

    /** The calling convention as written, or "". */
    public String convention() {
        return convention;
    }

    public void setConvention(String convention) {
        if (!convention.equals(this.convention)) edited();
        this.convention = convention;
    }

    public @Nullable String collector() {
        return collector;
    }

    public void setCollector(String collector) {
        this.collector = collector;
    }

    /** What each operand is: {@code prefix}, {@code prologue} or {@code personality}. */
    public List<String> operandKeywords() {
        return Collections.unmodifiableList(operandKeywords);
    }

    public void addOperand(String keyword, Value value) {
        operandKeywords.add(keyword);
        setOperands(Stream.concat(operands().stream(), Stream.of(value)).toList());
    }

    /** Whether this is an intrinsic that the source calls without declaring it. */
    public boolean isImplicit() {
        return implicit;
    }

    void setImplicit(boolean implicit) {
        this.implicit = implicit;
    }

    /** For a name that starts with {@code llvm.}, that name without the type suffixes that we know; else "". */
    public String intrinsic() {
        return intrinsic;
    }

    public boolean isIntrinsic() {
        return !intrinsic.isEmpty();
    }

    void setIntrinsic(String intrinsic) {
        this.intrinsic = intrinsic;
    }

    /** Makes this an intrinsic that no target knows, whatever its name. */
    public void setUnknownIntrinsic() {
        intrinsic = Intrinsics.UNKNOWN;
    }

    public Span closingBrace() {
        return closingBrace;
    }

    public void setClosingBrace(Span closingBrace) {
        this.closingBrace = closingBrace;
    }
}
