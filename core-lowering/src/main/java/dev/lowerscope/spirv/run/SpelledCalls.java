package dev.lowerscope.spirv.run;

import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.FloatRules;
import dev.lowerscope.run.llvm.Call;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.spirv.builtin.Demangler;
import dev.lowerscope.spirv.builtin.Prototype;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Grammar;
import dev.lowerscope.spirv.table.Spellings;
import dev.lowerscope.spirv.table.Spv;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the IR of both kernels and shaders can say in SPIR-V's own words: instructions, built-in variables and decorations. */
record SpelledCalls(Grammar grammar, BuiltIns builtIns) {
    private static final Pattern SUFFIXES = Pattern.compile("__spirv_\\w*Convert\\w*?(_sat)?(?:_(rt[ezpn]))?");

    SpelledCalls(Grammar grammar) {
        this(grammar, new BuiltIns());
    }

    /** Null if the function is none of SPIR-V's or OpenCL's. */
    @Nullable
    Reg compile(Call call) {
        if (call.name().equals(Calls.POINTER_CAST)) return call.argument(0);
        if (call.name().equals(Calls.DECORATION)) return Reg.VOID;
        if (call.callee().isIntrinsic()) return null;
        Prototype prototype = Demangler.read(call.name());
        String name = prototype.name();
        // Without mangling, a function named min or dot is the user's own.
        if (!prototype.isMangled() && !name.startsWith("__") && !name.equals("printf")) return null;
        Operands in = new Operands(call.code(), call.type(), arguments(call, prototype));
        if (name.equals("__hlsl_wave_get_lane_index")) return call.code().laneIndex();
        if (!name.startsWith(Spellings.PREFIX)) return new OpenClBuiltins(prototype, in).compile();
        Matcher suffixes = SUFFIXES.matcher(name);
        if (suffixes.matches()) {
            FloatRules rules = call.code().rules();
            if (suffixes.group(2) != null) rules = rules.rounded(Operands.rounding(suffixes.group(2)));
            call.code().under(suffixes.group(1) == null ? rules : rules.saturating());
        }
        Entry entry =
                Spellings.entry(grammar, name.replaceFirst("(_sat)?(_rt[ezpn])?$", suffixes.matches() ? "" : "$0"));
        AttributeList attributes = call.instruction().callSite().attributes();
        if (entry == null || attributes.parameters().stream().anyMatch(set -> set.has("byval"))) return null;
        Type returned = attributes.parameter(0).type("sret");
        if (returned != null)
            return in.code()
                    .store(
                            call.values().layout(returned),
                            in.get(0),
                            Instructions.compile(
                                    entry.bareName(),
                                    new Operands(in.code(), returned, in.all().subList(1, in.count()))));
        if (entry.is(Spv.OpLoad)) return in.code().load(call.values().layout(in.type()), in.get(0));
        if (entry.is(Spv.OpStore))
            return in.code().store(call.values().layout(in.get(1).type()), in.get(0), in.get(1));
        if (entry.section().equals("BuiltIn"))
            return BuiltIns.read(in.code(), entry.name(), in.type(), in.count() > 0 ? in.get(0) : null);
        if (entry.isExtended()) return ExtendedInstructions.compile(entry.section(), entry.name(), in);
        if (entry.is(Spv.OpSpecConstant))
            return specialized(
                    in.code(), in.literal(0), in.type().bits() == 1 ? in.code().isNonZero(in.get(1)) : in.get(1));
        return OpenClBuiltins.truth(in, Instructions.compile(entry.bareName(), in));
    }

    /** The value that the pipeline gives a specialization constant, or else its own. */
    static Reg specialized(Coder code, long id, Reg fallback) {
        return code.query(
                fallback.type(), f -> f.machine().pipeline.constants().getOrDefault(id, f.values[fallback.slot(0)]));
    }

    /** A pointer gets the pointee that a cast or the symbol names. */
    private static List<Reg> arguments(Call call, Prototype prototype) {
        List<Reg> arguments = new ArrayList<>(call.arguments());
        for (int i = 0; i < arguments.size(); i++) {
            Prototype.Parameter target = prototype.parameter(i).pointee();
            Type pointee = call.instruction().operand(i) instanceof Instruction cast && cast.calls(Calls.POINTER_CAST)
                    ? Calls.pointeeOf(cast)
                    : target == null ? null : target.type();
            if (pointee != null && arguments.get(i).type() instanceof PointerType pointer)
                arguments.set(i, arguments.get(i).as(new PointerType(pointer.addressSpace(), pointee)));
        }
        return arguments;
    }

    /** The first operand of a decoration in a list of them, or 0 if it has none. */
    OptionalLong decoration(@Nullable MetadataNode list, String name) {
        long number = grammar.get("Decoration", name).number();
        return Stream.ofNullable(list)
                .flatMap(all -> all.nodes().stream())
                .filter(node -> node.number(0, -1) == number)
                .mapToLong(node -> node.number(1, 0))
                .findFirst();
    }

    FloatRules rules(Instruction instruction, FloatRules stated) {
        if (!instruction.isCall()
                && !instruction.opcode().isCast()
                && instruction.opcode().group() != Opcode.Group.FLOAT) return stated;
        List<@Nullable MetadataNode> lists = new ArrayList<>();
        lists.add(Metadata.Attachment.find(instruction.attachments(), Calls.DECORATIONS));
        instruction.users().stream()
                .filter(user -> user.calls(Calls.DECORATION))
                .forEach(user -> lists.add(Calls.nodeOf(user)));
        FloatRules rules = stated;
        for (MetadataNode list : lists) {
            OptionalLong rounding = decoration(list, "FPRoundingMode");
            if (rounding.isPresent()) rules = rules.rounded(Operands.rounding(rounding.getAsLong()));
            if (decoration(list, "SaturatedConversion").isPresent()) rules = rules.saturating();
        }
        return rules;
    }

    /** SPIR-V's name for the built-in variable that a global is; null if it is none. */
    @Nullable
    String builtIn(GlobalVariable global) {
        OptionalLong number = decoration(Metadata.Attachment.find(global.attachments(), Calls.DECORATIONS), "BuiltIn");
        Entry entry = number.isPresent()
                ? grammar.section("BuiltIn").withNumber(number.getAsLong())
                : Spellings.entry(grammar, global.label());
        return entry == null ? null : entry.name();
    }
}
