package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.lowerscope.genx.bale.Bale;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.Source;
import dev.lowerscope.genx.platform.AddressSpaces;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.table.Category;
import dev.lowerscope.genx.table.Field;
import dev.lowerscope.genx.table.GenxOp;
import dev.lowerscope.genx.table.Modifier;
import dev.lowerscope.genx.table.OpCall;
import dev.lowerscope.genx.table.Syntax;
import dev.lowerscope.genx.visa.DataType;
import dev.lowerscope.genx.visa.Operand;
import dev.lowerscope.genx.visa.Operand.Destination;
import dev.lowerscope.genx.visa.Operand.Encoded;
import dev.lowerscope.genx.visa.Operand.ExecutionSize;
import dev.lowerscope.genx.visa.Operand.Variable;
import dev.lowerscope.genx.visa.VisaInstruction;
import dev.lowerscope.genx.visa.VisaInstruction.Predication;
import dev.lowerscope.genx.visa.VisaInstruction.Reduction;
import dev.lowerscope.genx.visa.VisaOpcode;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Rejection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Emits the call of an intrinsic, by finding an operand for each hole in its row's syntax. */
final class CallEmitter {
    /** Where the second half of a block scale starts, in bytes. */
    private static final int SECOND_HALF = 32;

    /** The entries of a table of 4-bit numbers. */
    private static final int TABLE = 16;

    /** The indices of the binding table that stand for a kind of memory. */
    private static final Map<Integer, Variable> SPECIAL_SURFACES =
            Map.of(AddressSpaces.LOCAL_SURFACE, Variable.LOCAL_MEMORY, 255, Variable.SCRATCH);

    private final Registers registers;
    private final Variables variables;
    private final Code code;
    private final KernelEmitter kernel;
    private final Bale bale;
    private final OpCall call;
    private final Formats formats;

    CallEmitter(GenxContext context, Registers registers, KernelEmitter kernel, Bale bale, OpCall call) {
        this.registers = registers;
        this.variables = kernel.variables();
        this.code = kernel.code();
        this.kernel = kernel;
        this.bale = bale;
        this.call = call;
        this.formats = new Formats(context.ops(), call, kernel.hasWideAddresses());
    }

    void emit() {
        GenxOp op = call.op();
        Syntax syntax = op.syntaxes().stream()
                .filter(each -> each.guard().isEmpty()
                        || call.number(requireNonNull(op.field(each.guard()))) == each.guardValue())
                .findFirst()
                .orElseThrow(() -> Rejection.unsupported(
                        "cannot write " + op.name() + " (" + op.opcode() + ") as vISA",
                        "its row has no syntax; a row in your own table can give it one"));
        Predication predication = registers.predication(bale);
        // The sources go first: they must be where they are before the result takes a variable over.
        Map<Syntax.Hole, Operand> operands = new HashMap<>();
        syntax.holes().stream()
                .sorted(Comparator.comparing(this::isResult))
                .forEach(hole -> operands.computeIfAbsent(hole, this::fill));
        List<Operand.Group> words = Template.words(syntax, hole -> requireNonNull(operands.get(hole)));
        Variable overflow = Template.leadingFlags(words.get(0));
        if (overflow == null) add(predication, words);
        else add(new Predication(overflow, Reduction.NONE, false), words.subList(1, words.size()));
    }

    private void add(@Nullable Predication predication, List<Operand.Group> words) {
        // A user's row may run an operand into its first word, which then names no opcode that we could know.
        boolean named = words.get(0).parts().stream().allMatch(Encoded.class::isInstance);
        List<Encoded> names = named ? Template.names(words.get(0)) : List.of(new Encoded(0, ""));
        List<Operand> rest =
                words.stream().skip(named ? 1 : 0).map(Template::operand).toList();
        ExecutionSize size = !rest.isEmpty() && rest.get(0) instanceof ExecutionSize first ? first : null;
        code.add(new VisaInstruction(
                predication,
                new VisaOpcode(names.get(0).name()),
                List.copyOf(names.subList(1, names.size())),
                size,
                List.copyOf(rest.subList(size == null ? 0 : 1, rest.size())),
                call.op().name(),
                BaleEmitter.reason(bale),
                code.origin()));
    }

    private boolean isResult(Syntax.Hole hole) {
        Field field = call.op().field(hole.name());
        return field != null && field.argument() == Field.RESULT;
    }

    private Operand fill(Syntax.Hole hole) {
        Field field = call.op().field(hole.name());
        if (field == null) return fixed(hole.name());
        if (!Formats.wantsOperand(hole)) return formats.apply(field, hole.formats());
        boolean bare = hole.formats().contains("bare");
        boolean result = field.argument() == Field.RESULT;
        return switch (field.category()) {
            case NULLRAW -> raw(Variable.NULL, 0, bare);
            case RAW -> {
                if (result) yield new Destination(rawResult(field, bare));
                if (hole.formats().contains("further")) yield further(field);
                List<Operand> sources =
                        sourcesOf(field).map(source -> raw(source, bare)).toList();
                if (sources.size() == 1 && !field.variadic()) yield sources.get(0);
                List<String> spaces = IntStream.rangeClosed(0, sources.size())
                        .mapToObj(i -> i == 0 || i == sources.size() ? "" : " ")
                        .toList();
                yield new Operand.Group(sources, spaces);
            }
            case GENERAL ->
                result
                        ? generalResult(field, hole)
                        : general(sourcesOf(field).findFirst().orElseThrow(), hole);
            case PREDICATE -> {
                Variable flags = registers.home(call.value(field));
                yield result ? new Destination(flags) : flags;
            }
            case SURFACE ->
                requireNonNullElseGet(
                        SPECIAL_SURFACES.get(call.value(field).asIndex()), () -> bind(Variable.Kind.SURFACE, field));
            case PREDEF_SURFACE -> Variable.BINDLESS;
            case PREDEF_SAMPLER -> Variable.BINDLESS_SAMPLER;
            case SAMPLER -> bind(Variable.Kind.SAMPLER, field);
            default -> formats.apply(field, List.of());
        };
    }

    private Operand fixed(String hole) {
        Field result = call.op().fieldFor(Field.RESULT);
        return switch (hole) {
            case "size" ->
                call.op().ignoresExecutionMask() ? ExecutionSize.noMask(bale.lanes()) : BaleEmitter.size(bale);
            case "sat" -> {
                boolean saturates =
                        bale.saturation() != null || (result != null && result.has(Modifier.SATURATION_SATURATE));
                yield new Encoded(0, saturates ? "." + VisaInstruction.SATURATE.name() : "");
            }
            default -> {
                int index = hole.equals("result0") ? 0 : 1;
                Variable member = registers.member(call.instruction(), index);
                if (member.kind() == Variable.Kind.PREDICATE) yield new Destination(member);
                yield code.destination(
                        member, DataType.of(call.instruction().type().parts().get(index), true), 0);
            }
        };
    }

    private Stream<Source> sourcesOf(Field field) {
        return bale.sources().stream().filter(source -> source.field().name().equals(field.name()));
    }

    private DataType typeOf(Field field, Type type) {
        if (type.scalar() == FloatType.BFLOAT && call.op().takesBfloat()) return DataType.BF;
        Field sign = call.op().field(field.signFrom());
        return DataType.of(type, sign == null ? field.isUnsigned() : call.number(sign) == 0);
    }

    private Operand general(Source source, Syntax.Hole hole) {
        Type type = source.root().type();
        List<String> formats = hole.formats();
        boolean origin = formats.contains("origin") || formats.contains("halves");
        if (source.field().isNullable() && Blank.isUndefined(source.root()))
            return new Operand.Direct(Variable.NULL, 0, 0, origin ? null : Operand.Strides.every(0));
        if (origin) {
            Variable start = formats.contains("halves") ? halves(source.root()) : registers.aligned(source.root());
            return new Operand.Direct(
                    variables.view(start, DataType.of(type, source.field().isUnsigned())), 0, 0, null);
        }
        if (formats.contains("table")) return table(source);
        if (formats.contains("dwords")) return inDwords(source);
        if ((formats.contains("bfloat") && Elements.bytes(type) == 2) || typeOf(source.field(), type) == DataType.BF)
            return registers.source(source, DataType.BF);
        if (!hole.formats().contains("bare")) return registers.source(source);
        if (source.field().has(Modifier.CONTIGUOUS) && source.read() == null)
            return variables.view(registers.aligned(source.root()), DataType.of(type, source.isUnsigned()));
        OptionalLong known = Constants.splat(source.root());
        if (known.isPresent())
            return new Operand.Immediate(known.getAsLong() & (Elements.bytes(type) == 8 ? -1 : 0xFFFF_FFFFL), null);
        DataType data = DataType.of(type, source.isUnsigned());
        return variables.view(source.read() == null ? registers.home(source.root()) : extracted(source), data);
    }

    /** 32 lanes look their values up in the same 16 entries. */
    private Operand table(Source source) {
        Variable entries = registers.aligned(source.root());
        if (source.read() != null) {
            entries = registers.align(code.temporary(new VectorType(IntType.I32, bale.lanes())));
            code.move(entries, 0, bale.lanes(), registers.source(source));
        }
        return variables.region(
                entries,
                DataType.UD,
                0,
                bale.lanes() > TABLE ? new Operand.Strides(0, TABLE, 1) : Operand.Strides.every(1));
    }

    /** A copy in which each lane starts a dword. */
    private Operand inDwords(Source source) {
        DataType type = DataType.of(source.root().type(), true);
        Variable wide = registers.align(code.temporary(source.root().type().withScalar(IntType.I32)));
        Operand narrow = registers.source(source, type);
        code.add(VisaOpcode.MOV, BaleEmitter.size(bale), code.destination(wide, DataType.UD, 0), narrow);
        return variables.region(wide, type, 0, Operand.Strides.every(Math.max(1, 4 / type.bytes)));
    }

    /** A copy whose second half starts where the hardware looks for it. */
    private Variable halves(Value scales) {
        int half = Elements.totalBytes(scales.type()) / 2;
        if (half > SECOND_HALF / 2) return registers.aligned(scales);
        Variable packed = registers.home(scales);
        Variable apart = registers.align(code.temporary(new VectorType(IntType.I8, 2 * SECOND_HALF)));
        code.copyBytes(apart, 0, packed, 0, half);
        code.copyBytes(apart, SECOND_HALF, packed, half, half);
        return apart;
    }

    /** A coordinate after its comma. They are told apart by their place, so only the last ones can be left out. */
    private Operand further(Field field) {
        boolean unused = call.op().fields().stream()
                .filter(each -> each.isNullable() && each.argument() >= field.argument())
                .allMatch(each -> Blank.isUndefined(call.value(each)));
        if (unused) return new Operand.Group(List.of(), List.of(""));
        Source source = sourcesOf(field).findFirst().orElseThrow();
        Operand coordinate = Blank.isUndefined(source.root()) ? registers.aligned(source.root()) : raw(source, true);
        return new Operand.Group(List.of(coordinate), List.of(",", ""));
    }

    private Operand raw(Source source, boolean bare) {
        Field field = source.field();
        if (field.isNullable() && Blank.isUndefined(source.root())) return raw(Variable.NULL, 0, bare);
        int offset = source.region().offset();
        DataType type = typeOf(field, source.root().type());
        if (bare && offset != 0) return variables.view(extracted(source), type);
        return raw(variables.view(registers.aligned(source.root()), type), offset, bare);
    }

    private static Operand raw(Variable variable, int offset, boolean bare) {
        return bare ? variable : new Operand.Raw(variable, offset);
    }

    /** The region as a variable of its own, where the syntax has no place for an offset. */
    private Variable extracted(Source source) {
        Variable part = code.temporary(requireNonNull(source.read()).type());
        code.copy(part, registers.home(source.root()), source.region().offset());
        return registers.align(part);
    }

    private Operand generalResult(Field field, Syntax.Hole hole) {
        Type type = call.instruction().type();
        DataType data =
                hole.formats().contains("bfloat") && Elements.bytes(type) == 2 ? DataType.BF : typeOf(field, type);
        return registers.destination(bale, data);
    }

    private Operand rawResult(Field field, boolean bare) {
        Instruction result = call.instruction();
        if (result.type().isVoid() || (field.isNullable() && !result.isUsed())) return raw(Variable.NULL, 0, bare);
        Field kept = call.op().field(Category.TWOADDR);
        Variable target = bale.write() != null
                ? registers.target(bale)
                : kept != null ? registers.overwriting(call.value(kept), result) : registers.home(result);
        Variable view = variables.view(registers.align(target), typeOf(field, result.type()));
        return raw(view, bale.destination().offset(), bare);
    }

    private Variable bind(Variable.Kind kind, Field field) {
        long earlier = call.op().fields().stream()
                .takeWhile(each -> !each.equals(field))
                .filter(each -> each.category() == field.category())
                .count();
        Variable state = kernel.state(kind, (int) earlier);
        Operand index = registers.plain(call.value(field), DataType.UD);
        code.add(VisaOpcode.MOVS, ExecutionSize.ONE, new Destination(state), index);
        return state;
    }
}
