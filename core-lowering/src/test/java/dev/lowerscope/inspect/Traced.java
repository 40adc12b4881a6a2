package dev.lowerscope.inspect;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Request;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.target.Target;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A source lowered by its triple, with every stage as a page. */
record Traced(Page source, Outcome outcome, Map<String, Page> stages) {
    static Traced of(String text) {
        SourceText source = new SourceText("a.ll", text);
        Outcome outcome = Driver.trace(source, Request.byTriple(Target.all()), pass -> true);
        Map<String, Page> stages = new LinkedHashMap<>();
        outcome.stages().forEach(stage -> stages.put(stage.pass(), Page.of(source, stage.listing())));
        return new Traced(Page.of(source), outcome, stages);
    }

    static Page page(String text) {
        return Page.of(new SourceText("a.ll", text));
    }

    /** The first line that has a text in it. */
    static int lineWith(Page page, String part) {
        return page.text().lineOf(page.text().text().indexOf(part));
    }

    Page result() {
        return Page.of(source.text(), outcome.listing());
    }

    /** The card at the start of the first occurrence of a text, in one line. */
    String explain(Page page, String part) {
        int line = lineWith(page, part);
        Explainer explainer =
                new Explainer(page, outcome.target().opTable(), outcome.presets(), outcome.moduleTables());
        Card card = explainer
                .at(line, page.line(line), page.line(line).indexOf(part.strip()) + 1)
                .orElseThrow();
        return Stream.of(
                        Stream.of(card.title(), card.subtitle()),
                        card.code().stream(),
                        card.here().stream().map(fact -> fact.label() + ": " + fact.value()))
                .flatMap(parts -> parts)
                .collect(joining(" | "));
    }
}
