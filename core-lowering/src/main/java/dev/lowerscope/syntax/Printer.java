package dev.lowerscope.syntax;

import static java.util.stream.Collectors.partitioningBy;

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
import dev.lowerscope.source.Cancellation;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Writes a module as LLVM would. */
public final class Printer {
    private static final int COMMENT_COLUMN = 50;

    private final IrModule module;
    private final Listing.Writer writer = new Listing.Writer();
    private final StringBuilder out = writer.text();
    private final Slots slots;
    private final ValuePrinter values;
    private final InstructionPrinter instructions;

    private Printer(IrModule module) {
        this.module = module;
        this.slots = new Slots(module);
        this.values = new ValuePrinter(out, slots, module.floatNotation());
        this.instructions = new InstructionPrinter(out, values);
    }

    public static Listing print(IrModule module) {
        return new Printer(module).module();
    }

    /** A value as an operand, without its type, for a message. */
    public static String operand(Value value) {
        StringBuilder out = new StringBuilder();
        new ValuePrinter(out, new Slots(), FloatNotation.CLASSIC).value(value);
        return out.toString();
    }

    private Listing module() {
        section(IrModule.Section.PREFACE);
        section(IrModule.Section.OVERRIDDEN);
        module.header().forEach((header, setting) -> line(header.line(setting)));
        section(IrModule.Section.ASSEMBLY);
        module.structs()
                .forEach(struct -> writer.line(struct + " = type " + struct.body(), Origin.written(struct.span())));
        for (IrModule.Line comdat : module.lines(IrModule.Section.COMDATS)) {
            writer.gap();
            line(comdat);
        }
        writer.gap();
        module.variables().forEach(this::variable);
        writer.gap();
        module.all(GlobalAlias.class).forEach(this::alias);
        module.functions().stream().filter(function -> !function.isImplicit()).forEach(this::function);
        writer.gap();
        for (AttributeSet group : slots.groups()) {
            writer.line(
                    "attributes #" + slots.of(group) + " = { " + group + " }",
                    module.attributeGroups().getOrDefault(group, Origin.NONE));
        }
        metadata();
        section(IrModule.Section.SUMMARY);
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

    private void addressSpace(Global global) {
        if (global.addressSpace() != 0) values.word("addrspace(" + global.addressSpace() + ")");
    }

    private void placement(String separator, Global global) {
        Map<Boolean, List<String>> clauses =
                global.placement().stream().collect(partitioningBy(clause -> clause.startsWith("prefalign")));
        clauses.getOrDefault(false, List.of())
                .forEach(clause -> out.append(separator).append(clause));
        if (global.alignment() != 0) out.append(separator).append("align ").append(global.alignment());
        clauses.getOrDefault(true, List.of()).forEach(values::word);
    }

    private void variable(GlobalVariable variable) {
        out.append('@').append(values.name(variable)).append(" =");
        linkage(variable);
        qualifiers(variable, "externally_initialized", false);
        addressSpace(variable);
        qualifiers(variable, "externally_initialized", true);
        out.append(variable.isConstant() ? " constant " : " global ").append(variable.valueType());
        variable.operands().forEach(initializer -> values.list(" ", List.of(initializer), values::value, ""));
        placement(", ", variable);
        values.attachments(", ", variable.attachments());
        values.group(variable.attributes().function());
        writer.endLine(variable.origin());
    }

    private void alias(GlobalAlias alias) {
        out.append('@').append(values.name(alias)).append(" =");
        linkage(alias);
        alias.qualifiers().forEach(values::word);
        out.append(' ')
                .append(alias.keyword())
                .append(' ')
                .append(alias.valueType())
                .append(", ");
        if (alias.operand(0) instanceof ConstantExpr) values.value(alias.operand(0));
        else values.typed(alias.operand(0));
        placement(", ", alias);
        values.attachments(", ", alias.attachments());
        writer.endLine(alias.origin());
    }

    private void function(Function function) {
        Cancellation.check();
        writer.gap();
        AttributeSet keywords = function.attributes().function().keeping(attribute -> !attribute.quoted());
        if (!keywords.isEmpty()) writer.line("; Function Attrs: " + keywords, Origin.NONE);
        functionHeader(function);
        writer.endLine(function.origin());
        if (function.isDeclaration()) return;
        for (Block block : function.blocks()) {
            label(block);
            for (Instruction at = block.first(); at != null; at = at.next()) {
                instructions.print(at);
                writer.endLine(at.origin());
            }
        }
        writer.line("}", Origin.written(function.closingBrace()));
    }

    private void functionHeader(Function function) {
        boolean defined = !function.isDeclaration();
        out.append(defined ? "define" : "declare");
        if (!defined) values.attachments(" ", function.attachments());
        linkage(function);
        qualifiers(function, "unnamed_addr", false);
        values.word(function.convention());
        values.word(function.attributes().result());
        out.append(' ')
                .append(function.signature().result())
                .append(" @")
                .append(values.name(function))
                .append('(');
        List<Argument> arguments = function.arguments();
        for (int i = 0; i < arguments.size(); i++) {
            out.append(i == 0 ? "" : ", ").append(arguments.get(i).type());
            values.word(function.attributes().parameter(i));
            if (defined) out.append(" %").append(values.name(arguments.get(i)));
        }
        out.append(!function.signature().variadic() ? ")" : arguments.isEmpty() ? "...)" : ", ...)");
        qualifiers(function, "unnamed_addr", true);
        addressSpace(function);
        values.group(function.attributes().function());
        placement(" ", function);
        if (function.collector() != null) out.append(" gc ").append(Spelling.string(function.collector()));
        for (int i = 0; i < function.operandCount(); i++) {
            out.append(' ').append(function.operandKeywords().get(i)).append(' ');
            values.typed(function.operand(i));
        }
        if (!defined) return;
        values.attachments(" ", function.attachments());
        out.append(" {");
    }

    private void label(Block block) {
        boolean entry = block == block.function().entry();
        if (entry && block.name() == null) return;
        if (!entry) writer.gap();
        String label = values.name(block) + ":";
        out.append(label);
        if (!entry) {
            List<Block> predecessors = block.predecessors();
            Collections.reverse(predecessors);
            out.append(" ".repeat(Math.max(1, COMMENT_COLUMN - label.length())));
            values.list(predecessors.isEmpty() ? "; No predecessors!" : "; preds = ", predecessors, values::value, "");
        }
        writer.endLine(block.origin());
    }

    private void metadata() {
        writer.gap();
        for (Metadata.Named named : module.namedMetadata().values()) {
            values.list("!" + named.name() + " = !{", named.nodes(), values::metadata, "}");
            writer.endLine(named.origin());
        }
        writer.gap();
        module.looseMetadata().forEach(slots::add);
        for (MetadataNode node : slots.nodes()) {
            out.append('!').append(slots.of(node)).append(" = ");
            values.body(node);
            writer.endLine(node.origin());
        }
    }
}
