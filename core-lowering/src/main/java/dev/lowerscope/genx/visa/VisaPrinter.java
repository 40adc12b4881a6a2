package dev.lowerscope.genx.visa;

import dev.lowerscope.genx.visa.Operand.Strides;
import dev.lowerscope.genx.visa.Operand.Variable;
import dev.lowerscope.genx.visa.VisaKernel.Input;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.syntax.Statement.Role;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** Prints kernels as the text that IGC's assembler reads. */
public final class VisaPrinter {
    private static final Notation NOTATION = new Notation(
            "visaasm",
            Pattern.compile(String.join(
                    "|",
                    "(?<COMMENT>//.*)",
                    "(?<STRING>\"[^\"]*\")",
                    "(?<KEYWORD>^\\.\\w+|\\b\\w+(?==)|\\bM\\d(?:_NM)?\\b|\\((?:-|-?abs|~)\\))",
                    "(?<LABEL>\\b\\w*BB_\\d+\\b)",
                    "(?<OPCODE>(?<=^ {4}|[\\dyl]\\) )(?<!\\(\\d\\) )[a-z][\\w.]*(?= \\(M| \\(\\d| [V0%]|$| +//))",
                    "(?<LOCAL>\\b[VPA]\\d+\\b)",
                    "(?<GLOBAL>\\b[TS]\\d+\\b|%\\w+)",
                    "(?<TYPE>(?<=:|type=)[a-zA-Z][\\w.]*)",
                    "(?<LITERAL>\\b0x\\p{XDigit}+\\b)")));

    private static final int COMMENT_COLUMN = 76;
    private static final int BYTES_IN_ROW = 16;

    /** By the logarithm of the bytes. A register has 32 or 64. */
    private static final List<String> ALIGNMENTS = List.of("byte", "word", "dword", "qword", "oword", "GRF", "GRF");

    private final Listing.Writer out;

    private VisaPrinter(Listing.Writer out) {
        this.out = out;
    }

    public static Listing print(List<VisaKernel> kernels, List<VisaData> data, Listing.Writer out) {
        VisaPrinter printer = new VisaPrinter(out);
        out.line(".version 4.1", Origin.NONE);
        kernels.forEach(printer::kernel);
        if (!data.isEmpty())
            out.line(
                    "// The loader places and fills these variables. Bytes that are not listed are zero.", Origin.NONE);
        data.forEach(printer::data);
        return out.finish(NOTATION);
    }

    private void data(VisaData data) {
        put(
                data.constant() ? "// .constant " : "// .global ",
                new Operand.Symbol(data.name()),
                " size=",
                data.size(),
                " align=",
                data.alignment());
        out.endLine(data.origin());
        for (int start = 0; start < data.bytes().limit(); start += BYTES_IN_ROW) {
            byte[] row = new byte[Math.min(BYTES_IN_ROW, data.bytes().limit() - start)];
            data.bytes().get(start, row);
            if (Arrays.equals(row, new byte[row.length])) continue;
            put("//     +", start, ": ", HexFormat.ofDelimiter(" ").formatHex(row));
            out.endLine(data.origin());
        }
        for (VisaData.Relocation each : data.relocations()) {
            put("//     +", each.offset(), ": &", each.target(), each.addend() == 0 ? "" : " + " + each.addend());
            put(each.bytes() == Long.BYTES ? "" : ", its low half");
            out.endLine(data.origin());
        }
    }

    private void kernel(VisaKernel kernel) {
        String heading = kernel.role() instanceof VisaKernel.Callable
                ? ".global_function \"" + kernel.name()
                : ".kernel \"" + kernel.name().replaceAll("[^\\w.$-]", "_");
        out.line(heading + "\"", kernel.origin());
        kernel.callees().forEach(callee -> out.line(".funcdecl \"" + callee + "\"", kernel.origin()));
        out.gap();
        kernel.declarations().forEach(this::declaration);
        kernel.inputs().forEach(this::input);
        if (kernel.role() instanceof VisaKernel.Callable callable) attributes(callable, kernel.origin());
        else attributes((VisaKernel.Attributes) kernel.role(), kernel.origin());
        for (VisaKernel.Function function : kernel.functions()) {
            VisaKernel.Block entry = function.blocks().get(0);
            out.line("\n.function \"" + entry.label().name() + "\"", entry.origin());
            function.blocks().forEach(this::block);
        }
        out.gap();
    }

    private void declaration(VisaKernel.Declaration declared) {
        Variable variable = declared.variable();
        put(".decl ");
        out.defines(put(variable.name()), null);
        String kind = switch (variable.kind()) {
            case GENERAL -> "G type=" + Spelling.keyword(variable.type());
            case PREDICATE -> "P";
            case ADDRESS -> "A";
            case SURFACE -> "T";
            case SAMPLER -> "S";
        };
        put(" v_type=", kind, " num_elts=", variable.elements());
        if (variable.aliased() != null) put(" alias=<", variable.aliased(), ", 0>");
        else if (variable.kind() == Variable.Kind.GENERAL) {
            put(" align=", ALIGNMENTS.get(Integer.numberOfTrailingZeros(declared.alignment())));
            put(
                    switch (declared.direction()) {
                        case NONE -> "";
                        case INPUT -> " attrs={Input}";
                        case OUTPUT -> " attrs={Output}";
                        case INPUT_OUTPUT -> " attrs={Input_Output}";
                    });
        }
        out.endLine(declared.origin(), Role.DECLARATION, "", "");
    }

    private void input(Input input) {
        String directive = switch (input.implicit()) {
            case 0 -> ".input ";
            case Input.LOCAL_SIZE -> ".implicit_LOCAL_SIZE ";
            case Input.GROUP_COUNT -> ".implicit_GROUP_COUNT ";
            case Input.LOCAL_ID -> ".implicit_LOCAL_ID ";
            default -> ".implicit_UNDEFINED_" + input.implicit() + " ";
        };
        Variable variable = input.variable();
        put(directive, variable, " offset=", input.offset(), " size=", variable.bytes());
        if (input.implicit() == Input.INDIRECT_DATA) put(" // the finalizer needs -enableEfficient64b");
        out.endLine(input.origin(), Role.DECLARATION, "", "");
    }

    private void attributes(VisaKernel.Attributes attributes, Origin origin) {
        put(".kernel_attr SLMSize=", attributes.localMemoryKiB());
        put("\n.kernel_attr PerThreadInputSize=", attributes.perThreadInputBytes());
        if (attributes.namedBarriers() > 0) put("\n.kernel_attr NBarrierCnt=", attributes.namedBarriers());
        put("\n.kernel_attr Target=\"cm\"");
        if (attributes.entry()) put("\n.kernel_attr Entry");
        if (attributes.noBarrier()) put("\n.kernel_attr NoBarrier");
        if (attributes.composable()) put("\n.kernel_attr Composable");
        if (attributes.caller()) put("\n.kernel_attr Caller");
        if (attributes.callable()) put("\n.kernel_attr Callable");
        out.endLine(origin);
    }

    private void attributes(VisaKernel.Callable callable, Origin origin) {
        put(
                ".kernel_attr ArgSize=",
                callable.argumentRegisters(),
                "\n.kernel_attr RetValSize=",
                callable.resultRegisters());
        put("\n.kernel_attr Target=\"cm\"", callable.extern() ? "\n.kernel_attr Extern" : "");
        out.endLine(origin);
    }

    private void block(VisaKernel.Block block) {
        out.defines(put(block.label().name()), null);
        put(":");
        out.endLine(block.origin(), Role.LABEL, "", "");
        block.instructions().forEach(this::instruction);
    }

    private void instruction(VisaInstruction instruction) {
        int start = put("    ");
        VisaInstruction.Predication guard = instruction.predication();
        if (guard != null) {
            put(guard.inverted() ? "(!" : "(", guard.flags());
            boolean reduces = guard.reduction() != VisaInstruction.Reduction.NONE;
            put(reduces ? "." + Spelling.keyword(guard.reduction()) : "", ") ");
        }
        int words = put(instruction.opcode().mnemonic());
        instruction.suffixes().forEach(suffix -> put(".", suffix));
        if (instruction.size() != null) put(" ", instruction.size());
        instruction.operands().forEach(operand -> put(out.text().length() > words ? " " : "", operand));
        String intrinsic = instruction.intrinsic();
        String remark = instruction.remark();
        String comment = intrinsic + (intrinsic.isEmpty() || remark.isEmpty() ? "" : ", ") + remark;
        if (!comment.isEmpty())
            put(" ".repeat(Math.max(0, start + COMMENT_COLUMN - out.text().length())), " // ", comment);
        out.endLine(instruction.origin(), Role.INSTRUCTION, instruction.opcode().mnemonic(), intrinsic);
    }

    private void operand(Operand operand, boolean written) {
        if (operand instanceof Operand.Destination destination) operand(destination.place(), true);
        else if (operand instanceof Variable variable) {
            out.operand(put(variable.name()), null);
            if (written)
                put(
                        switch (variable.kind()) {
                            case GENERAL, PREDICATE -> "";
                            case ADDRESS -> "(0)<1>";
                            case SURFACE, SAMPLER -> "(0)";
                        });
        } else if (operand instanceof Operand.Direct at) {
            put(at.variable(), "(", at.row(), ",", at.column(), ")");
            if (at.strides() != null) put(strides(at.strides(), written));
        } else if (operand instanceof Operand.Indirect at) {
            put("r[", at.address(), "(", at.element(), "),", at.offset(), "]");
            put(strides(at.strides(), written), ":", Spelling.keyword(at.type()));
        } else if (operand instanceof Operand.Modified by) {
            put("(", by.inverted() ? "~" : by.negated() ? "-" : "", by.absolute() ? "abs)" : ")", by.source());
        } else if (operand instanceof Operand.Immediate number) {
            out.operand(put("0x", Long.toHexString(number.bits())), null);
            if (number.type() != null) put(":", Spelling.keyword(number.type()));
        } else if (operand instanceof Operand.ExecutionSize size) {
            put("(M", size.firstFlag() / 4 + 1, size.noMask() ? "_NM, " : ", ", size.lanes(), ")");
        } else if (operand instanceof Operand.MessageAddress at) {
            if (at.surface() == null) put("flat");
            else put(at.bindless() ? "bss(" : "bti(", at.surface(), ")");
            put("[", at.scale(), at.address(), at.offset(), "]:", at.bits());
        } else if (operand instanceof Operand.Group group) {
            List<Operand> parts = group.parts();
            for (int i = 0; i < parts.size(); i++) put(group.punctuation().get(i), parts.get(i));
            put(group.punctuation().get(parts.size()));
        } else if (operand instanceof Operand.Raw raw) put(raw.variable(), ".", raw.offset());
        else if (operand instanceof Operand.AddressOf address) put("&", address.variable());
        else if (operand instanceof Operand.Label label) out.operand(put(label.name()), null);
        else if (operand instanceof Operand.Symbol symbol) put("\"", symbol.name(), "\"");
        else if (operand instanceof Operand.Callee callee)
            put(callee.quoted() ? "\"" + callee.name() + "\"" : callee.name());
        else put(((Operand.Encoded) operand).name());
    }

    /** {@code <8;4,1>} for a source, and {@code <1>} for a destination. */
    public static String strides(Strides strides, boolean written) {
        if (written) return "<" + strides.vertical() + ">";
        String rows = strides.vertical() == Strides.ADDRESS_PER_ROW ? "" : strides.vertical() + ";";
        return "<" + rows + strides.width() + "," + strides.horizontal() + ">";
    }

    /** Appends operands, numbers and text, and returns where they start. */
    private int put(Object... pieces) {
        int start = out.text().length();
        for (Object piece : pieces) {
            if (piece instanceof Operand operand) operand(operand, false);
            else out.text().append(piece);
        }
        return start;
    }
}
