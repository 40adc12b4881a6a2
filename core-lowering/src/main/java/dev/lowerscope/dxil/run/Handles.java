package dev.lowerscope.dxil.run;

import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.IntegerMath;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.llvm.Call;
import dev.lowerscope.run.llvm.ShaderDialect;
import dev.lowerscope.run.machine.Declaration;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.pipeline.Format;
import dev.lowerscope.run.pipeline.Place;
import dev.lowerscope.run.pipeline.ResourceKind;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of {@code %dx.types.Handle}. One holds the number of its resource, the stride of its elements, and a bit that no address has. */
final class Handles {
    /** In the order of DXIL's numbers. Null stands for a kind that cannot be run. */
    private static final List<@Nullable ResourceKind> KINDS = Arrays.asList(
            null,
            ResourceKind.TEXTURE_1D,
            ResourceKind.TEXTURE_2D,
            ResourceKind.TEXTURE_2D_MS,
            ResourceKind.TEXTURE_3D,
            ResourceKind.TEXTURE_CUBE,
            ResourceKind.TEXTURE_1D_ARRAY,
            ResourceKind.TEXTURE_2D_ARRAY,
            ResourceKind.TEXTURE_2D_MS_ARRAY,
            ResourceKind.TEXTURE_CUBE_ARRAY,
            ResourceKind.BUFFER,
            ResourceKind.BYTE_ADDRESS,
            ResourceKind.STRUCTURED,
            ResourceKind.CONSTANT,
            ResourceKind.SAMPLER);

    /** Those of the components of texels, likewise. */
    private static final List<Format> FORMATS = List.of(
            Format.HEX32,
            Format.BOOL,
            Format.INT16,
            Format.UINT16,
            Format.INT32,
            Format.UINT32,
            Format.INT64,
            Format.UINT64,
            Format.FLOAT16,
            Format.FLOAT32,
            Format.FLOAT64);

    private static final String FILES = "tubs";
    private static final int FROM_BINDING = 217;
    private static final int FROM_HEAP = 218;
    private static final int WRITABLE = 1 << 12;

    /** A record of {@code !dx.resources}. */
    private record Listed(int resourceClass, MetadataNode node) {
        /** The value of a tag in the list that ends it. */
        long tagged(long tag) {
            MetadataNode tags = node.node(node.operands().size() - 1);
            for (int i = 0; tags != null && i < tags.operands().size(); i += 2) {
                if (tags.number(i, -1) == tag) return tags.number(i + 1, 0);
            }
            return 0;
        }

        long word(int index) {
            return IntegerMath.wrap(node.number(index, 0), Integer.SIZE);
        }

        Declaration declaration() {
            return view(resourceClass, word(6), format(tagged(0)))
                    .at(Spelling.readable(node.text(2)), word(3), word(4), false, word(5));
        }
    }

    private final List<Listed> listed = new ArrayList<>();

    Handles(IrModule module) {
        for (MetadataNode lists : module.metadata("dx.resources")) {
            for (int i = 0; i < FILES.length(); i++) {
                MetadataNode list = lists.node(i);
                for (MetadataNode node : list == null ? List.<MetadataNode>of() : list.nodes())
                    listed.add(new Listed(i, node));
            }
        }
    }

    static ShaderDialect.View view(int resourceClass, long shape, Format format) {
        char file = FILES.charAt(resourceClass);
        ResourceKind kind = file == 'b' ? ResourceKind.CONSTANT : file == 's' ? ResourceKind.SAMPLER : kind(shape);
        if (kind == null) throw Rejection.unsupported("cannot run this kind of resource");
        return new ShaderDialect.View(kind, file == 'u', kind.registers(file == 'u'), format);
    }

    private static @Nullable ResourceKind kind(long shape) {
        return shape < KINDS.size() ? KINDS.get((int) shape) : null;
    }

    private static Format format(long number) {
        return number >= 0 && number < FORMATS.size() ? FORMATS.get((int) number) : Format.FLOAT32;
    }

    Stream<Declaration> declarations() {
        return listed.stream()
                .filter(each -> each.resourceClass > 1 || kind(each.word(6)) != null)
                .map(Listed::declaration);
    }

    /** {@code createHandle}, which names a record, and a register within its range. */
    Reg ofRecord(Call call) {
        int resourceClass = call.literal(1);
        int id = call.literal(2);
        Listed found = listed.stream()
                .filter(each -> each.resourceClass == resourceClass && each.word(0) == id)
                .findFirst()
                .orElseThrow(Handles::unlisted);
        return make(call, found.declaration(), call.argument(3), found.tagged(1));
    }

    /** {@code createHandleForLib}, which takes what is loaded from the variable of a record. */
    Reg ofVariable(Call call) {
        Value variable = call.instruction().operand(1) instanceof Instruction load && load.is(Opcode.LOAD)
                ? load.pointer()
                : null;
        Listed found = listed.stream()
                .filter(each -> variable != null && variable.equals(withoutCast(each.node.value(1))))
                .findFirst()
                .orElseThrow(Handles::unlisted);
        return make(call, found.declaration(), call.code().i32(found.word(4)), found.tagged(1));
    }

    private static @Nullable Value withoutCast(@Nullable Value symbol) {
        return symbol instanceof ConstantExpr cast ? cast.operand(0) : symbol;
    }

    private static Rejection unlisted() {
        return Rejection.unsupported("cannot run a handle that !dx.resources does not list");
    }

    /** {@code annotateHandle}. Only this says what a binding or a heap holds, so it does the work of the call before it too. */
    Reg annotated(Call call) {
        if (!(call.instruction().operand(1) instanceof Instruction bare) || !bare.is(Opcode.CALL))
            return call.argument(1);
        int opcode = bare.operand(0).asIndex();
        if (opcode != FROM_BINDING && opcode != FROM_HEAP) return call.argument(1);
        Coder code = call.code();
        ToLongFunction<Reg> word = member -> Integer.toUnsignedLong(code.literal(member));
        long shape = word.applyAsLong(call.argument(2).member(0));
        long second = word.applyAsLong(call.argument(2).member(1));
        ShaderDialect.View view = view((shape & WRITABLE) == 0 ? 0 : 1, shape & 0xFF, format(second & 0xFF));
        long stride = view.kind() == ResourceKind.STRUCTURED ? second : 0;
        Reg range = call.values().of(bare.operand(1));
        if (opcode == FROM_HEAP) return make(call, view.inHeap(), range, stride);
        long first = word.applyAsLong(range.member(0));
        long space = word.applyAsLong(range.member(2));
        String name = declarations()
                .filter(each -> each.place().equals(new Place(view.file(), space, first)))
                .map(Declaration::name)
                .findFirst()
                .orElse("");
        Declaration declaration = view.at(name, space, first, false, word.applyAsLong(range.member(1)) - first + 1);
        return make(call, declaration, call.values().of(bare.operand(2)), stride);
    }

    private static Reg make(Call call, Declaration declaration, Reg register, long stride) {
        Coder code = call.code();
        Reg plain = code.handle(
                IntType.I64,
                declaration,
                code.binary(Opcode.SUB, register, declaration.place().number()));
        return code.binary(Opcode.OR, plain, Long.MIN_VALUE | stride << Integer.SIZE);
    }

    /** 0 unless it is a structured buffer's. */
    static Reg stride(Coder code, Reg handle) {
        return code.map(IntType.I32, (bits, b, c) -> bits >>> Integer.SIZE & Integer.MAX_VALUE, handle);
    }
}
