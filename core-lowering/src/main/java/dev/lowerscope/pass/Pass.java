package dev.lowerscope.pass;

import dev.lowerscope.ir.Function;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A step of a pipeline. It gets a valid module and leaves one, also where it reports errors.
 *
 * @param spendable the functions that go when the pass has removed their last use
 */
public record Pass(String name, String summary, Work work, Predicate<Function> spendable) {
    public sealed interface Work {}

    public non-sealed interface OfModule extends Work {
        void run(PassContext context);
    }

    /** Sees one body at a time and changes no other. It may declare what that body calls, and reject the whole function. */
    public non-sealed interface OfFunction extends Work {
        /** Is called once in a run, and gives what is done to each function. */
        Consumer<Function> start(PassContext context);
    }

    public static Pass ofModule(String name, String summary, OfModule work) {
        return new Pass(name, summary, work, function -> false);
    }

    public static Pass ofFunction(String name, String summary, OfFunction work) {
        return new Pass(name, summary, work, function -> false);
    }

    public static Pass ofFunction(String name, String summary, BiConsumer<PassContext, Function> work) {
        return ofFunction(name, summary, context -> function -> work.accept(context, function));
    }

    public Pass droppingSpent(Predicate<Function> functions) {
        return new Pass(name, summary, work, functions);
    }

    public Changes run(PassContext context) {
        return new Changes(
                context.module(),
                context.isInspected(),
                () -> context.droppingSpent(spendable, () -> {
                    if (work instanceof OfFunction each) {
                        Consumer<Function> visit = each.start(context);
                        context.module()
                                .definitions()
                                .forEach(function -> context.attempt(function.span(), () -> visit.accept(function)));
                    } else {
                        ((OfModule) work).run(context);
                    }
                }));
    }
}
