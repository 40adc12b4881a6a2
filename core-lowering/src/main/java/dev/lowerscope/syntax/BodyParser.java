package dev.lowerscope.syntax;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the blocks of one function. After an error it goes on at the next instruction. */
final class BodyParser {
    private final Tokens in;
    private final InstructionParser instructions;
    private final MetadataParser metadata;
    private final Diagnostics diagnostics;
    private final Function function;
    private final Scope locals;
    private @Nullable Block block;

    BodyParser(
            Tokens in,
            InstructionParser instructions,
            MetadataParser metadata,
            Diagnostics diagnostics,
            Function function,
            Scope locals) {
        this.in = in;
        this.instructions = instructions;
        this.metadata = metadata;
        this.diagnostics = diagnostics;
        this.function = function;
        this.locals = locals;
    }

    /** From after the opening brace. */
    void parse() {
        if (in.at('}')) diagnostics.error(Kind.STRUCTURE, in.span(), "a function body needs at least one block");
        while (!in.at('}') && !atTopLevel()) {
            int start = in.beginStatement();
            try {
                statement();
            } catch (Rejection rejection) {
                diagnostics.add(rejection.toDiagnostic(in.span()));
                in.recover(start, this::atStatement);
            }
        }
        function.setClosingBrace(in.span());
        if (!in.accept('}')) {
            diagnostics.error(Kind.SYNTAX, function.span(), "the body of @" + function.label() + " has no closing '}'");
        }
        locals.resolve(forward -> null);
    }

    private boolean atTopLevel() {
        return in.at(Token.END)
                || in.at("define")
                || in.at("declare")
                || in.at("attributes")
                || (!in.at(Token.LOCAL) && in.atDefinition());
    }

    private boolean atStatement() {
        return in.at('}') || in.at(Token.LABEL) || in.atDefinition() || instructions.opcode() != null || atTopLevel();
    }

    private void statement() {
        Span span = in.span();
        if (in.at(Token.LABEL)) {
            startBlock(in.name(), span);
        } else if (in.at("uselistorder")) {
            Parser.skipUseListOrder(in);
        } else {
            Block current = block == null || block.terminator() != null ? startBlock(null, span) : block;
            Name name = in.at(Token.LOCAL) ? in.name() : null;
            try {
                if (name != null) in.expect('=');
                instruction(current, name, span);
            } catch (Rejection rejection) {
                if (name != null) locals.giveUp(name);
                throw rejection;
            }
        }
    }

    private Block startBlock(@Nullable Name name, Span span) {
        Cancellation.check();
        Block started = new Block(function);
        started.setOrigin(Origin.written(span));
        function.append(started);
        locals.define(name, started, span);
        block = started;
        return started;
    }

    private void instruction(Block current, @Nullable Name name, Span nameSpan) {
        int start = in.start();
        Instruction instruction = instructions.instruction();
        if (in.at(',')) {
            List<Metadata.Attachment> attachments = new ArrayList<>();
            while (in.accept(',')) attachments.add(metadata.attachment());
            instruction.setAttachments(attachments);
        }
        instruction.setOrigin(Origin.written(in.since(start)));
        current.insert(instruction, null);
        if (!instruction.type().isVoid()) {
            locals.define(name, instruction, nameSpan);
        } else if (name != null) {
            throw new Rejection(
                    Kind.TYPE, nameSpan, "this " + instruction.opcode() + " has no result to name %" + name);
        }
    }
}
