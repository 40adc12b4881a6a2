package dev.lowerscope.dxil.bitcode;

import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.GlobalAlias;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.attribute.Attribute;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Writes a module that has only LLVM 3.7's spellings, without the names of local values. */
public final class ModuleWriter {
    private static final int MODULE_BLOCK = 8;
    private static final int VERSION = 1;
    private static final int TRIPLE = 2;
    private static final int DATA_LAYOUT = 3;
    private static final int VARIABLE = 7;
    private static final int FUNCTION = 8;
    private static final int FUNCTION_BLOCK = 12;
    private static final int SYMBOL_BLOCK = 14;
    private static final int SYMBOL = 1;
    private static final int INTERNAL = 3;
    private static final int EXPLICIT_TYPE = 2;

    private static final int ATTRIBUTE_BLOCK = 9;
    private static final int ATTRIBUTE_LIST = 2;
    private static final int GROUP_BLOCK = 10;
    private static final int GROUP = 3;
    private static final long OF_FUNCTION = 0xFFFFFFFFL;
    private static final Map<String, Integer> ATTRIBUTES =
            Map.of("noduplicate", 12, "noreturn", 17, "nounwind", 18, "readnone", 20, "readonly", 21);

    private final PassContext context;
    private final IrModule module;
    private final TypeTable types = new TypeTable();
    private final ValueTable values;
    private final MetadataTable metadata;
    private final List<AttributeSet> groups;
    private final List<Metadata.Named> named;

    private ModuleWriter(PassContext context, List<Metadata.Named> named) {
        this.named = named;
        this.context = context;
        this.module = context.module();
        this.values = new ValueTable(module.globals(), types);
        this.metadata = new MetadataTable(types, values);
        this.groups = module.functions().stream()
                .map(function -> function.attributes().function())
                .filter(set -> !set.isEmpty())
                .distinct()
                .toList();
    }

    /** {@code named} is the part of its metadata that is to be written. */
    public static byte[] write(PassContext context, List<Metadata.Named> named) {
        return Bitstream.file(MODULE_BLOCK, new ModuleWriter(context, named).module());
    }

    /** The tables stand first, but are complete only when all that uses them has been encoded. */
    private Bitstream module() {
        BodyWriter writer = new BodyWriter(types, values, metadata);
        List<long[]> headers = module.globals().stream().map(this::header).toList();
        named.forEach(each -> each.nodes().forEach(metadata::of));
        context.forEachInstruction(writer::enumerate);
        List<Bitstream> bodies = module.definitions().stream()
                .map(function -> writer.write(context, function))
                .toList();

        Bitstream out = new Bitstream();
        out.record(VERSION, 1);
        writeAttributes(out);
        types.writeTo(out);
        out.text(TRIPLE, module.get(IrModule.Header.TRIPLE));
        out.text(DATA_LAYOUT, module.get(IrModule.Header.DATA_LAYOUT));
        int variables = module.variables().size();
        for (int i = 0; i < headers.size(); i++) out.record(i < variables ? VARIABLE : FUNCTION, headers.get(i));
        values.writeTo(out);
        metadata.writeTo(out, named);
        Bitstream symbols = new Bitstream();
        module.globals().stream()
                .filter(global -> global.name() != null)
                .forEach(global -> symbols.text(SYMBOL, global.label(), values.of(global)));
        out.block(SYMBOL_BLOCK, symbols);
        bodies.forEach(body -> out.block(FUNCTION_BLOCK, body));
        return out;
    }

    /** The zeros say that it has no section, convention, visibility or collector. */
    private long[] header(Global global) {
        long type = types.of(global.valueType());
        // A reader may look the type of its address up, rather than make it.
        types.of(global.type());
        long linkage = global.linkage().isLocal() ? INTERNAL : 0;
        long alignment = Bitstream.alignment(global.alignment());
        if (global instanceof GlobalVariable variable) {
            long form = Bitstream.bit(variable.isConstant()) | EXPLICIT_TYPE | (long) variable.addressSpace() << 2;
            return new long[] {
                type, form, variable.isDeclaration() ? 0 : values.of(variable.operand(0)) + 1, linkage, alignment, 0
            };
        }
        if (global instanceof GlobalAlias)
            throw Rejection.unsupported("DXIL has no aliases").at(global.span());
        long attributes = groups.indexOf(global.attributes().function()) + 1L;
        return new long[] {type, 0, Bitstream.bit(global.isDeclaration()), linkage, attributes, alignment, 0, 0, 0, 0};
    }

    /** Only functions have any, so list N is group N alone. */
    private void writeAttributes(Bitstream out) {
        Bitstream definitions = new Bitstream();
        Bitstream lists = new Bitstream();
        for (int id = 1; id <= groups.size(); id++) {
            definitions.record(
                    GROUP,
                    LongStream.concat(
                            LongStream.of(id, OF_FUNCTION),
                            groups.get(id - 1).all().stream().flatMapToLong(ModuleWriter::encode)));
            lists.record(ATTRIBUTE_LIST, id);
        }
        out.block(GROUP_BLOCK, definitions);
        out.block(ATTRIBUTE_BLOCK, lists);
    }

    /** A keyword is 0 and its number. A string is 3, or 4 if a value follows it. */
    private static LongStream encode(Attribute attribute) {
        if (attribute.quoted()) {
            String strings = attribute.name() + "\0" + (attribute.value().isEmpty() ? "" : attribute.value() + "\0");
            return LongStream.concat(
                    LongStream.of(attribute.value().isEmpty() ? 3 : 4),
                    strings.chars().asLongStream());
        }
        Integer code = ATTRIBUTES.get(attribute.name());
        if (code == null)
            throw Rejection.unsupported("a container is written without the attribute " + attribute.name());
        return LongStream.of(0, code);
    }
}
