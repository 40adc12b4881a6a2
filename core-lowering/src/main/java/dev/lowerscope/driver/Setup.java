package dev.lowerscope.driver;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.target.Option;
import dev.lowerscope.target.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a user has chosen about a lowering, in names alone, so that it outlives a change of op table.
 *
 * @param target a target's id; null lets the triple decide
 * @param triple replaces the module's own, unless empty
 * @param passes the steps to run, in order; null for the whole pipeline
 * @param binary as in a {@link Request}
 */
public record Setup(
        @Nullable String target,
        String triple,
        Map<String, String> options,
        @Nullable List<String> passes,
        boolean binary) {
    public Setup(@Nullable String target, String triple, Map<String, String> options, @Nullable List<String> passes) {
        this(target, triple, options, passes, false);
    }

    public static final Setup DEFAULT = new Setup(null, "", Map.of(), null);

    public static Setup of(String target) {
        return new Setup(target, "", Map.of(), null);
    }

    /** A null value hands the option back to the source. */
    public Setup withOption(String key, @Nullable String value) {
        Map<String, String> changed = new HashMap<>(options);
        if (value == null) changed.remove(key);
        else changed.put(key, value);
        return new Setup(target, triple, Map.copyOf(changed), passes, binary);
    }

    public Setup withPasses(@Nullable List<String> newPasses) {
        return new Setup(target, triple, options, newPasses, binary);
    }

    /** The steps that were switched off stay off. */
    public Setup withBinary(Target owner, boolean on) {
        Setup changed = new Setup(owner.id(), triple, options, passes, on);
        if (passes == null) return changed;
        for (String step : owner.binarySteps()) changed = changed.switching(owner, step, on);
        return changed;
    }

    /** Switches one of a target's steps off, or on again at its place in the pipeline. Those to a binary go together. */
    public Setup withPass(Target owner, String pass, boolean on) {
        return owner.binarySteps().contains(pass) ? withBinary(owner, on) : switching(owner, pass, on);
    }

    private Setup switching(Target owner, String pass, boolean on) {
        List<String> pipeline = owner.steps();
        List<String> changed = new ArrayList<>(requireNonNullElse(passes, owner.pipeline(binary)));
        changed.removeIf(pass::equals);
        if (on) {
            long earlier = changed.stream()
                    .takeWhile(other -> pipeline.indexOf(other) < pipeline.indexOf(pass))
                    .count();
            changed.add((int) earlier, pass);
        }
        return new Setup(
                owner.id(),
                triple,
                options,
                changed.equals(owner.pipeline(binary)) ? null : List.copyOf(changed),
                binary);
    }

    public Request request(List<Target> targets) {
        Optional<Target> chosen =
                targets.stream().filter(each -> each.id().equals(target)).findFirst();
        Request request = chosen.map(Request::of).orElseGet(() -> Request.byTriple(targets));
        return request.withTriple(triple)
                .withOptions(options)
                .withPasses(passes)
                .withBinary(binary);
    }

    /** The shell command that lowers a file as this setup did, given what came of it. {@code more} are flags for a front end. */
    public String commandLine(Outcome outcome, List<String> more, String file) {
        List<String> words = new ArrayList<>(List.of("lowerscope", "lower"));
        if (outcome.target() != null)
            words.addAll(List.of("--target", outcome.target().id()));
        if (!outcome.triple().isEmpty()) words.addAll(List.of("--triple", outcome.triple()));
        for (Option option :
                outcome.target() == null ? List.<Option>of() : outcome.target().options()) {
            String value = options.get(option.key());
            if (value == null || option.flag() == null) continue;
            boolean all = option.several()
                    && Option.split(value).size() == option.choices().size();
            words.add("--" + option.key() + "=" + (all ? "all" : value));
        }
        if (passes != null) words.add("--passes=" + (passes.isEmpty() ? "," : String.join(",", passes)));
        if (binary && passes == null) words.add("--emit=disassembly");
        words.addAll(more);
        words.add(file.startsWith("-") ? "./" + file : file);
        return ShellWords.join(words);
    }

    /** The chosen options as LLVM's programs spell them. */
    public List<String> llvmFlags(Target owner) {
        List<String> flags = new ArrayList<>();
        for (Option option : owner.options()) {
            String value = options.getOrDefault(option.key(), "");
            if (option.flag() != null && !option.isText() && !value.isEmpty())
                flags.add("-" + option.flag().llvmName() + "="
                        + (option.several() ? "+" + value.replace(",", ",+") : value));
        }
        return flags;
    }
}
