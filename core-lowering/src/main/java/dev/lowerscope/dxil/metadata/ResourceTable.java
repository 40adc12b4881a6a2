package dev.lowerscope.dxil.metadata;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.dxil.resource.Binding;
import dev.lowerscope.dxil.resource.ElementFormat;
import dev.lowerscope.dxil.resource.ResourceClass;
import dev.lowerscope.dxil.resource.ResourceKind;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import dev.lowerscope.target.ModuleTable;
import dev.lowerscope.transform.Tuples;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The resources of a module as its {@code !dx.resources} gives them, in the columns that DXC prints. */
public final class ResourceTable {
    private static final List<String> COLUMNS = List.of("Name", "Type", "Format", "Dim", "ID", "HLSL Bind", "Count");
    private static final List<Integer> WIDTHS = List.of(-30, 10, 7, 11, 7, 14, 9);

    public record Row(ResourceClass resourceClass, MetadataNode record) {
        public Optional<ResourceKind> kind() {
            return switch (resourceClass) {
                case CBUFFER -> Optional.of(ResourceKind.CBUFFER);
                case SAMPLER -> Optional.of(ResourceKind.SAMPLER);
                default -> ResourceKind.withCode(record.number(ResourceRecords.KIND, 0));
            };
        }

        /** The value under a tag of the list that ends the record, or -1. */
        private long tagged(int tag) {
            return Tuples.tagged(record.node(record.operands().size() - 1), tag, -1);
        }

        public long space() {
            return record.number(ResourceRecords.SPACE, 0);
        }

        public long first() {
            return record.number(ResourceRecords.FIRST, 0);
        }

        public long last() {
            return Binding.last(first(), record.number(ResourceRecords.COUNT, 1));
        }

        public boolean hasCounter() {
            return resourceClass == ResourceClass.UAV && record.number(ResourceRecords.HAS_COUNTER, 0) != 0;
        }

        public boolean isOrdered() {
            return resourceClass == ResourceClass.UAV && record.number(ResourceRecords.ORDERED, 0) != 0;
        }

        public boolean hasWideAtomics() {
            return tagged(ResourceRecords.WIDE_ATOMICS_TAG) > 0;
        }

        private String format() {
            ResourceKind kind = kind().orElse(null);
            if (kind == null) return "?";
            if (kind.isRaw()) return kind == ResourceKind.RAW_BUFFER ? "byte" : "struct";
            return ElementFormat.withCode(tagged(ResourceRecords.FORMAT_TAG))
                    .map(ElementFormat::toString)
                    .orElse("NA");
        }

        private String dimension() {
            String access = resourceClass != ResourceClass.UAV ? "r/o" : hasCounter() ? "r/w+cnt" : "r/w";
            return kind().map(kind -> kind.isRaw() ? access : kind.dimension()).orElse("?");
        }

        List<String> cells() {

            long count = record.number(ResourceRecords.COUNT, 1);
            return List.of(
                    Spelling.readable(record.text(ResourceRecords.NAME)),
                    resourceClass.label(),
                    format(),
                    dimension(),
                    resourceClass.register().toUpperCase(Locale.ROOT) + record.number(ResourceRecords.ID, 0),
                    resourceClass.register() + first() + (space() == 0 ? "" : ",space" + space()),
                    count == Binding.UNBOUNDED ? "unbounded" : Long.toString(count));
        }

        /** A cbuffer's size, a structured buffer's stride; else -1. */
        public long bytes() {
            return resourceClass == ResourceClass.CBUFFER
                    ? record.number(ResourceRecords.KIND, -1)
                    : tagged(ResourceRecords.STRIDE_TAG);
        }
    }

    private ResourceTable() {}

    public static List<Row> rows(IrModule module) {
        List<Row> rows = new ArrayList<>();
        for (MetadataNode table : module.metadata("dx.resources")) {
            for (ResourceClass each : ResourceClass.values()) {
                MetadataNode records = table.node(each.code());
                if (records != null) records.nodes().forEach(record -> rows.add(new Row(each, record)));
            }
        }
        return rows;
    }

    static ModuleTable table(IrModule module) {
        List<Row> rows = rows(module);
        return new ModuleTable(
                "Resources",
                Stream.concat(COLUMNS.stream(), Stream.of("Bytes")).toList(),
                rows.stream()
                        .map(row -> Stream.concat(
                                        row.cells().stream(),
                                        Stream.of(row.bytes() < 0 ? "" : Long.toString(row.bytes())))
                                .toList())
                        .toList(),
                rows.stream().map(row -> row.record().origin().span()).toList(),
                Handles.rowsBySpan(module, rows));
    }

    /** The pass {@code dxil-pretty-printer}. */
    public static void writeComment(PassContext context) {
        List<Row> rows = rows(context.module());
        if (rows.isEmpty()) return;
        List<IrModule.Line> lines = context.module().lines(IrModule.Section.PREFACE);
        BiConsumer<String, Span> add =
                (text, span) -> lines.add(new IrModule.Line(text, context.origin(span, "resource table")));
        List<String> rule =
                WIDTHS.stream().map(width -> "-".repeat(Math.abs(width))).toList();
        Stream.of(";", "; Resource Bindings:", ";", line(COLUMNS), line(rule))
                .forEach(text -> add.accept(text, Span.NONE));
        rows.forEach(row -> add.accept(line(row.cells()), row.record().origin().span()));
        add.accept(";", Span.NONE);
    }

    private static String line(List<String> cells) {
        return IntStream.range(0, cells.size())
                .mapToObj(i -> Words.pad(cells.get(i), WIDTHS.get(i)))
                .collect(joining(" ", "; ", ""));
    }
}
