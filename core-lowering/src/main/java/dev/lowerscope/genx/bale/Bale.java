package dev.lowerscope.genx.bale;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.genx.table.Category;
import dev.lowerscope.genx.table.Field;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The LLVM instructions that make one vISA instruction. Its head is the last of them, whose value it gives.
 *
 * @param main the one that computes; null if the bale only moves its source
 * @param form null for a move, and for what is no arithmetic and no message, such as a phi or a branch
 * @param saturation an {@code llvm.genx.sat} of the main one
 * @param write a {@code wrregion} or a {@code wrpredregion} of the result
 */
public record Bale(
        Instruction head,
        @Nullable Instruction main,
        @Nullable InstructionForm form,
        List<Source> sources,
        @Nullable Guard guard,
        @Nullable Instruction saturation,
        @Nullable Instruction write) {

    /** The largest bale with this head. Refuses the head if one of the instructions is malformed. */
    public static Bale endingIn(GenxContext context, Instruction head) {
        context.requireWellFormed(head);
        if (Region.isWrite(head)) return writing(context, head);
        if (Source.isOnlyAnOperand(head)) return move(context, head, head, null, null);
        if (Calls.is(head, Calls.WRITE_PREDICATE)
                && head.operand(1) instanceof Instruction compare
                && (compare.is(Opcode.ICMP) || compare.is(Opcode.FCMP))
                && servesOnly(compare, head)
                && Elements.isExecutionSize(compare.lanes())
                && Guard.canStartAt(head.operand(2).asIndex(), compare.lanes(), context.platform())
                && Widths.fits(context, endingIn(context, compare)))
            return endingIn(context, compare).into(head, null);
        if (isSaturation(head)
                && head.operand(0) instanceof Instruction main
                && servesOnly(main, head)
                && !Source.isOnlyAnOperand(main)
                && !isSaturation(main)) {
            Bale inner = computing(context, main);
            if (inner.form != null && inner.form.saturable() && inner.form.separable())
                return new Bale(head, main, inner.form, inner.sources, inner.guard, head, null);
        }
        return computing(context, head);
    }

    /** After a conversion to 8-bit floats, a saturating truncation of bytes to bytes asks for the greatest number in place of infinity. */
    private static boolean isSaturation(Instruction call) {
        return Calls.is(call, "llvm.genx.sat")
                || ((Calls.is(call, "llvm.genx.uutrunc.sat") || Calls.is(call, "llvm.genx.sstrunc.sat"))
                        && call.type().equals(call.operand(0).type()));
    }

    private static Bale computing(GenxContext context, Instruction main) {
        context.requireWellFormed(main);
        InstructionForm form = InstructionForm.of(context, main);
        List<Source> sources = form == null
                ? List.of()
                : form.operands().stream()
                        .map(field -> Source.of(context, main.operand(field.argument()), field, form))
                        .toList();
        int flags = guardOperand(main, form);
        Guard guard = null;
        // A goto starts at the first flag, as an instruction of all lanes must.
        int lanes = main.calls(Masks.GOTO) ? Platform.MOST_LANES : main.lanes();
        if (flags >= 0 && main.isCall() && form != null)
            guard = Guard.unlessTrue(context, main.operand(flags), form.lanes());
        else if (flags >= 0) guard = Guard.of(context, main.operand(flags), lanes);
        return new Bale(main, main, form, sources, guard, null, null);
    }

    /** The place of the operand that predicates the instruction; -1 if none does. */
    public static int guardOperand(Instruction main, @Nullable InstructionForm form) {
        if (main.is(Opcode.SELECT) || (main.is(Opcode.BR) && main.operandCount() > 1)) return 0;
        if (main.calls(Masks.GOTO)) return 2;
        Field field =
                form == null || form.call() == null ? null : form.call().op().field(Category.PREDICATION);
        return field == null ? -1 : field.argument();
    }

    private static Bale writing(GenxContext context, Instruction write) {
        Region region = Region.of(write);
        Guard mask = Guard.unlessTrue(context, write.operand(7), region.lanes());
        if (write.operand(1) instanceof Instruction value
                && servesOnly(value, write)
                && !Source.isOnlyAnOperand(value)
                && !Region.isWrite(value)) {
            Bale inner = endingIn(context, value);
            if (inner.canWrite(context, write, region, mask != null)) return inner.into(write, mask);
        }
        return move(context, write, write.operand(1), mask, write);
    }

    private boolean canWrite(GenxContext context, Instruction wrregion, Region region, boolean masked) {
        if (form == null || form.result() == null || (masked && (guard != null || !form.predicable()))) return false;
        if (!form.takes(form.result(), region, context.platform())) return false;
        if (form.call() == null || form.call().op().isArithmetic()) return true;
        // What has an effect must stay in its place, and what a message keeps must come from the vector that it writes.
        Field kept = form.call().op().field(Category.TWOADDR);
        return head.next() == wrregion
                && (kept == null || Blank.isUndefined(form.call().value(kept)));
    }

    private Bale into(Instruction newWrite, @Nullable Guard mask) {
        return new Bale(newWrite, main, form, sources, mask == null ? guard : mask, saturation, newWrite);
    }

    private static Bale move(
            GenxContext context, Instruction head, Value value, @Nullable Guard mask, @Nullable Instruction write) {
        return new Bale(
                head, null, null, List.of(Source.of(context, value, InstructionForm.MOVED, null)), mask, null, write);
    }

    /** Whether the value has this one use, in its own block, so that computing it there costs nothing more. */
    public static boolean servesOnly(Instruction value, Instruction user) {
        return value.block() == user.block() && value.hasOneUse();
    }

    /** The value before it is written into a region. */
    public Value result() {
        return write == null ? head : write.operand(1);
    }

    public int lanes() {
        return form != null ? form.lanes() : result().lanes();
    }

    public boolean isSeparable() {
        return form != null ? form.separable() : main == null;
    }

    /** The part of the head's vector that it writes. */
    public Region destination() {
        return write != null && Region.isWrite(write) ? Region.of(write) : Region.whole(head.type());
    }

    /** Its instructions besides the head, users before what they use. */
    public List<Instruction> members() {
        Set<Instruction> members = new LinkedHashSet<>();
        if (saturation != null) members.add(saturation);
        if (main != null) members.add(main);
        if (guard != null) members.addAll(guard.members());
        sources.forEach(source -> members.addAll(source.members()));
        members.remove(head);
        return List.copyOf(members);
    }

    /** The values that it reads from registers, and the constants that it takes. */
    public List<Value> inputs() {
        List<Value> inputs = new ArrayList<>();
        if (write != null) inputs.add(write.operand(0));
        if (guard != null) inputs.add(guard.root());
        sources.forEach(source -> inputs.add(source.root()));
        for (Source source : sources) addIndex(inputs, source.region());
        if (write != null) addIndex(inputs, destination());
        if (main != null) {
            BitSet folded = new BitSet();
            sources.forEach(source -> folded.set(source.field().argument()));
            int flags = guardOperand(main, form);
            for (int i = 0; i < main.operandCount(); i++) {
                if (!folded.get(i) && i != flags) inputs.add(main.operand(i));
            }
        }
        return inputs;
    }

    private static void addIndex(List<Value> inputs, Region region) {
        if (region.index() != null) inputs.add(region.index());
    }

    /** The bales that a function's effects need, by their heads. A head that is malformed is refused and left out. */
    public static Map<Instruction, Bale> of(GenxContext context, Function function, Predicate<Instruction> alsoWanted) {
        List<Instruction> roots = new ArrayList<>();
        context.forEach(ControlFlow.instructionsInOrder(function), instruction -> {
            if (alsoWanted.test(instruction) || context.hasEffect(instruction)) roots.add(headOf(context, instruction));
        });
        Map<Instruction, Bale> bales = new HashMap<>();
        Set<Instruction> seen = new HashSet<>(roots);
        for (List<Instruction> wave = roots; !wave.isEmpty(); ) {
            List<Instruction> next = new ArrayList<>();
            context.pass().forEach(wave, head -> {
                Bale bale = endingIn(context, head);
                bales.put(head, bale);
                for (Value input : bale.inputs()) {
                    if (input instanceof Instruction needed && seen.add(needed)) next.add(needed);
                }
            });
            wave = next;
        }
        return bales;
    }

    /** A message that writes a region is the bale of that write. */
    private static Instruction headOf(GenxContext context, Instruction effect) {
        Instruction next = effect.next();
        if (next == null || !Region.isWrite(next) || !effect.hasOneUse()) return effect;
        return endingIn(context, next).main == effect ? next : effect;
    }
}
