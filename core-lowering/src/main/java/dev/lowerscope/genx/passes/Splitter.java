package dev.lowerscope.genx.passes;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.genx.bale.Bale;
import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.Guard;
import dev.lowerscope.genx.bale.Region;
import dev.lowerscope.genx.bale.Source;
import dev.lowerscope.genx.bale.Widths;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.table.Modifier;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.transform.Members;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Replaces one bale with its pieces. */
final class Splitter {
    private final GenxContext context;
    private final SplitPredicates predicates;
    private final Bale bale;
    private final Instruction head;

    /** The result so far: one vector, or one for each member of a struct. */
    private final List<Value> joined = new ArrayList<>();

    /** The elements that the pieces so far have written. */
    private final BitSet overwritten = new BitSet();

    Splitter(GenxContext context, SplitPredicates predicates, Bale bale) {
        this.context = context;
        this.predicates = predicates;
        this.bale = bale;
        this.head = bale.head();
        if (bale.write() != null) joined.add(head.operand(0));
        else if (head.type() instanceof StructType struct)
            struct.parts().forEach(member -> joined.add(Constant.undef(member)));
        else if (!head.type().isVoid()) joined.add(Constant.undef(head.type()));
    }

    void split(List<Widths.Piece> pieces) {
        NavigableMap<Integer, Value> results = new TreeMap<>();
        String reason = "";
        for (Widths.Piece piece : pieces) {
            // The last piece is short for the same reason as the one before it.
            if (!piece.reason().isEmpty()) reason = "split: " + piece.reason();
            IrBuilder b = context.pass().before(head, requireNonNullElse(bale.main(), head), reason);
            Value result = compute(b, piece);
            results.put(piece.start(), result);
            join(b, result, piece);
        }
        if (Elements.isPredicate(head.type())) predicates.add(joined.get(0), results);
        List<Value> operands = List.copyOf(head.operands());
        if (head.type() instanceof StructType) Members.replace(context.pass().before(head, reason), head, joined::get);
        else if (joined.isEmpty()) head.erase();
        else head.replaceWith(joined.get(0));
        // A message is not swept, as it has an effect; but its pieces have it now.
        Instruction main = bale.main();
        if (main != null && main.isPlaced() && !context.isPure(main)) {
            operands = List.copyOf(main.operands());
            main.erase();
        }
        context.sweep(operands);
    }

    private Value compute(IrBuilder b, Widths.Piece piece) {
        Instruction main = bale.main();
        if (main == null) return source(b, bale.sources().get(0), piece);
        Map<Integer, Value> folded = new HashMap<>();
        bale.sources().forEach(source -> folded.put(source.field().argument(), source(b, source, piece)));
        int flags = Bale.guardOperand(main, bale.form());
        if (flags >= 0 && bale.guard() != null) folded.put(flags, guard(b, bale.guard(), piece));
        Value result = copy(b, main, folded, piece);
        return bale.saturation() == null ? result : copy(b, bale.saturation(), Map.of(0, result), piece);
    }

    private Value source(IrBuilder b, Source source, Widths.Piece piece) {

        if (source.region().lanes() != bale.lanes() || source.field().has(Modifier.FIXED4))
            return source.members().isEmpty() ? source.root() : source.members().get(0);
        Value value = source.read() == null
                ? lanes(b, source.root(), piece)
                : read(b, source.root(), slice(source.region(), piece));
        for (int i = source.modifiers().size() - 1; i >= 0; i--) {
            Instruction modifier = source.modifiers().get(i);
            value = copy(b, modifier, Map.of(Source.modifiedOperand(modifier), value), piece);
        }
        return value;
    }

    private static Region slice(Region region, Widths.Piece piece) {
        return region.slice(piece.start(), piece.lanes()).orElseThrow();
    }

    /** Reading the vector as far as it is written, where that is the same, lets the write happen in place. */
    private Value read(IrBuilder b, Value vector, Region region) {
        boolean untouched = bale.write() != null
                && vector == head.operand(0)
                && !(vector instanceof Constant)
                && region.index() == null
                && bale.destination().index() == null
                && Arrays.stream(region.elements()).noneMatch(overwritten::get);
        return Calls.read(b, untouched ? joined.get(0) : vector, region);
    }

    private Value guard(IrBuilder b, Guard guard, Widths.Piece piece) {
        if (guard.root().lanes() == 1)
            return guard.members().isEmpty() ? guard.root() : guard.members().get(0);
        Value flags = predicates.read(b, guard.root(), guard.offset() + piece.start(), piece.lanes());
        return guard.inverted() ? b.xor(flags, 1) : flags;
    }

    /** The piece's lanes of an operand; the operand itself if it does not go by lane. */
    private Value lanes(IrBuilder b, Value operand, Widths.Piece piece) {
        Type type = operand.type();
        if (!type.isVector() || type.lanes() != bale.lanes()) return operand;
        return Elements.isPredicate(type)
                ? predicates.read(b, operand, piece.start(), piece.lanes())
                : read(b, operand, Region.strided(type, piece.start(), piece.lanes(), 1));
    }

    /** The same operation on the piece's lanes, with some operands given. */
    private Value copy(IrBuilder b, Instruction model, Map<Integer, Value> given, Widths.Piece piece) {
        List<Value> operands = new ArrayList<>();
        for (int i = 0; i < (model.isCall() ? model.arguments().size() : model.operandCount()); i++) {
            operands.add(given.containsKey(i) ? given.get(i) : lanes(b, model.operand(i), piece));
        }
        Type type = narrowed(model.type(), piece.lanes());
        b.named(model.derivedName(".split" + piece.start()));
        if (!model.isCall()) return b.insert(model.opcode(), model.flags(), model.detail(), type, operands);
        Function callee = requireNonNull(model.calledFunction());
        String name = callee.label().replaceAll("\\.v" + bale.lanes() + "(?=[a-z])", ".v" + piece.lanes());
        FunctionType signature = FunctionType.taking(type, operands);
        Function narrow =
                b.module().declare(name, signature, callee.attributes().function(), b.declarationOrigin());
        Instruction call = b.call(narrow, operands, model.flags(), AttributeList.EMPTY);
        call.keepFlags(Flag::isFastMath);
        return call;
    }

    private static Type narrowed(Type type, int lanes) {
        if (type instanceof StructType)
            return StructType.literal(
                    type.parts().stream().map(member -> narrowed(member, lanes)).toList(), false);
        return type.isVector() ? new VectorType(type.scalar(), lanes) : type;
    }

    private void join(IrBuilder b, Value result, Widths.Piece piece) {
        String name = head.derivedName(".join" + piece.start());
        if (bale.write() == null) {
            for (int i = 0; i < joined.size(); i++) {
                Value part = result.type() instanceof StructType ? b.extractValue(result, i) : result;
                joined.set(i, Calls.join(b, joined.get(i), part, piece.start()));
                joined.get(i).setName(name);
            }
            return;
        }
        Region region = slice(bale.destination(), piece);
        Guard mask = Constants.isSplatOf(head.operand(7), -1) ? null : bale.guard();
        Value flags = mask == null ? ConstantInt.i1(true) : guard(b, mask, piece);
        joined.set(0, Calls.write(b, joined.get(0), result, region, flags));
        joined.get(0).setName(name);
        if (region.index() == null) Arrays.stream(region.elements()).forEach(overwritten::set);
    }
}
