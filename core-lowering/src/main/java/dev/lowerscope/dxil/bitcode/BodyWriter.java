package dev.lowerscope.dxil.bitcode;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Writes a function's instructions. An operand is the distance back to its value, with a type only if that comes later. */
final class BodyWriter {
    private static final int BLOCK_COUNT = 1;
    private static final int ATTACHMENT_BLOCK = 16;
    private static final int ATTACHMENT = 11;
    private static final int EXPLICIT_ALLOCATED_TYPE = 1 << 6;
    private static final int EXPLICIT_CALLEE_TYPE = 1 << 15;
    private static final int ALL_THREADS = 1;

    private static final Map<String, String> RECORDS = Words.pairs("""
            extractelement=6 insertelement=7 shufflevector=8 ret=10 br=11 switch=12 phi=16 alloca=19 load=20 extractvalue=26
            icmp=28 fcmp=28 select=29 call=34 atomicrmw=38 getelementptr=43 store=44 cmpxchg=46""");
    private static final int BINARY = 2;
    private static final int CAST = 3;
    private static final int ATOMIC_LOAD = 41;
    private static final int ATOMIC_STORE = 45;

    private final TypeTable types;
    private final ValueTable values;
    private final MetadataTable metadata;
    private final Map<Value, Integer> locals = new HashMap<>();
    private LongStream.Builder operands = LongStream.builder();
    private long next;

    BodyWriter(TypeTable types, ValueTable values, MetadataTable metadata) {
        this.types = types;
        this.values = values;
        this.metadata = metadata;
    }

    /** Local values are numbered after the constants, so those must all be known before a body is written. */
    void enumerate(Instruction instruction) {
        if (instruction.is(Opcode.ALLOCA)) values.of(count(instruction));
        instruction.operands().stream().filter(Constant.class::isInstance).forEach(values::of);
        instruction.attachments().forEach(attachment -> metadata.of(attachment.node()));
    }

    Bitstream write(PassContext context, Function function) {
        function.blocks().forEach(block -> locals.put(block, locals.size()));
        int id = values.size();
        for (Value argument : function.arguments()) locals.put(argument, id++);
        next = id;
        for (Instruction instruction : function.instructions()) {
            if (!instruction.type().isVoid()) locals.put(instruction, id++);
        }
        Bitstream body = new Bitstream();
        body.record(BLOCK_COUNT, function.blocks().size());
        context.forEach(function.instructions(), instruction -> {
            int code = code(instruction);
            operands = LongStream.builder();
            addOperands(instruction);
            body.record(code, operands.build());
            if (!instruction.type().isVoid()) next++;
        });
        body.block(ATTACHMENT_BLOCK, attachments(function.instructions()));
        locals.clear();
        return body;
    }

    private Bitstream attachments(List<Instruction> instructions) {
        Bitstream block = new Bitstream();
        for (int i = 0; i < instructions.size(); i++) {
            List<Metadata.Attachment> attached = instructions.get(i).attachments();
            if (attached.isEmpty()) continue;
            LongStream pairs = attached.stream()
                    .flatMapToLong(each -> LongStream.of(metadata.kind(each.kind()), metadata.of(each.node())));
            block.record(ATTACHMENT, LongStream.concat(LongStream.of(i), pairs));
        }
        return block;
    }

    private static int code(Instruction at) {
        if (at.opcode().isBinary()) return BINARY;
        if (at.opcode().isCast()) return CAST;
        if (at.has(Flag.ATOMIC)) return at.is(Opcode.LOAD) ? ATOMIC_LOAD : ATOMIC_STORE;
        String code = RECORDS.get(at.opcode().toString());
        if (code == null) throw Rejection.unsupported("DXIL has no " + at.opcode());
        return Integer.parseInt(code);
    }

    private void addOperands(Instruction at) {
        switch (at.opcode()) {
            case RET, EXTRACTELEMENT -> at.operands().forEach(this::typed);
            case BR -> {
                at.successors().forEach(this::absolute);
                if (at.operandCount() > 1) relative(at.operand(0));
            }
            case SWITCH -> {
                type(at.operand(0).type()).relative(at.operand(0));
                at.operands().stream().skip(1).forEach(this::absolute);
            }
            case PHI -> {
                type(at.type());
                for (int i = 0; i < at.operandCount(); i += 2)
                    number(Bitstream.signed(next - id(at.operand(i)))).absolute(at.operand(i + 1));
            }
            case SELECT -> typed(at.operand(1)).relative(at.operand(2)).typed(at.operand(0));
            case INSERTELEMENT, SHUFFLEVECTOR ->
                typed(at.operand(0)).relative(at.operand(1)).typed(at.operand(2));
            case EXTRACTVALUE -> {
                typed(at.operand(0));
                at.path().forEach(this::number);
            }
            case GETELEMENTPTR -> {
                flag(at, Flag.INBOUNDS).type(at.sourceType());
                at.operands().forEach(this::typed);
            }
            case ALLOCA ->
                type(at.allocation().allocated())
                        .type(count(at).type())
                        .absolute(count(at))
                        .number(Bitstream.alignment(at.allocation().alignment()) | EXPLICIT_ALLOCATED_TYPE);
            case LOAD -> typed(at.pointer()).type(at.type()).access(at);
            case STORE -> typed(at.pointer()).typed(at.operand(0)).access(at);
            case ATOMICRMW ->
                typed(at.pointer())
                        .relative(at.operand(1))
                        .number(Codes.atomic(at.access().operation()))
                        .flag(at, Flag.VOLATILE)
                        .ordering(at);
            case CMPXCHG ->
                typed(at.pointer())
                        .typed(at.operand(1))
                        .relative(at.operand(2))
                        .flag(at, Flag.VOLATILE)
                        .ordering(at)
                        .number(Codes.ordering(at.access().orderings().get(1)))
                        .flag(at, Flag.WEAK);
            case CALL -> {
                // The first number says that the call has no attributes of its own.
                number(0)
                        .number(EXPLICIT_CALLEE_TYPE)
                        .type(at.callSite().type())
                        .typed(at.callee());
                at.arguments().forEach(this::relative);
            }
            default -> arithmetic(at);
        }
    }

    private void arithmetic(Instruction at) {
        typed(at.operand(0));
        if (at.opcode().isCast()) type(at.type());
        else relative(at.operand(1));
        number(at.detail() instanceof Condition ? Codes.condition(at) : Codes.of(at.opcode()));
        if (Codes.flags(at) != 0) number(Codes.flags(at));
    }

    private static Value count(Instruction alloca) {
        return alloca.operandCount() == 0 ? ConstantInt.i32(1) : alloca.operand(0);
    }

    private void access(Instruction at) {
        number(Bitstream.alignment(at.access().alignment())).flag(at, Flag.VOLATILE);
        if (at.isAtomic()) ordering(at);
    }

    private BodyWriter ordering(Instruction at) {
        return number(Codes.ordering(at.access().orderings().get(0))).number(ALL_THREADS);
    }

    private BodyWriter flag(Instruction at, Flag flag) {
        return number(Bitstream.bit(at.has(flag)));
    }

    private BodyWriter typed(Value value) {
        relative(value);
        return id(value) < next ? this : type(value.type());
    }

    private BodyWriter relative(Value value) {
        return number(Integer.toUnsignedLong((int) (next - id(value))));
    }

    private BodyWriter absolute(Value value) {
        return number(id(value));
    }

    private BodyWriter type(Type type) {
        return number(types.of(type));
    }

    private BodyWriter number(long number) {
        operands.add(number);
        return this;
    }

    private long id(Value value) {
        Integer local = locals.get(value);
        return local == null ? values.of(value) : local;
    }
}
