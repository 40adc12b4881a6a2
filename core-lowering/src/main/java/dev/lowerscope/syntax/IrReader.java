package dev.lowerscope.syntax;

import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.syntax.Statement.Role;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the statements of LLVM IR that we did not print: a source as it is being typed, or one function or loop in a log.
 *
 * <p>An instruction spells out its types, so the parser can read each by itself, with a placeholder for every name. No
 * name is resolved and no module is built. An error therefore costs only what the rest of its own statement would tell.
 */
final class IrReader {
    private static final Pattern CALLEE = Pattern.compile("@\"?((?<=\")[^\"]*+|[-\\w.$]++)\"?\\s*+\\(");
    private static final Pattern NUMBERED = Pattern.compile("%\\d{1,9}");
    private static final Pattern NODE = Pattern.compile("!\\d+");
    private static final Pattern COMMENT = Pattern.compile("(?m)^[ \\t]*+;.*");

    /** How LLVM 3.7 marks a block that has no name. */
    private static final String OLD_LABEL = "; <label>:";

    private final String text;
    private final Tokens in;

    private final TypeParser types;
    private final AttributeParser attributes;
    private final ValueParser values;
    private final InstructionParser instructions;
    private final Statements.Builder out = new Statements.Builder();
    private final Scope names = new Scope('%', new Diagnostics());
    private int nextNumber;
    private boolean betweenBlocks;

    private IrReader(SourceText source) {
        text = source.text();
        in = new Tokens(source);
        IrModule module = new IrModule(Parser.hasTypedPointers(source));
        types = new TypeParser(in, module, false);
        attributes = new AttributeParser(in, types, module);
        values = new ValueParser(in, types, names, out);
        values.setLocals(names);
        instructions = new InstructionParser(in, module, types, values, attributes);
    }

    static Statements read(SourceText source) {
        IrReader reader = new IrReader(source);
        for (reader.comments(); !reader.in.at(Token.END); reader.comments()) reader.statement();
        return reader.out.build(source.text());
    }

    private void statement() {
        Cancellation.check();
        names.forgetUses();
        attributes.forgetUses();
        int start = in.beginStatement();
        if (in.at(Token.LABEL)) {
            String label = in.take();
            block(start, in.previousEnd(), numbered("%" + label.substring(0, label.length() - 1)));
        } else if (in.accept('}')) {
            betweenBlocks = false;
            end(start, Role.END, "", "");
        } else if (in.at("define")) {
            heading(start);
        } else if (in.at("declare") || in.at("attributes") || (!in.at(Token.WORD) && Parser.atStatement(in))) {
            declaration(start);
        } else if (in.at(Token.LOCAL) || instructions.opcode() != null) {
            instruction(start);
        } else {
            in.recover(start, this::atCode);
        }
    }

    private boolean atCode() {
        return in.at('}')
                || in.at(Token.LABEL)
                || in.atDefinition()
                || instructions.opcode() != null
                || (in.at(Token.LOCAL) ? in.following() == '=' : Parser.atStatement(in));
    }

    private void end(int start, Role role, String opcode, String callee) {
        out.statement(start, in.previousEnd(), role, opcode, callee);
    }

    /** Only a type is parsed, since instructions need it. Of all else the name is enough, and the nodes that a node names. */
    private void declaration(int start) {
        boolean function = in.at("declare");
        boolean node = in.at(Token.METADATA_NUMBER) || in.at(Token.METADATA_NAME);
        String callee = function ? functionName().replaceAll("[@\"]", "") : "";
        in.accept("attributes");
        Span name = in.span();
        if (!function && !in.at(Token.WORD) && !in.at(Token.END)) out.defines(name.start(), name.end(), null);
        if (in.at(Token.LOCAL)) attempt(types::definition);
        in.recover(start, () -> Parser.atStatement(in));
        Matcher child = NODE.matcher(text).region(node ? name.end() : in.previousEnd(), in.previousEnd());
        while (child.find()) out.operand(child.start(), child.end(), null);
        end(start, Role.DECLARATION, "", callee);
    }

    /** From {@code define} or {@code declare} to the name; "" if there is none yet. */
    private String functionName() {
        do in.advance();
        while (!in.at(Token.GLOBAL) && !atLineOfCode());
        if (!in.at(Token.GLOBAL) || in.atDefinition()) return "";
        out.defines(in.start(), in.span().end(), null);
        return in.take();
    }

    private boolean atLineOfCode() {
        return in.at(Token.END) || (in.atLineStart() && atCode());
    }

    /** It also defines the number of an entry block that has no label. */
    private void heading(int start) {
        nextNumber = 0;
        betweenBlocks = false;
        functionName();
        if (in.accept('(')) attempt(() -> types.parameters(this::parameter));
        while (!atLineOfCode() && !(in.accept('{') && atCode())) in.advance();
        if (!in.at(Token.LABEL)) out.defines(in.previousEnd() - 1, "%" + nextNumber++, BasicType.LABEL);
        end(start, Role.FUNCTION, "", "");
    }

    private void parameter() {
        Type type = types.valueType();
        attributes.ofParameter();
        if (in.at(Token.LOCAL)) out.defines(in.start(), numbered(in.take()), type);
        else out.defines(in.previousEnd() - 1, "%" + nextNumber++, type);
    }

    /** What has no name takes the number after the last that is written. */
    private String numbered(String name) {
        if (NUMBERED.matcher(name).matches()) nextNumber = Integer.parseInt(name.substring(1)) + 1;
        return name;
    }

    private void block(int start, int end, String name) {
        betweenBlocks = false;
        out.defines(start, name, BasicType.LABEL);
        out.statement(start, end, Role.LABEL, "", "");
    }

    /** One with an error still has its name and its opcode, and the operands before the error. */
    private void instruction(int start) {
        // A block without a label starts at the white space before its first instruction.
        if (betweenBlocks) block(start - 1, start, "%" + nextNumber++);
        int nameEnd = in.at(Token.LOCAL) ? in.span().end() : -1;
        if (nameEnd >= 0) numbered(in.take());
        in.accept('=');
        Opcode opcode = instructions.opcode();
        Type type = typeOfInstruction();
        if (type == null) in.recover(start, this::atCode);
        if (nameEnd >= 0) out.defines(start, nameEnd, type);
        else if (type != null && !type.isVoid()) out.defines(start, "%" + nextNumber++, type);
        int end = in.previousEnd();
        boolean calls = opcode == Opcode.CALL || opcode == Opcode.INVOKE || opcode == Opcode.CALLBR;
        String callee = calls ? callee(start, end, type == null) : "";
        betweenBlocks = opcode != null && opcode.isTerminator();
        Role role = betweenBlocks ? Role.TERMINATOR : Role.INSTRUCTION;
        out.statement(start, end, role, opcode == null ? "" : opcode.toString(), callee);
    }

    /** Null if it has an error. */
    private @Nullable Type typeOfInstruction() {
        try {
            Type type = instructions.instruction().type();
            while (in.accept(',')) values.metadata().attachment();
            return type;
        } catch (Rejection malformed) {
            return null;
        }
    }

    /** The lines of comment between the last statement and the next. */
    private void comments() {
        Matcher comment =
                COMMENT.matcher(text).region(in.previousEnd(), in.start()).useAnchoringBounds(false);
        while (comment.find()) {
            if (betweenBlocks && text.startsWith(OLD_LABEL, comment.start()))
                block(comment.start(), comment.end(), "%" + nextNumber++);
            String callee = callee(comment.start(), comment.end(), true);
            if (!callee.isEmpty()) out.statement(comment.start(), comment.end(), Role.COMMENT, "", callee);
        }
    }

    /** The function that a range of the text calls, or "". The arguments of a malformed call are read one by one. */
    private String callee(int start, int end, boolean malformed) {
        Matcher call = CALLEE.matcher(text).region(start, end);
        if (!call.find()) return "";
        if (malformed) {
            in.within(call.end(), end, () -> {
                for (; !in.at(Token.END) && !in.at(')'); in.accept(',')) argument();
            });
        }
        return call.group(1);
    }

    /** One that the parser refuses, such as a pattern of FileCheck, is known by its text alone. */
    private void argument() {
        int start = in.beginStatement();
        values.beginInstruction();
        boolean read = attempt(() -> {
            Type type = types.valueType();
            attributes.ofArgument();
            values.value(type);
        });
        if (read && (in.at(Token.END) || in.at(',') || in.at(')'))) return;
        in.rewind(start);
        for (int depth = 0; !in.at(Token.END) && (depth > 0 || !(in.at(',') || in.at(')'))); in.advance()) {
            if (in.at(Token.PUNCTUATION)) depth += "([{<".contains(in.text()) ? 1 : ")]}>".contains(in.text()) ? -1 : 0;
        }
        out.operand(start, in.previousEnd(), null);
    }

    private static boolean attempt(Runnable reading) {
        try {
            reading.run();
            return true;
        } catch (Rejection malformed) {
            return false;
        }
    }
}
