package dev.lowerscope.ui.stages;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.syntax.Printer;
import dev.lowerscope.target.Target;
import dev.lowerscope.ui.lowering.Input;
import dev.lowerscope.ui.lowering.LogUnit;
import dev.lowerscope.ui.lowering.Lowered;
import dev.lowerscope.ui.lowering.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Finds the stage in which a text first stands. It may have to lower again, so it belongs on a thread that can wait. */
record FirstStage(Lowered lowered, Input input, List<Target> targets) {
    /** The name of its step. */
    Optional<String> with(String text) {
        List<Step> steps = lowered.steps();
        IntPredicate has = input instanceof LogUnit log
                ? index -> log.unit().dumps().get(index).changed()
                        && log.unit().dumps().get(index).text().contains(text)
                : inPipeline(text);
        return IntStream.range(0, steps.size())
                .filter(has)
                .mapToObj(index -> steps.get(index).name())
                .findFirst();
    }

    /** The stages of a large source are not all kept. They are made again, one at a time, until one has the text. */
    private IntPredicate inPipeline(String text) {
        List<Step> steps = lowered.steps();
        List<Boolean> found = new ArrayList<>();
        if (steps.stream().anyMatch(step -> step.page() == null)) {
            found.add(lowered.source().text().text().contains(text));
            Driver.lower(
                    lowered.source().text(),
                    lowered.subject().request(lowered.setup(), targets),
                    (pass, module) -> found.add(
                            found.contains(true) || Printer.print(module).text().contains(text)));
        }
        return index -> {
            Page page = steps.get(index).page();
            return page == null
                    ? index < found.size() && found.get(index)
                    : page.text().text().contains(text);
        };
    }
}
