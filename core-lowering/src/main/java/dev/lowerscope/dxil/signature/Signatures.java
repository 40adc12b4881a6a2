package dev.lowerscope.dxil.signature;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import dev.lowerscope.target.ModuleTable;
import dev.lowerscope.transform.Tuples;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The inputs and the outputs of an entry point. */
public record Signatures(List<Element> inputs, List<Element> outputs) {
    /** Where they wait until the entry point has its record. LLVM's newest front end writes them there too. */
    public static final String PENDING = "dx.semantic.signatures";

    private static final String RULE = "signature";

    /** Those in the record of the first entry point, else those that wait for it. */
    public static Signatures of(IrModule module) {
        for (MetadataNode record : module.metadata("dx.entryPoints")) {
            MetadataNode lists = record.node(2);
            if (lists != null) return new Signatures(read(lists.node(0)), read(lists.node(1)));
        }
        return module.metadata(PENDING).stream()
                .findFirst()
                .map(lists -> new Signatures(read(lists.node(1)), read(lists.node(2))))
                .orElse(new Signatures(List.of(), List.of()));
    }

    private static List<Element> read(@Nullable MetadataNode list) {
        return list == null
                ? List.of()
                : list.nodes().stream().map(Element::read).toList();
    }

    public boolean isEmpty() {
        return inputs.isEmpty() && outputs.isEmpty();
    }

    public List<Element> side(boolean input) {
        return input ? inputs : outputs;
    }

    /** The field of an entry point's record. Its third list is for patches. */
    public Metadata write(Tuples tuples) {
        if (isEmpty()) return Metadata.NULL;
        return tuples.of(Span.NONE, RULE, List.of(write(tuples, inputs), write(tuples, outputs), Metadata.NULL));
    }

    MetadataNode writePending(Tuples tuples, Function entry) {
        return tuples.of(
                entry.span(),
                RULE,
                List.of(new Metadata.OfValue(entry), write(tuples, inputs), write(tuples, outputs)));
    }

    private static Metadata write(Tuples tuples, List<Element> elements) {
        if (elements.isEmpty()) return Metadata.NULL;
        return tuples.of(
                Span.NONE,
                RULE,
                IntStream.range(0, elements.size())
                        .mapToObj(id -> elements.get(id).write(tuples, id))
                        .toList());
    }

    public static int registers(List<Element> elements) {
        return elements.stream()
                .filter(Element::isPacked)
                .mapToInt(element -> element.register() + element.rows())
                .max()
                .orElse(0);
    }

    /** With the columns that lowered code touches. */
    public Signatures touchedBy(List<StageAccess> accesses) {
        Signatures touched = new Signatures(new ArrayList<>(inputs), new ArrayList<>(outputs));
        for (StageAccess access : accesses) {
            Element element = touched.elementOf(access);
            touched.side(access.isLoad())
                    .set(
                            access.id().asIndex(),
                            element.touching(
                                    1 << access.column().asIndex(), access.row().asIndex() < 0));
        }
        return touched;
    }

    public Element elementOf(StageAccess access) {
        List<Element> elements = side(access.isLoad());
        int id = access.id().asIndex();
        int column = access.column().asIndex();
        if (id < 0
                || id >= elements.size()
                || column < 0
                || column >= elements.get(id).columns()
                || access.row().asIndex() >= elements.get(id).rows())
            throw new Rejection(
                    DxilKind.SIGNATURE,
                    access.call().span(),
                    "this " + (access.isLoad() ? "input" : "output") + " lies outside the signature");
        return elements.get(id);
    }

    public List<ModuleTable> tables() {
        return List.of(table("Inputs", inputs), table("Outputs", outputs));
    }

    private static ModuleTable table(String title, List<Element> elements) {
        return new ModuleTable(
                title,
                List.of("Semantic", "Type", "Register", "Used", "Interpolation"),
                elements.stream()
                        .map(element -> List.of(
                                element.semantic(),
                                element.type() + (element.rows() == 1 ? "" : "[" + element.rows() + "]"),
                                element.isPacked() ? element.register() + "." + letters(element.mask()) : "none",
                                letters(element.inRegister(element.used())),
                                element.interpolation().toString()))
                        .toList(),
                elements.stream().map(Element::span).toList());
    }

    private static String letters(int mask) {
        return IntStream.range(0, Packing.COLUMNS)
                .filter(bit -> (mask >> bit & 1) != 0)
                .mapToObj(bit -> "xyzw".substring(bit, bit + 1))
                .collect(joining());
    }
}
