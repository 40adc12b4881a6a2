package dev.lowerscope.spirv.module;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.Span;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Spv;
import dev.lowerscope.syntax.AssemblyReader;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.syntax.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a module as {@code spirv-dis} does, with friendly names. */
public final class TextWriter {
    /** The common compilers, by the numbers that Khronos has given them. */
    private static final Map<Integer, String> GENERATORS = Map.of(
            0,
            "Khronos",
            6,
            "Khronos LLVM/SPIR-V Translator",
            7,
            "Khronos SPIR-V Tools Assembler",
            8,
            "Khronos Glslang Reference Front End",
            13,
            "Google Shaderc over Glslang",
            14,
            "Google spiregg",
            23,
            "Google Tint Compiler",
            28,
            "gfx-rs community Naga",
            40,
            "Khronos Slang Compiler",
            43,
            "LLVM LLVM SPIR-V Backend");

    public static final Notation NOTATION = new Notation(
            "spvasm",
            Pattern.compile("(?<COMMENT>;.*)|(?<STRING>\"(?:\\\\.|[^\"\\\\])*+\")|(?<LABEL>%\\w+(?= = OpLabel))"
                    + "|(?<TYPE>%(?:_ptr_\\w+|_(?:runtime)?arr_\\w+|_struct_\\d+|void|bool|(?:v\\d+)?(?:u?(?:char|short|int|long)|half|float|double|bool))\\b)"
                    + "|(?<LITERAL>%(?:u?(?:char|short|int|long)|half|float|double)_\\w+|%true\\b|%false\\b|-?\\d[\\w.+-]*)"
                    + "|(?<LOCAL>%\\w+)|(?<OPCODE>\\bOp[A-Z]\\w*)|(?<KEYWORD>[A-Za-z_]\\w*)"),
            new AssemblyReader(Spv.OpConstant.name()),
            ";",
            structure());

    private static final String INDENT = " ".repeat(15);

    private final Listing.Writer writer;
    private final Map<String, Origin> declarations = new HashMap<>();
    private final FriendlyNames names;

    private TextWriter(Listing.Writer writer, FriendlyNames names) {
        this.writer = writer;
        this.names = names;
    }

    private static Map<String, Statement.Role> structure() {
        Map<String, Statement.Role> roles = new HashMap<>(Map.of(
                Spv.OpFunction.name(),
                Statement.Role.FUNCTION,
                Spv.OpLabel.name(),
                Statement.Role.LABEL,
                Spv.OpFunctionEnd.name(),
                Statement.Role.END));
        Stream.of(Spv.OpBranch.name(), Spv.OpBranchConditional.name(), Spv.OpSwitch.name())
                .forEach(branch -> roles.put(branch, Statement.Role.TERMINATOR));
        return Map.copyOf(roles);
    }

    public static Listing write(SpirvModule module, Listing.Writer writer) {
        int bound = module.assignIds();
        TextWriter text = new TextWriter(writer, new FriendlyNames(module, bound));
        int tool = module.generator >>> Short.SIZE;
        String generator = GENERATORS.getOrDefault(tool, "Unknown(" + tool + ")") + "; " + (module.generator & 0xFFFF);
        String header =
                "; SPIR-V\n; Version: 1." + module.version() + "\n; Generator: " + generator + "\n; Bound: " + bound;
        writer.line(header + "\n; Schema: 0", Origin.NONE);
        for (SpirvModule.Part part : SpirvModule.Part.values()) {
            Cancellation.check();
            if (part == SpirvModule.Part.NAMES) module.named().forEach(text::name);
            for (Op op : module.part(part)) text.line(op, isShared(part, op) ? text.declaration(op) : op.origin());
        }
        return writer.finish(NOTATION);
    }

    /** What serves many lines belongs to none. */
    private static boolean isShared(SpirvModule.Part part, Op op) {
        return switch (part) {
            case IMPORTS, STRINGS -> true;
            case GLOBALS -> !op.isVariable() && !op.entry().bareName().startsWith("Spec");
            default -> false;
        };
    }

    private Origin declaration(Op op) {
        return declarations.computeIfAbsent(op.origin().pass(), pass -> new Origin(Span.NONE, pass, "declaration"));
    }

    private void name(Op op) {
        writer.text().append(INDENT).append(Spv.OpName);
        operand(op);
        operand(new Operand.Text(requireNonNull(op.name)));
        writer.endLine(declaration(op), Statement.Role.INSTRUCTION, Spv.OpName.name(), "");
    }

    private void line(Op op, Origin origin) {
        StringBuilder out = writer.text();
        if (op.hasResult()) {
            String name = names.of(op);
            int start = out.append(INDENT, 0, Math.max(0, INDENT.length() - name.length() - 4))
                    .length();
            out.append('%').append(name);
            writer.defines(start, null);
            out.append(" = ");
        } else {
            out.append(INDENT);
        }
        out.append(op.entry().name());
        if (op.hasType()) operand(op.type());
        for (int i = 0; i < op.operandCount(); i++) operand(op.operand(i));
        writer.endLine(origin, Statement.Role.INSTRUCTION, op.entry().name(), "");
    }

    private void operand(Operand operand) {
        StringBuilder out = writer.text().append(' ');
        int start = out.length();
        if (operand instanceof Op op) {
            out.append('%').append(names.of(op));
        } else if (operand instanceof Operand.Literal literal) {
            out.append(Numerals.of(literal));
        } else if (operand instanceof Operand.Named named) {
            for (Entry entry : named.entries()) out.append(entry.bareName()).append('|');
            out.setLength(out.length() - 1);
        } else if (operand instanceof Operand.Text text) {
            String bytes = Spelling.readable(text.bytes());
            out.append('"')
                    .append(bytes.replace("\\", "\\\\").replace("\"", "\\\""))
                    .append('"');
        }
        writer.operand(start, integer(operand));
    }

    /** The integer that an id stands for, as that of a scope does. */
    private static @Nullable Value integer(Operand operand) {
        return operand instanceof Op op && op.is(Spv.OpConstant) && op.type().is(Spv.OpTypeInt)
                ? ConstantInt.i64(op.number(0))
                : null;
    }
}
