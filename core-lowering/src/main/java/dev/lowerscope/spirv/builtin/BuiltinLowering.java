package dev.lowerscope.spirv.builtin;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.Grammar;
import dev.lowerscope.spirv.table.Needs;
import dev.lowerscope.spirv.table.Rule;
import dev.lowerscope.spirv.table.Spellings;
import dev.lowerscope.spirv.table.SpirvKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds what each call is a builtin for, and replaces it. A function that is none stays an import. */
public final class BuiltinLowering {
    /** The builtins that take more than a row of the table. Each returns null for a name that is not its own. */
    private static final List<java.util.function.Function<BuiltinCall, @Nullable Value>> FAMILIES = List.of(
            VectorData::lower,
            Barriers::lower,
            Images::lower,
            PointerBuiltins::lower,
            IntegerDots::lower,
            DeviceEnqueue::lower,
            MotionEstimation::lower);

    private final PassContext context;
    private final Environment environment;
    private final Set<String> imports = new HashSet<>();
    private final Map<Function, Prototype> prototypes = new HashMap<>();

    /** The intrinsics whose calls only change their callee. Most are, and the next call need not be worked out again. */
    private final Map<Function, Function> renamed = new HashMap<>();

    private BuiltinLowering(PassContext context, Environment environment) {
        this.context = context;
        this.environment = environment;
    }

    public static void run(PassContext context, Environment environment) {
        WorkItems.readVariablesWhole(context, environment);
        context.forEachInstruction(new BuiltinLowering(context, environment)::visit);
    }

    /** Whether the table maps the intrinsic to something that the environment has. */
    public static boolean hasInstruction(Function intrinsic, Environment environment) {
        return match(intrinsic, environment, environment::allows) != null;
    }

    private static Grammar.@Nullable Match match(Function callee, Environment environment, Predicate<Entry> usable) {
        List<Type> parameters = callee.signature().parameters();
        Rule.Subject subject = parameters.isEmpty() ? Rule.Subject.ANY : Rule.Subject.of(parameters.get(0), false);
        return environment.grammar().match(Rule.Source.INTRINSIC, callee.intrinsic(), subject, usable);
    }

    private void visit(Instruction instruction) {
        if (instruction.isAtomic()) {
            IrBuilder builder = context.before(instruction, "atomic " + instruction.opcode());
            replace(instruction, Atomics.lower(instruction, new Calls(builder, environment)));
            return;
        }
        Function callee = instruction.calledFunction();
        if (callee == null || !callee.isDeclaration() || !instruction.is(Opcode.CALL)) return;
        if (callee.intrinsic().isEmpty() && !callee.origin().isWritten()) return;
        Prototype prototype = prototypes.computeIfAbsent(
                callee, unused -> Demangler.read(callee.intrinsic().isEmpty() ? callee.label() : callee.intrinsic()));
        IrBuilder builder = context.before(instruction, prototype.name());
        Function known = renamed.get(callee);
        if (known != null && instruction.callSite().type().equals(callee.signature())) {
            replace(instruction, builder.call(known, instruction.arguments(), Set.of(), AttributeList.EMPTY));
            return;
        }
        BuiltinCall site = new BuiltinCall(instruction, prototype, new Calls(builder, environment), context.layout());
        Value result = callee.intrinsic().isEmpty() ? builtin(site) : intrinsic(callee, site);
        if (result != null) replace(instruction, result);
    }

    private void replace(Instruction old, Value result) {
        if (environment.hasFloatControls2() || environment.version() == Needs.NEWEST) keepFlags(old, result);
        if (old.type().isVoid()) old.erase();
        else if (result.type().equals(old.type())) old.replaceWith(result);
        else
            throw new Rejection(
                    SpirvKind.BUILTIN, "the result of this builtin is " + result.type() + ", not " + old.type());
    }

    /** Only where one instruction does all that the call did. */
    private static void keepFlags(Instruction old, Value result) {
        if (old.isCall()
                && result.equals(old.previous())
                && result instanceof Instruction made
                && made.isCall()
                && made.scalarType().isFloat()
                && made.arguments().equals(old.arguments()))
            made.setFlags(old.flags().stream().filter(Flag::isFastMath).collect(Collectors.toSet()));
    }

    /** One that needs an extension or a later version is lowered all the same, to be refused by name later. */
    private @Nullable Value intrinsic(Function callee, BuiltinCall site) {
        Grammar.Match match = match(callee, environment, environment::suits);
        if (match == null) return null;
        Value result = TableRules.apply(match, site);

        if (match.rule().arguments() == null
                && result instanceof Instruction made
                && made.isCall()
                && made.callee() instanceof Function instruction
                && instruction.signature().equals(callee.signature())
                && made.arguments().equals(site.arguments())
                && callee.signature().parameters().stream().noneMatch(PointerType.class::isInstance))
            renamed.put(callee, instruction);
        return result;
    }

    private @Nullable Value builtin(BuiltinCall site) {
        String name = site.name();
        if (name.startsWith(Spellings.PREFIX)) {
            if (environment.isShader() || Spellings.entry(environment.grammar(), name) != null)
                return InstructionCalls.lower(site);
            if (imports.add(name))
                context.warn(
                        site.call(),
                        SpirvKind.BUILTIN,
                        name + " names no instruction of SPIR-V, so it is imported like any function",
                        "lowerscope ops --target spirv lists them");
            return null;
        }
        // Without mangling, a function named min or dot is the user's own.
        if (!site.prototype().isMangled() && !name.startsWith("__") && !name.equals("printf")) return null;
        String bare = name.startsWith("atomic_") ? name.replaceFirst("_explicit$", "") : name;
        Grammar.Match match = environment.grammar().match(Rule.Source.BUILTIN, bare, subject(site), environment::suits);
        if (match != null) return TableRules.apply(match, site);
        return FAMILIES.stream()
                .map(family -> family.apply(site))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static Rule.Subject subject(BuiltinCall site) {
        Prototype.Parameter first = site.prototype().parameter(0).value();
        Type given = site.count() == 0 ? BasicType.VOID : site.call().operand(0).type();
        return Rule.Subject.of(requireNonNullElse(first.type(), given), first.unsigned());
    }
}
