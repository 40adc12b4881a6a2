package dev.lowerscope.transform.flow;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.CallGraph;
import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.metadata.DebugInfo;
import dev.lowerscope.ir.metadata.DebugRecord;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Replaces calls with the bodies of their callees. */
public final class Inliner {
    /** Inlining can double a function with each level of calls. */
    private static final int MOST_INSTRUCTIONS = 2_000_000;

    private static final String RULE = "inline";

    private final PassContext context;
    private final Instruction call;
    private final Function callee;
    private final Map<Value, Value> copies = new HashMap<>();
    private final Map<MetadataNode, MetadataNode> locations = new HashMap<>();
    private final List<Instruction> made = new ArrayList<>();

    private Inliner(PassContext context, Instruction call, Function callee) {
        this.context = context;
        this.call = call;
        this.callee = callee;
    }

    /** Leaves the function without any call of a function that has a body. */
    public static void flatten(PassContext context, Function function, CallGraph graph) {
        flatten(context, function, graph, callee -> true, "which a shader cannot be");
    }

    /**
     * Inlines into the entry points some functions, and all that lead to them. What is then unused and not exported is
     * removed. {@code why} ends the error for one that is recursive.
     */
    public static void intoEntries(
            PassContext context, Collection<Function> functions, Predicate<Function> isEntry, String why) {
        if (functions.isEmpty()) return;
        Set<Function> leading = new LinkedHashSet<>();
        for (Deque<Function> waiting = new ArrayDeque<>(functions); !waiting.isEmpty(); ) {
            Function function = waiting.pop();
            if (leading.add(function)) function.users().forEach(user -> waiting.add(user.function()));
        }
        CallGraph graph = new CallGraph(context.module());
        leading.stream().filter(isEntry).forEach(entry -> flatten(context, entry, graph, leading::contains, why));
        for (Deque<Function> waiting = new ArrayDeque<>(leading); !waiting.isEmpty(); ) {
            Function function = waiting.pop();
            if (function.isUsed()
                    || isEntry.test(function)
                    || !function.linkage().isDiscardable()
                    || !leading.remove(function)) continue;
            function.instructions().stream()
                    .map(Instruction::calledFunction)
                    .filter(leading::contains)
                    .forEach(waiting::add);
            context.module().remove(function);
        }
    }

    /** The same for the callees that are {@code wanted}. */
    public static void flatten(
            PassContext context, Function function, CallGraph graph, Predicate<Function> wanted, String why) {
        if (growth(function, callee -> wanted.test(callee) && !graph.isRecursive(callee)) > MOST_INSTRUCTIONS)
            throw new Rejection(
                    Kind.LIMIT,
                    function.span(),
                    "inlining makes more than " + Words.count(MOST_INSTRUCTIONS, "instruction"));
        for (List<Instruction> fresh = function.instructions(); !fresh.isEmpty(); ) {
            List<Instruction> next = new ArrayList<>();
            context.forEachBackwards(fresh, call -> {
                Function callee = call.calledFunction();
                if (callee == null || callee.isDeclaration() || !call.is(Opcode.CALL) || !wanted.test(callee)) return;
                if (graph.isRecursive(callee))
                    throw Rejection.unsupported("@" + callee.label() + " is recursive, " + why);
                FunctionType type = call.callSite().type();
                if (!callee.signature().equals(type) || type.variadic())
                    throw Rejection.unsupported("@" + callee.label() + " cannot be called as " + type);
                next.addAll(new Inliner(context, call, callee).inline());
            });
            fresh = next;
        }
    }

    /** How many instructions would be copied into the function, as far as the limit. */
    private static long growth(Function function, Predicate<Function> inlined) {
        Map<Function, List<Function>> calls = new HashMap<>();
        List<Function> callersFirst = ControlFlow.reversePostOrder(
                function,
                caller -> calls.computeIfAbsent(
                        caller,
                        unused -> caller.calls(callee -> !callee.isDeclaration() && inlined.test(callee)).stream()
                                .map(call -> requireNonNull(call.calledFunction()))
                                .toList()));
        Map<Function, Long> growths = new HashMap<>();
        for (int i = callersFirst.size() - 1; i >= 0; i--) {
            long sum = requireNonNull(calls.get(callersFirst.get(i))).stream()
                    .mapToLong(callee -> callee.instructions().size() + growths.getOrDefault(callee, 0L))
                    .sum();
            growths.put(callersFirst.get(i), Math.min(sum, MOST_INSTRUCTIONS + 1));
        }
        return requireNonNull(growths.get(function));
    }

    private List<Instruction> inline() {
        Origin origin = context.origin(call.span(), RULE);
        for (int i = 0; i < callee.arguments().size(); i++)
            copies.put(callee.arguments().get(i), argument(i));
        Block head = call.block();
        Block tail = Branching.splitBefore(call, origin);
        Block last = head;
        for (Block block : callee.blocks()) {
            Origin place = context.origin(block.origin().span(), RULE);
            last = head.function().addBlockAfter(last, block.derivedName(".i"), place);
            copies.put(block, last);
        }
        Branching.terminate(head, Opcode.BR, List.of(copyOf(callee.entry())), origin);
        List<Value> returned = new ArrayList<>();
        for (Instruction original : callee.instructions()) {
            Block block = (Block) copyOf(original.block());
            if (DebugRecord.is(original)) {
                copyRecord(original, block);
                continue;
            }
            if (!original.is(Opcode.RET)) {
                copy(original, block);
                continue;
            }
            if (original.operandCount() > 0) returned.addAll(List.of(original.operand(0), block));
            Branching.terminate(block, Opcode.BR, List.of(tail), context.origin(original.span(), RULE));
        }
        made.forEach(copy ->
                copy.setOperands(copy.operands().stream().map(this::copyOf).toList()));
        returned.replaceAll(this::copyOf);
        if (returned.isEmpty()) call.erase();
        else
            context.replace(
                    call, RULE, builder -> returned.size() == 2 ? returned.get(0) : builder.phi(call.type(), returned));
        return made;
    }

    private Value copyOf(Value value) {
        return copies.getOrDefault(value, value);
    }

    /** A {@code byval} parameter is the callee's own copy. */
    private Value argument(int index) {
        Type type = callee.attributes().parameter(index).type("byval");
        if (type == null) return call.operand(index);
        Value slot = context.atEntry(call, RULE).alloca(type, 0);
        IrBuilder builder = context.before(call, RULE);
        builder.store(builder.load(type, call.operand(index), 1), slot, 1);
        return slot;
    }

    /** Empty if the call has no location. */
    private Optional<MetadataNode> inlined(MetadataNode location) {
        return Optional.ofNullable(DebugInfo.locationOf(call))
                .map(site -> DebugInfo.inlined(location, site, locations));
    }

    /** One whose value comes later in the text is left out. */
    private void copyRecord(Instruction original, Block block) {
        DebugRecord.of(original)
                .filter(record -> original.is(Opcode.DEBUG_RECORD)
                        && (record.value() instanceof Constant || copies.containsKey(record.value())))
                .flatMap(record -> inlined(record.location())
                        .map(place -> record.of(copyOf(requireNonNull(record.value())), place)))
                .ifPresent(record -> block.insert(record.toInstruction(context.origin(original.span(), RULE)), null));
    }

    private void copy(Instruction original, Block block) {
        Instruction copy = new Instruction(
                original.opcode(), original.flags(), original.detail(), original.type(), original.operands());
        copy.setName(original.derivedName(""));
        copy.setOrigin(context.origin(original.span(), RULE));
        MetadataNode location = DebugInfo.locationOf(original);
        Optional<Metadata.Attachment> moved =
                Optional.ofNullable(location).flatMap(this::inlined).map(node -> new Metadata.Attachment("dbg", node));
        copy.setAttachments(Stream.concat(
                        moved.stream(),
                        original.attachments().stream()
                                .filter(attachment -> !attachment.kind().equals("dbg")))
                .toList());
        Block entry = block.function().entry();
        if (original.is(Opcode.ALLOCA) && original.operandCount() == 0) entry.insert(copy, entry.first());
        else block.insert(copy, null);
        copies.put(original, copy);
        made.add(copy);
    }
}
