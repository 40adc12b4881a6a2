package dev.lowerscope.spirv.emit;

import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Linkage;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.attribute.Attribute;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.Metadata.Attachment;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Extensions;
import dev.lowerscope.spirv.table.Needs;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.spirv.table.Spv;
import org.jspecify.annotations.Nullable;

/** The decorations that metadata, attributes and flags ask for. */
record Decorations(Assembler out, Constants constants, FloatControls floats) {
    /** {@code list} is a node of nodes, each a decoration's number and its operands. */
    void fromMetadata(Op target, @Nullable MetadataNode list) {
        if (list == null) return;
        for (Metadata each : list.operands()) {
            if (!(each instanceof MetadataNode node) || !(node.value(0) instanceof ConstantInt number))
                throw new Rejection(
                        SpirvKind.DECORATION,
                        "a decoration is a node that starts with its number",
                        "as in !{!{i32 39, i32 1}} for FPRoundingMode RTZ");
            Entry decoration = out.decode("Decoration", number.unsigned(), SpirvKind.DECORATION)
                    .get(0);
            OperandReader reader = new OperandReader(out, SpirvKind.DECORATION, constants::of);
            reader.readSwitched(decoration, OperandReader.valuesOf(node, 1))
                    .ifPresent(operands -> out.decorate(target, decoration, operands));
        }
    }

    void ofGlobal(Op op, Global global, boolean linked) {
        out.name(op, global.name());
        fromMetadata(op, Attachment.find(global.attachments(), Calls.DECORATIONS));
        new Hints(out, constants).decorate(op, global);
        String name = global.name();
        if (!linked || name == null || global.linkage().isLocal() || out.isShader()) return;
        boolean once = global.linkage() == Linkage.LINKONCE_ODR
                && out.environment.allows(out.grammar().get("LinkageType", "LinkOnceODR"));
        String linkage = global.isDeclaration() ? "Import" : once ? "LinkOnceODR" : "Export";
        out.decorate(op, "LinkageAttributes", Assembler.symbol(name), out.enumerant("LinkageType", linkage));
    }

    void ofParameter(Op op, Function function, int index) {
        Argument argument = function.arguments().get(index);
        out.name(op, argument.name());
        MetadataNode lists = Attachment.find(function.attachments(), "spirv.ParameterDecorations");
        if (lists != null) fromMetadata(op, lists.node(index));
        if (out.isShader()) return;
        new Hints(out, constants).decorate(op, argument, index);
        if (KernelArguments.get(argument, "type_qual").contains("volatile")) out.decorate(op, "Volatile");
        if (Types.isPointer(op.type()))
            alignment(op, function.attributes().parameter(index).alignment());
        for (Attribute attribute : function.attributes().parameter(index).all()) {
            Entry meaning = out.grammar().section("FunctionParameterAttribute").standingFor(attribute.name());
            boolean applies =
                    attribute.name().endsWith("ext") ? op.type().is(Spv.OpTypeInt) : Types.isPointer(op.type());
            if (meaning != null && applies) out.decorate(op, "FuncParamAttr", out.enumerant(meaning));
        }
    }

    void alignment(Op pointer, long bytes) {
        if (bytes > 0 && !out.isShader()) out.decorate(pointer, "Alignment", Operand.literal(bytes));
    }

    void ofFlags(Op op, Instruction instruction) {
        if (out.isShader() && !out.environment.hasFloatControls2()) {
            // Vulkan fuses and reassociates unless it is told not to.
            if (instruction.opcode().group() == Opcode.Group.FLOAT
                    && !instruction.has(Flag.REASSOC)
                    && !instruction.has(Flag.FAST)) out.decorate(op, "NoContraction");
            return;
        }
        if (instruction.opcode().group() == Opcode.Group.FLOAT || instruction.is(Opcode.FCMP) || instruction.isCall()) {
            String names = floats.fastMathMode(instruction);
            if (names.isEmpty()) return;
            if (instruction.opcode().group() == Opcode.Group.FLOAT
                    || out.environment.hasFloatControls2()
                    || out.environment.version() == Needs.NEWEST)
                out.decorate(op, "FPFastMathMode", out.mask("FPFastMathMode", names));
            else
                out.drop(
                        "the fast-math flags of a comparison",
                        "they need SPIR-V 1.6 or " + Extensions.FLOAT_CONTROLS_2);
        } else if (instruction.opcode().isBinary()
                && !out.isShader()
                && out.environment.extensions().contains("SPV_KHR_no_integer_wrap_decoration")) {
            if (instruction.has(Flag.NSW)) out.decorate(op, "NoSignedWrap");
            if (instruction.has(Flag.NUW)) out.decorate(op, "NoUnsignedWrap");
        }
    }
}
