package dev.lowerscope.pass;

import dev.lowerscope.ir.Function;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A step of a pipeline. It gets a valid module and leaves one, also where it reports errors. */
public sealed interface Pass {
    record OfModule(String name, String summary, Consumer<PassContext> body) implements Pass {}

    /** Sees one body at a time and changes no other. It may declare what that body calls. */
    record OfFunction(String name, String summary, BiConsumer<PassContext, Function> body) implements Pass {}

    static Pass ofModule(String name, String summary, Consumer<PassContext> body) {
        return new OfModule(name, summary, body);
    }

    static Pass ofFunction(String name, String summary, BiConsumer<PassContext, Function> body) {
        return new OfFunction(name, summary, body);
    }

    String name();

    String summary();

    default Changes run(PassContext context) {
        return new Changes(context.module(), () -> {
            if (this instanceof OfFunction pass)
                context.module().definitions().forEach(function -> pass.body().accept(context, function));
            else ((OfModule) this).body().accept(context);
        });
    }
}
