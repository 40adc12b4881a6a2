package dev.lowerscope.genx.passes;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.genx.bale.Bale;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.Region;
import dev.lowerscope.genx.bale.Source;
import dev.lowerscope.genx.bale.Widths;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Value;
import dev.lowerscope.source.Span;
import dev.lowerscope.target.ModuleTable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The pass {@code genx-legalize}: splits each bale into pieces that one instruction can do. A piece reads its lanes with
 * {@code rdregion} and joins its result to the others with {@code wrregion}; both are free, as they join its bale.
 */
public final class Legalization {
    public static final String NAME = "genx-legalize";

    private final GenxContext context;
    private final SplitPredicates predicates = new SplitPredicates();

    /** The heads of the bales, as of this revision of the function. */
    private Set<Instruction> heads = Set.of();

    private int revision = -1;

    private Legalization(GenxContext context) {
        this.context = context;
    }

    public static void run(GenxContext context, Function function) {
        new Legalization(context).legalize(function);
    }

    /**
     * Predicates go first, because their users must follow their pieces. The rest goes backward, so that a value that one
     * user folds in and another needs whole is still there to be folded.
     */
    private void legalize(Function function) {
        context.forEach(heads(function, head -> Elements.isPredicate(head.type())), this::legalizePredicate);
        context.forEach(heads(function, head -> !context.isPure(head) || isWrittenMessage(head)), this::legalize);
        context.pass().forEachBackwards(heads(function, head -> true), head -> {
            context.requireWellFormed(head);
            legalize(head);
        });
    }

    private boolean isWrittenMessage(Instruction head) {
        return Region.isWrite(head) && head.operand(1) instanceof Instruction value && !context.isPure(value);
    }

    private List<Instruction> heads(Function function, Predicate<Instruction> wanted) {
        List<Instruction> all = ControlFlow.instructionsInOrder(function);
        if (all.stream().noneMatch(wanted)) return List.of();
        if (revision != function.revision())
            heads = Bale.of(context, function, instruction -> !instruction.isUsed())
                    .keySet();
        revision = function.revision();
        return all.stream().filter(heads::contains).filter(wanted).toList();
    }

    /** Pieces that are too narrow cannot share a predicate register, so the regions that cause them are copied first. */
    private void legalizePredicate(Instruction head) {
        Bale bale = Bale.endingIn(context, head);
        if (bale.isSeparable() && plan(bale).stream().anyMatch(piece -> isNeedlesslyNarrow(bale, piece))) {
            bale.sources().stream()
                    .map(Source::read)
                    .filter(read -> read != null && read.isPlaced())
                    .forEach(this::legalize);
        }
        legalize(head);
    }

    private boolean isNeedlesslyNarrow(Bale bale, Widths.Piece piece) {
        int natural = Integer.highestOneBit(bale.lanes() - piece.start());
        return piece.lanes() < Math.min(natural, context.platform().predicateStep())
                || piece.start() % piece.lanes() != 0;
    }

    private void legalize(Instruction head) {
        Bale bale = Bale.endingIn(context, head);
        if (!bale.isSeparable()) return;
        List<Widths.Piece> pieces = plan(bale);
        if (pieces.size() > 1) new Splitter(context, predicates, bale).split(pieces);
    }

    private List<Widths.Piece> plan(Bale bale) {
        List<Widths.Piece> pieces = new ArrayList<>();
        List<Value> flags =
                bale.guard() != null ? List.of(bale.guard().root()) : bale.write() == null ? bale.inputs() : List.of();
        int offset = bale.guard() == null ? 0 : bale.guard().offset();
        for (int start = 0;
                start < bale.lanes();
                start += pieces.get(pieces.size() - 1).lanes()) {
            int most = bale.lanes() - start;
            for (Value predicate : flags) most = Math.min(most, predicates.lanesTogether(predicate, offset + start));
            pieces.add(Widths.next(context, bale, start, most));
        }
        return pieces;
    }

    /** Each line that was split, and why. */
    public static List<ModuleTable> describeSplits(IrModule module) {
        record Split(Span place, List<String> row) {}
        Set<Split> splits = new LinkedHashSet<>();
        for (Instruction piece : module.instructions()) {
            if (piece.origin().pass().equals(NAME))
                splits.add(new Split(
                        piece.span(),
                        List.of(piece.function().label(), piece.origin().rule())));
        }
        if (splits.isEmpty()) return List.of();
        List<List<String>> rows = splits.stream().map(Split::row).toList();
        List<Span> places = splits.stream().map(Split::place).toList();
        return List.of(new ModuleTable("Splits", List.of("Function", "Why"), rows, places));
    }
}
