package dev.lowerscope.ui.lit;

import dev.lowerscope.lit.Bench;
import dev.lowerscope.lit.TestFolder;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.source.Words;
import dev.lowerscope.ui.files.Stamp;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.service.Services;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tests of a folder. It runs them on all cores, and each again when its file changes. */
final class Suite {
    private static final long SCAN_PAUSE_MILLIS = 1000;

    /** A large folder is looked at so seldom that this takes a twentieth of a core. */
    private static final int SCAN_SHARE = 20;

    /** {@code trouble} is why the folder could not be read, or "". */
    private record Scan(Map<Path, Stamp> tests, String trouble, long millis) {}

    private final Path folder;
    private final Services services;
    private final Background.Latest scanning;
    private final List<Background.Latest> lanes;
    private final Set<Background.Latest> busy = new HashSet<>();
    private final Set<Path> waiting = new LinkedHashSet<>();
    private final Set<Path> running = new HashSet<>();
    private final Map<Path, Standing> standings = new HashMap<>();
    private final Map<Path, Tally> tallies = new HashMap<>();
    private final Runnable listed;
    private final Runnable progressed;
    private Scan latest = new Scan(Map.of(), "", 0);
    private Supplier<Bench> bench;
    private boolean scanned;

    /** {@code listed} hears when tests have come or gone, and {@code progressed} of each verdict. */
    Suite(Path folder, Services services, Runnable listed, Runnable progressed) {
        this.folder = folder;
        this.services = services;
        this.listed = listed;
        this.progressed = progressed;
        bench = services.bench();
        scanning = services.background().new Latest();
        lanes = Stream.generate(() -> services.background().new Latest())
                .limit(Runtime.getRuntime().availableProcessors())
                .toList();
        scanning.run(this::scan, this::take);
    }

    Path folder() {
        return folder;
    }

    /** In the order of their paths. */
    Set<Path> tests() {
        return latest.tests().keySet();
    }

    /** Empty while it is still to be run. */
    Optional<Standing> standing(Path test) {
        return Optional.ofNullable(standings.get(test));
    }

    /** Of all the tests under a folder. */
    Tally tally(Path place) {
        return tallies.computeIfAbsent(place, unused -> new Tally());
    }

    /** From 0 to 1. */
    double progress() {
        return !scanned ? 0 : tests().isEmpty() ? 1 : (double) standings.size() / tests().size();
    }

    String summary() {
        if (!scanned) return "Looking for tests…";
        if (!latest.trouble().isEmpty()) return "Cannot read the folder: " + latest.trouble();
        if (tests().isEmpty()) return "There is no .ll file in it";
        return (progress() < 1 ? standings.size() + " of " : "")
                + Words.count(tests().size(), "test")
                + (standings.isEmpty() ? "" : ": " + tally(folder));
    }

    void runAgain() {
        stopLanes();
        bench = services.bench();
        tests().forEach(this::enqueue);
        dispatch();
    }

    void close() {
        scanning.cancel();
        stopLanes();
    }

    private void stopLanes() {
        lanes.forEach(Background.Latest::cancel);
        busy.clear();
        running.clear();
        waiting.clear();
    }

    private Scan scan() {
        long start = System.nanoTime();
        Map<Path, Stamp> found = new LinkedHashMap<>();
        try {
            for (Path test : Files.exists(folder) ? TestFolder.testsIn(folder) : List.<Path>of())
                Stamp.ifThere(test).ifPresent(stamp -> found.put(test, stamp));
        } catch (IOException failure) {
            return new Scan(Map.of(), TextFile.reason(failure), 0);
        }
        return new Scan(found, "", (System.nanoTime() - start) / 1_000_000);
    }

    private void take(Scan fresh) {
        Scan old = latest;
        latest = fresh;
        scanning.run(Math.max(SCAN_PAUSE_MILLIS, SCAN_SHARE * fresh.millis()), this::scan, this::take);
        if (scanned && fresh.tests().equals(old.tests()) && fresh.trouble().equals(old.trouble())) return;
        scanned = true;
        old.tests().keySet().stream().filter(test -> !tests().contains(test)).forEach(gone -> {
            waiting.remove(gone);
            record(gone, null);
        });
        fresh.tests().forEach((test, stamp) -> {
            if (!stamp.equals(old.tests().get(test))) enqueue(test);
        });
        if (!tests().equals(old.tests().keySet())) listed.run();
        dispatch();
    }

    private void enqueue(Path test) {
        waiting.add(test);
        record(test, null);
    }

    private void record(Path test, @Nullable Standing fresh) {
        Standing old = fresh == null ? standings.remove(test) : standings.put(test, fresh);
        for (Path above = test.getParent(); above != null && above.startsWith(folder); above = above.getParent()) {
            if (old != null) tally(above).add(old.verdict(), -1);
            if (fresh != null) tally(above).add(fresh.verdict(), 1);
        }
    }

    /** A test that changes while it runs waits for that run, whose verdict then counts for nothing. */
    private void dispatch() {
        for (Background.Latest lane : lanes) {
            Path test = waiting.stream()
                    .filter(each -> !running.contains(each))
                    .findFirst()
                    .orElse(null);
            if (test == null || !busy.add(lane)) continue;
            waiting.remove(test);
            running.add(test);
            Supplier<Bench> tools = bench;
            lane.run(() -> Standing.of(TestFolder.run(test, tools.get())), standing -> {
                busy.remove(lane);
                running.remove(test);
                if (tests().contains(test) && !waiting.contains(test)) record(test, standing);
                dispatch();
            });
        }
        progressed.run();
    }
}
