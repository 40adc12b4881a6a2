package dev.lowerscope.spirv.emit;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.module.Requirements;
import dev.lowerscope.spirv.module.SpirvModule;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.Grammar;
import dev.lowerscope.spirv.table.Section;
import dev.lowerscope.spirv.table.Spellings;
import dev.lowerscope.spirv.table.Spv;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the instructions of one module, and stamps each with the origin of what is being translated. */
final class Assembler {
    /** A target has at most one of each of these, so the first one stands. */
    private static final Set<String> SINGLE_DECORATIONS =
            Set.of("Alignment", "BuiltIn", "FPFastMathMode", "FPRoundingMode", "LinkageAttributes");

    private record Shape(Entry entry, @Nullable Op type, List<? extends Operand> operands) {}

    final SpirvModule module = new SpirvModule();
    final PassContext context;
    final Environment environment;
    private final Map<Shape, Op> shared = new HashMap<>();
    private final Set<Shape> decorations = new HashSet<>();

    private final Map<Function, Optional<Entry>> spelled = new HashMap<>();
    private final Map<String, Op> instructionSets = new HashMap<>();
    private final Map<Entry, Operand.Named> enumerants = new HashMap<>();
    private Origin origin;

    Assembler(PassContext context, Environment environment) {
        this.context = context;
        this.environment = environment;
        this.origin = context.origin(Span.NONE, "module");
    }

    boolean isShader() {
        return environment.isShader();
    }

    Grammar grammar() {
        return environment.grammar();
    }

    /** Does work on behalf of a part of the source. */
    <T extends @Nullable Object> T within(Span span, String rule, Supplier<T> work) {
        Origin outer = origin;
        origin = context.origin(span.or(outer.span()), rule);
        try {
            return work.get();
        } finally {
            origin = outer;
        }
    }

    /** The same for work without a result. A rejection becomes an error there. */
    void attempt(Span span, String rule, Runnable work) {
        Supplier<Span> withResult = () -> {
            work.run();
            return span;
        };
        context.attempt(span, () -> within(span, rule, withResult));
    }

    /** An instruction that is nowhere yet. */
    Op make(Entry entry, @Nullable Op type, List<? extends Operand> operands) {
        return new Op(entry, type, operands, origin);
    }

    Op make(Spv code, @Nullable Op type, Operand... operands) {
        return make(grammar().op(code), type, List.of(operands));
    }

    /** Adds an instruction without a type that stands outside the functions. */
    Op declare(Spv code, List<? extends Operand> operands) {
        return declare(make(grammar().op(code), null, operands));
    }

    Op declare(Op op) {
        module.part(partOf(op.entry().code())).add(op);
        return op;
    }

    private static SpirvModule.Part partOf(Spv code) {
        return switch (code) {
            case OpExtInstImport -> SpirvModule.Part.IMPORTS;
            case OpMemoryModel -> SpirvModule.Part.MEMORY_MODEL;
            case OpEntryPoint -> SpirvModule.Part.ENTRY_POINTS;
            case OpExecutionMode, OpExecutionModeId -> SpirvModule.Part.EXECUTION_MODES;
            case OpString -> SpirvModule.Part.STRINGS;
            case OpSource -> SpirvModule.Part.SOURCE;
            case OpDecorate,
                    OpDecorateId,
                    OpMemberDecorate,
                    OpAliasDomainDeclINTEL,
                    OpAliasScopeDeclINTEL,
                    OpAliasScopeListDeclINTEL -> SpirvModule.Part.ANNOTATIONS;
            default -> SpirvModule.Part.GLOBALS;
        };
    }

    /** The one type or constant of this shape. */
    Op shared(Entry entry, @Nullable Op type, List<? extends Operand> operands) {
        return shared.computeIfAbsent(new Shape(entry, type, operands), unused -> declare(make(entry, type, operands)));
    }

    Op shared(Spv code, @Nullable Op type, List<? extends Operand> operands) {
        return shared(grammar().op(code), type, operands);
    }

    Op shared(Spv code, @Nullable Op type, Operand... operands) {
        return shared(code, type, List.of(operands));
    }

    Op instructionSet(String name) {
        return instructionSets.computeIfAbsent(
                name, unused -> declare(Spv.OpExtInstImport, List.of(new Operand.Text(name))));
    }

    /** The entry that a function's name stands for. */
    Optional<Entry> spelledBy(Function function) {
        return spelled.computeIfAbsent(
                function, unused -> Optional.ofNullable(Spellings.entry(grammar(), function.label())));
    }

    Operand.Named enumerant(String section, String name) {
        return enumerant(grammar().get(section, name));
    }

    Operand.Named enumerant(Entry entry) {
        return enumerants.computeIfAbsent(entry, Operand::of);
    }

    /** The enumerant, or the bits of a mask, that the input gives as a number. */
    List<Entry> decode(String section, long number, Kind fault) {
        List<Entry> entries = grammar().section(section).decode(number);
        if (entries.isEmpty()) throw new Rejection(fault, "there is no " + section + " with the number " + number);
        return entries;
    }

    /** The bits of a mask, from their names joined by {@code |}. */
    Operand.Named mask(String section, String names) {
        Section bits = grammar().section(section);
        return new Operand.Named(bits.decode(bits.encode(names)));
    }

    /** The name by which a host or a linker asks for something, which must therefore stay as it is. */
    static Operand.Text symbol(String bytes) {
        byte[] raw = bytes.getBytes(StandardCharsets.ISO_8859_1);
        if (bytes.indexOf('\0') >= 0
                || !Arrays.equals(raw, new String(raw, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8)))
            throw Rejection.unsupported("a name in SPIR-V must be UTF-8 without a zero byte");
        return new Operand.Text(bytes);
    }

    void name(Op op, @Nullable String name) {
        if (name != null && name.indexOf('\0') < 0) module.name(op, name);
    }

    boolean isDecorated(Op target, String decoration) {
        return decorations.contains(new Shape(grammar().get("Decoration", decoration), target, List.of()));
    }

    /** Notes that something of what is being translated is left out. */
    void drop(String what, String why) {
        context.drop(origin.span(), what, why);
    }

    boolean takesHint(Entry entry, String what) {
        return environment.takesHint(entry, why -> drop(what, why));
    }

    /** Asks for a capability that no instruction shows the need of. */
    void demand(String capability, String reason) {
        module.demands().putIfAbsent(grammar().capability(capability), new Requirements.Use(reason, origin));
    }

    void decorateMember(Op struct, int member, String decoration, Operand... operands) {
        List<Operand> head = List.of(struct, Operand.literal(member), enumerant("Decoration", decoration));
        declare(Spv.OpMemberDecorate, Operand.concat(head, List.of(operands)));
    }

    void decorate(Op target, String decoration, Operand... operands) {
        decorate(target, grammar().get("Decoration", decoration), List.of(operands));
    }

    void decorate(Op target, Entry decoration, List<Operand> operands) {
        if (!decorations.add(
                new Shape(decoration, target, SINGLE_DECORATIONS.contains(decoration.name()) ? List.of() : operands)))
            return;
        boolean takesIds = operands.stream().anyMatch(Op.class::isInstance);
        declare(
                takesIds ? Spv.OpDecorateId : Spv.OpDecorate,
                Operand.concat(List.of(target, Operand.of(decoration)), operands));
    }
}
