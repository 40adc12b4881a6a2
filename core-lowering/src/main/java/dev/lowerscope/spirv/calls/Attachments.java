package dev.lowerscope.spirv.calls;

import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds metadata on instructions and globals. */
public final class Attachments {
    public static final String DECORATIONS = "spirv.Decorations";

    private Attachments() {}

    public static @Nullable MetadataNode find(List<Metadata.Attachment> attachments, String kind) {
        for (Metadata.Attachment attachment : attachments) {
            if (attachment.kind().equals(kind)) return attachment.node();
        }
        return null;
    }
}
