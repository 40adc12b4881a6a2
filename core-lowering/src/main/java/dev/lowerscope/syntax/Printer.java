package dev.lowerscope.syntax;

import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.GlobalAlias;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Linkage;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.constant.FloatNotation;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.syntax.Statement.Role;
import java.util.Collections;
import java.util.List;

/** Writes a module as LLVM would. */
public final class Printer {
    private static final int COMMENT_COLUMN = 50;

    private final IrModule module;
    private final Listing.Writer writer;
    private final StringBuilder out;
    private final Slots slots;
    private final ValuePrinter values;
    private final InstructionPrinter instructions;

    private Printer(IrModule module, Listing.Writer writer) {
        this.module = module;
        this.writer = writer;
        this.out = writer.text();
        this.slots = new Slots(module);
        this.values = new ValuePrinter(writer, slots, module.floatNotation());
        this.instructions = new InstructionPrinter(out, values);
    }

    public static Listing print(IrModule module) {
        return print(module, new Listing.Writer());
    }

    public static Listing print(IrModule module, Listing.Writer writer) {
        return new Printer(module, writer).module();
    }

    /** A value as an operand, without its type, for a message. */
    public static String operand(Value value) {
        Listing.Writer writer = new Listing.Writer();
        new ValuePrinter(writer, new Slots(), FloatNotation.CLASSIC).spell(value);
        return writer.text().toString();
    }

    private Listing module() {
        section(IrModule.Section.PREFACE);
        section(IrModule.Section.OVERRIDDEN);
        module.header().forEach((header, setting) -> line(header.line(setting)));
        section(IrModule.Section.ASSEMBLY);
        for (StructType struct : module.structs()) {
            name(struct.toString()).append("type ").append(struct.body());
            endDeclaration(Origin.written(struct.span()));
        }
        for (IrModule.Line comdat : module.lines(IrModule.Section.COMDATS)) {
            writer.gap();
            named(comdat);
        }
        writer.gap();
        module.variables().forEach(this::variable);
        writer.gap();
        module.all(GlobalAlias.class).forEach(this::alias);
        module.functions().stream().filter(function -> !function.isImplicit()).forEach(this::function);
        writer.gap();
        for (AttributeSet group : slots.groups()) {
            out.append("attributes ");
            name("#" + slots.of(group)).append("{ ").append(group).append(" }");
            endDeclaration(module.attributeGroups().getOrDefault(group, Origin.NONE));
        }
        metadata();
        writer.gap();
        module.lines(IrModule.Section.SUMMARY).forEach(this::named);
        return writer.finish(Notation.IR);
    }

    private void section(IrModule.Section section) {
        writer.gap();
        module.lines(section).forEach(this::line);
        writer.gap();
    }

    private void line(IrModule.Line line) {
        writer.line(line.text(), line.origin());
    }

    /** A line that the module keeps as it was written, and that starts with a name. */
    private void named(IrModule.Line line) {
        int end = line.text().indexOf(" = ");
        name(line.text().substring(0, end)).append(line.text().substring(end + " = ".length()));
        endDeclaration(line.origin());
    }

    private StringBuilder name(String name) {
        int start = out.length();
        out.append(name);
        writer.defines(start, null);
        return out.append(" = ");
    }

    private void endDeclaration(Origin origin) {
        writer.endLine(origin, Role.DECLARATION, "", "");
    }

    private void linkage(Global global) {
        if (global.linkage() != Linkage.EXTERNAL || (global instanceof GlobalVariable && global.isDeclaration())) {
            values.word(global.linkage());
        }
    }

    /** The qualifiers stand on two sides of something: those that end in the suffix come after it. */
    private void qualifiers(Global global, String suffix, boolean after) {
        global.qualifiers().stream()
                .filter(qualifier -> qualifier.endsWith(suffix) == after)
                .forEach(values::word);
    }

    private void placement(String separator, Global global) {
        for (String clause : global.placement()) {
            if (!clause.startsWith("prefalign")) out.append(separator).append(clause);
        }
        if (global.alignment() != 0) out.append(separator).append("align ").append(global.alignment());
        global.placement().stream()
                .filter(clause -> clause.startsWith("prefalign"))
                .forEach(values::word);
    }

    private void variable(GlobalVariable variable) {
        values.definition(variable);
        out.append(" =");
        linkage(variable);
        qualifiers(variable, "externally_initialized", false);
        values.addressSpace(" ", variable.type());
        qualifiers(variable, "externally_initialized", true);
        out.append(variable.isConstant() ? " constant " : " global ").append(variable.valueType());
        variable.operands().forEach(initializer -> values.list(" ", List.of(initializer), values::value, ""));
        placement(", ", variable);
        values.attachments(", ", variable.attachments());
        values.group(variable.attributes().function());
        endDeclaration(variable.origin());
    }

    private void alias(GlobalAlias alias) {
        values.definition(alias);
        out.append(" =");
        linkage(alias);
        alias.qualifiers().forEach(values::word);
        out.append(" " + alias.keyword() + " " + alias.valueType() + ", ");
        if (alias.operand(0) instanceof ConstantExpr) values.value(alias.operand(0));
        else values.typed(alias.operand(0));
        placement(", ", alias);
        values.attachments(", ", alias.attachments());
        endDeclaration(alias.origin());
    }

    private void function(Function function) {
        Cancellation.check();
        writer.gap();
        AttributeSet keywords = function.attributes().function().keeping(attribute -> !attribute.quoted());
        if (!keywords.isEmpty()) writer.line("; Function Attrs: " + keywords, Origin.NONE);
        functionHeader(function);
        if (function.isDeclaration()) {
            writer.endLine(function.origin(), Role.DECLARATION, "", function.derivedName(""));
            return;
        }
        writer.endLine(function.origin(), Role.FUNCTION, "", "");
        for (Block block : function.blocks()) {
            label(block);
            for (Instruction at = block.first(); at != null; at = at.next()) instruction(at);
        }
        out.append('}');
        writer.endLine(Origin.written(function.closingBrace()), Role.END, "", "");
    }

    private void instruction(Instruction instruction) {
        instructions.print(instruction);
        Function callee = instruction.calledFunction();
        Role role = instruction.opcode().isTerminator() ? Role.TERMINATOR : Role.INSTRUCTION;
        String called = callee == null ? "" : callee.derivedName("");
        writer.endLine(instruction.origin(), role, instruction.opcode().toString(), called);
    }

    private void functionHeader(Function function) {
        boolean defined = !function.isDeclaration();
        out.append(defined ? "define" : "declare");
        if (!defined) values.attachments(" ", function.attachments());
        linkage(function);
        qualifiers(function, "unnamed_addr", false);
        values.word(function.convention());
        values.word(function.attributes().result());
        out.append(' ').append(function.signature().result()).append(' ');
        values.definition(function);
        out.append('(');
        List<Argument> arguments = function.arguments();
        for (int i = 0; i < arguments.size(); i++) {
            out.append(i == 0 ? "" : ", ").append(arguments.get(i).type());
            values.word(function.attributes().parameter(i));
            if (!defined) continue;
            out.append(' ');
            values.definition(arguments.get(i));
        }
        out.append(!function.signature().variadic() ? ")" : arguments.isEmpty() ? "...)" : ", ...)");
        qualifiers(function, "unnamed_addr", true);
        values.addressSpace(" ", function.type());
        values.group(function.attributes().function());
        placement(" ", function);
        if (function.collector() != null) out.append(" gc ").append(Spelling.string(function.collector()));
        for (int i = 0; i < function.operandCount(); i++) {
            out.append(' ').append(function.operandKeywords().get(i)).append(' ');
            values.typed(function.operand(i));
        }
        if (!defined) return;
        values.attachments(" ", function.attachments());
        if (function.entry().name() == null) writer.defines("%" + values.name(function.entry()), BasicType.LABEL);
        out.append(" {");
    }

    private void label(Block block) {
        boolean entry = block == block.function().entry();
        if (entry && block.name() == null) return;
        if (!entry) writer.gap();
        String label = block.name() == null && module.hasLabelsAsComments()
                ? "; <label>:" + values.name(block)
                : values.name(block) + ":";
        writer.defines("%" + values.name(block), BasicType.LABEL);
        out.append(label);
        if (!entry) {
            List<Block> predecessors = block.predecessors();
            Collections.reverse(predecessors);
            out.append(" ".repeat(Math.max(1, COMMENT_COLUMN - label.length())));
            values.list(predecessors.isEmpty() ? "; No predecessors!" : "; preds = ", predecessors, values::spell, "");
        }
        writer.endLine(block.origin(), Role.LABEL, "", "");
    }

    private void metadata() {
        writer.gap();
        for (Metadata.Named named : module.namedMetadata().values()) {
            name("!" + named.name());
            values.list("!{", named.nodes(), values::metadata, "}");
            endDeclaration(named.origin());
        }
        writer.gap();
        module.looseMetadata().forEach(slots::add);
        for (MetadataNode node : slots.nodes()) {
            name("!" + slots.of(node));
            values.body(node);
            endDeclaration(node.origin());
        }
    }
}
