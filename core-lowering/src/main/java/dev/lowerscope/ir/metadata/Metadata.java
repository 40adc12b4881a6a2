package dev.lowerscope.ir.metadata;

import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.User;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.BasicType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Metadata: a node, or something that a node can hold. */
public sealed interface Metadata permits Metadata.Text, Metadata.Verbatim, Metadata.OfValue, MetadataNode {
    Metadata NULL = new Verbatim("null");

    /** {@code !"text"}. */
    record Text(String bytes) implements Metadata {}

    /** {@code null}, or a field of a debug-info node that refers to nothing, such as a number or a DWARF tag. */
    record Verbatim(String text) implements Metadata {}

    /** A mention of a value. It follows a replacement but keeps nothing alive. */
    final class OfValue extends User implements Metadata {
        public OfValue(Value value) {
            super(BasicType.METADATA, List.of(value));
            setLinked(true);
        }

        public Value value() {
            return operand(0);
        }
    }

    /** Metadata as the operand of a call or of a debug record. */
    final class AsOperand extends Value {
        private final Metadata metadata;

        public AsOperand(Metadata metadata) {
            super(BasicType.METADATA);
            this.metadata = metadata;
        }

        public Metadata metadata() {
            return metadata;
        }
    }

    /** {@code !kind !node} after an instruction or a global. */
    record Attachment(String kind, MetadataNode node) {
        /** The node of the first of this kind. */
        public static @Nullable MetadataNode find(List<Attachment> attachments, String kind) {
            for (Attachment each : attachments) {
                if (each.kind.equals(kind)) return each.node;
            }
            return null;
        }
    }

    /** {@code !name = !{...}}. */
    record Named(String name, List<MetadataNode> nodes, Origin origin) {}

    static Metadata i32(long value) {
        return new OfValue(ConstantInt.i32(value));
    }
}
