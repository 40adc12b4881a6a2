package dev.lowerscope.ir.metadata;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.source.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the places in an original source that a module's debug info gives, and takes that info out. */
public final class DebugInfo {
    private static final String ATTACHMENT = "dbg";
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,18}");
    /** The attachment with the hints and the locations of a loop. */
    public static final String LOOP = "llvm.loop";

    private static final Set<String> FLAGS =
            Set.of("Debug Info Version", "Dwarf Version", "CodeView", "debug-info-assignment-tracking");

    /** Scopes could be made to enclose each other. */
    private static final int DEEPEST = 1000;

    /**
     * A file as the compiler saw it.
     *
     * @param md5 of its bytes, in hexadecimal; "" if that was not recorded
     * @param text null unless the module holds it
     */
    public record File(
            String directory,
            String name,
            String md5,
            @Nullable String text) {}

    /** Lines and columns count from 1, and a column of 0 is not known. */
    public record Location(File file, int line, int column) {}

    private final Map<String, String> embedded = new HashMap<>();
    private final Map<MetadataNode, File> files = new HashMap<>();

    public DebugInfo(IrModule module) {
        for (MetadataNode file : module.metadata("dx.source.contents"))
            embedded.putIfAbsent(decoded(file.get(0)), decoded(file.get(1)));
    }

    public static boolean isIn(IrModule module) {
        return !module.metadata("llvm.dbg.cu").isEmpty();
    }

    public static @Nullable MetadataNode locationOf(Instruction instruction) {
        return Metadata.Attachment.find(instruction.attachments(), ATTACHMENT);
    }

    /** A function's subprogram, or a variable's description. */
    public static Optional<MetadataNode> nodeOf(Global global) {
        return Optional.ofNullable(Metadata.Attachment.find(global.attachments(), ATTACHMENT))
                .map(node -> requireNonNullElse(node.node("var"), node));
    }

    /** Its own, or that of the nearest scope that has one. */
    public static Optional<MetadataNode> fileOf(MetadataNode node) {
        MetadataNode scope = node;
        for (int depth = 0; scope != null && scope.node("file") == null && depth < DEEPEST; depth++)
            scope = scope.node("scope");
        return Optional.ofNullable(scope).map(each -> each.node("file"));
    }

    /** A field that is a keyword or a number; "" if it is missing. */
    public static String word(MetadataNode node, String label) {
        return node.get(label) instanceof Metadata.Verbatim word && !word.equals(Metadata.NULL) ? word.text() : "";
    }

    /** 0 if the field is no number. */
    public static long number(MetadataNode node, String label) {
        return NUMBER.matcher(word(node, label)).matches() ? Long.parseLong(word(node, label)) : 0;
    }

    /** A string, one byte to a {@code char}. */
    public static String bytes(MetadataNode node, String label) {
        return bytes(node.get(label));
    }

    /** What a location of a callee is once that is inlined at a call. {@code made} holds those of this call so far. */
    public static MetadataNode inlined(MetadataNode location, MetadataNode call, Map<MetadataNode, MetadataNode> made) {
        Deque<MetadataNode> chain = new ArrayDeque<>();
        MetadataNode at = location;
        for (; at != null && !made.containsKey(at) && chain.size() < DEEPEST; at = at.node("inlinedAt")) chain.push(at);
        MetadataNode outer = made.getOrDefault(at, call);
        for (MetadataNode step : chain) {
            List<String> labels = step.labels().stream()
                    .filter(label -> !label.equals("inlinedAt"))
                    .toList();
            MetadataNode copy = new MetadataNode();
            copy.define(
                    step.kind(),
                    Stream.concat(labels.stream(), Stream.of("inlinedAt")).toList(),
                    Stream.concat(labels.stream().map(step::get), Stream.of(outer))
                            .toList());
            copy.setOrigin(step.origin());
            made.put(step, copy);
            outer = copy;
        }
        return outer;
    }

    /** Where an instruction was written, then each call through which it was inlined. Places without a line are left out. */
    public List<Location> of(Instruction instruction) {
        List<Location> chain = new ArrayList<>();
        MetadataNode at = locationOf(instruction);
        for (int depth = 0; at != null && depth < DEEPEST; depth++, at = at.node("inlinedAt"))
            locate(at).ifPresent(chain::add);
        return chain;
    }

    public Optional<Location> of(Global global) {
        return nodeOf(global).flatMap(this::locate);
    }

    private Optional<Location> locate(MetadataNode node) {
        int line = (int) number(node, "line");
        return fileOf(node)
                .filter(file -> line > 0)
                .map(file -> new Location(files.computeIfAbsent(file, this::file), line, (int) number(node, "column")));
    }

    private File file(MetadataNode node) {
        String name = decoded(node.get("filename"));
        boolean md5 = node.get("checksumkind").equals(new Metadata.Verbatim("CSK_MD5"));
        String source = decoded(node.get("source"));
        return new File(
                decoded(node.get("directory")),
                name,
                md5 ? decoded(node.get("checksum")) : "",
                source.isEmpty() ? embedded.get(name) : source);
    }

    private static String bytes(Metadata field) {
        if (field instanceof Metadata.Text text) return text.bytes();
        return field instanceof Metadata.Verbatim word && word.text().startsWith("\"")
                ? Spelling.unquote(word.text())
                : "";
    }

    private static String decoded(Metadata field) {
        return Utf8.decode(bytes(field).getBytes(StandardCharsets.ISO_8859_1));
    }

    /** Leaves the module as its compiler would have made it without debug info. */
    public static void strip(IrModule module) {
        module.instructions(Opcode.DEBUG_RECORD).forEach(Instruction::erase);
        module.calls(callee -> callee.intrinsic().startsWith("llvm.dbg.")).forEach(Instruction::erase);
        for (Global global : module.globals()) global.setAttachments(stripped(global.attachments()));
        for (Instruction instruction : module.instructions())
            instruction.setAttachments(stripped(instruction.attachments()));
        module.namedMetadata().keySet().removeIf(name -> name.equals("llvm.dbg.cu") || name.startsWith("dx.source."));
        module.namedMetadata().computeIfPresent("llvm.module.flags", (name, flags) -> {
            List<MetadataNode> kept = flags.nodes().stream()
                    .filter(flag -> !FLAGS.contains(flag.text(1)))
                    .toList();
            return kept.isEmpty() ? null : new Metadata.Named(name, kept, flags.origin());
        });
    }

    private static List<Metadata.Attachment> stripped(List<Metadata.Attachment> attachments) {
        return attachments.stream()
                .filter(each -> !each.kind().equals(ATTACHMENT)
                        && !each.kind().equals("DIAssignID")
                        && (!each.kind().equals(LOOP) || keepHints(each.node())))
                .toList();
    }

    /** A loop's node names itself, its first and last line, and its hints. False if it has none of those. */
    private static boolean keepHints(MetadataNode loop) {
        List<Metadata> kept = loop.operands().stream()
                .filter(each ->
                        !(each instanceof MetadataNode node && node.kind().equals("DILocation")))
                .toList();
        loop.define("", List.of(), kept);
        return kept.size() > 1;
    }
}
