package dev.lowerscope.syntax;

import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads metadata. Specialized nodes are read by their shape alone, so those of any LLVM version are kept whole. */
final class MetadataParser {
    private final Tokens in;
    private final ValueParser values;
    private final Map<Name, MetadataNode> numbered = new HashMap<>();
    private final Map<Name, Span> undefined = new HashMap<>();
    private final List<MetadataNode> definitions = new ArrayList<>();
    private final Set<MetadataNode> referenced = new HashSet<>();

    MetadataParser(Tokens in, ValueParser values) {
        this.in = in;
        this.values = values;
    }

    /** {@code !0 = ...}. */
    void definition() {
        Span span = in.span();
        Name name = in.name();
        if (numbered.containsKey(name) && undefined.remove(name) == null) {
            throw new Rejection(Kind.REDEFINED, span, "redefinition of !" + name);
        }
        MetadataNode node = numbered.computeIfAbsent(name, unused -> new MetadataNode());
        in.expect('=');
        boolean distinct = in.accept("distinct");
        boolean wasReferenced = referenced.contains(node);
        fill(node, span.start());
        // Without a number a node has no identity, and LLVM too prints it plain.
        node.setDistinct(distinct && !node.isInline());
        // A node that only refers to itself is as loose as one that nothing refers to.
        if (!wasReferenced) referenced.remove(node);
        definitions.add(node);
    }

    /** {@code !name = !{...}}. A second list under the same name extends the first. */
    void named(IrModule module) {
        int start = in.start();
        String name = in.take().substring(1);
        in.expect('=');
        in.expect('!');
        in.expect('{');
        List<MetadataNode> nodes = new ArrayList<>(module.metadata(name));
        nodes.addAll(in.listUntil('}', this::node));
        module.setMetadata(name, nodes, Origin.written(in.since(start)));
    }

    boolean atAttachment() {
        return in.at(Token.METADATA_NAME) && !in.atDefinition();
    }

    Metadata.Attachment attachment() {
        in.require(Token.METADATA_NAME, "a metadata kind such as !dbg");
        return new Metadata.Attachment(in.take().substring(1), node());
    }

    /** Only here can metadata hold a local value: by itself, or in a list of arguments. */
    Metadata operand() {
        boolean isArgumentList = in.at(Token.METADATA_NAME) && in.text().equals("!DIArgList");
        return isArgumentList ? in.nested(this::inline) : any();
    }

    private Metadata any() {
        if (in.accept("null")) return Metadata.NULL;
        if (in.at('!') && in.following() == '"') {
            in.advance();
            return new Metadata.Text(in.string());
        }
        return atNode() ? node() : new Metadata.OfValue(values.typed());
    }

    private boolean atNode() {
        return in.at('!') || in.at(Token.METADATA_NUMBER) || in.at(Token.METADATA_NAME);
    }

    private MetadataNode node() {
        if (!in.at(Token.METADATA_NUMBER)) return values.withoutLocals(this::inline);
        if (in.atDefinition()) throw in.expected("a metadata node");
        Span span = in.span();
        MetadataNode node = numbered.computeIfAbsent(in.name(), name -> {
            undefined.put(name, span);
            return new MetadataNode();
        });
        referenced.add(node);
        return node;
    }

    private MetadataNode inline() {
        return fill(new MetadataNode(), in.start());
    }

    private MetadataNode fill(MetadataNode node, int start) {
        if (in.at(Token.METADATA_NAME)) {
            String kind = in.take().substring(1);
            in.expect('(');
            List<String> labels = new ArrayList<>();
            List<Metadata> fields = in.listUntil(')', () -> {
                if (in.at(Token.LABEL)) labels.add(in.name().text());
                return field();
            });
            if (!labels.isEmpty() && labels.size() != fields.size()) {
                throw new Rejection(Kind.SYNTAX, in.since(start), "every field of !" + kind + " needs a label");
            }
            if (Set.copyOf(labels).size() < labels.size())
                throw new Rejection(Kind.SYNTAX, in.since(start), "a field of !" + kind + " is given twice");
            node.define(kind, labels, fields);
        } else {
            if (!in.accept('!')) throw in.expected("a metadata node");
            in.expect('{');
            node.define("", List.of(), in.listUntil('}', this::any));
        }
        node.setOrigin(Origin.written(in.since(start)));
        return node;
    }

    private Metadata field() {
        if (in.at(Token.STRING)) return new Metadata.Verbatim(Spelling.string(in.string()));
        if (in.accept('{')) {
            MetadataNode list = new MetadataNode();
            list.define(MetadataNode.BARE_LIST, List.of(), in.nested(() -> in.listUntil('}', this::any)));
            return list;
        }
        if (!in.at(Token.INTEGER) && (!in.at(Token.WORD) || TypeParser.isTypeKeyword(in.text()))) return any();
        StringBuilder text = new StringBuilder(in.take());
        while (in.accept('|')) text.append(" | ").append(in.take());
        return new Metadata.Verbatim(text.toString());
    }

    void finish(IrModule module, Diagnostics diagnostics) {
        undefined.forEach(
                (name, span) -> diagnostics.error(Kind.UNDEFINED, span, "use of undefined metadata !" + name));
        definitions.stream().filter(node -> !referenced.contains(node)).forEach(module.looseMetadata()::add);
    }
}
