package dev.lowerscope.app;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/**
 * Hands a command on a few megabytes of input to a second Java that is set up for a short life. Within those seconds the
 * optimizing compiler and the concurrent collector cost more than they give, and a jar cannot ask for other options.
 */
final class QuickJava {
    private static final long FEWEST_BYTES = 1 << 20;
    private static final long MOST_BYTES = 16 << 20;
    private static final long LEAST_MEMORY = 1500 << 20;
    private static final String MARK = "lowerscope.quick";

    private static final List<String> OPTIONS = List.of(
            "-D" + MARK,
            "-XX:TieredStopAtLevel=1",
            "-XX:Tier3BackEdgeThreshold=2000",
            "-XX:+UseSerialGC",
            "-XX:NewSize=600m",
            "-XX:-UsePerfData");
    private static final List<String> OPTION_VARIABLES =
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    private QuickJava() {}

    /** The exit status; empty if the command is to be run here. */
    static OptionalInt run(String[] arguments) {
        if (!isWorthIt(arguments)) return OptionalInt.empty();
        if (System.getProperty(MARK) != null) {
            Rehearsal.start(largestFile(arguments));
            return OptionalInt.empty();
        }
        if (Runtime.getRuntime().maxMemory() < LEAST_MEMORY || hasOptionsOfTheUser()) return OptionalInt.empty();
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(OPTIONS);
        Module own = Main.class.getModule();
        if (own.isNamed()) command.addAll(List.of("-m", own.getName() + "/" + Main.class.getName()));
        else command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of(arguments));
        try {
            Process second = new ProcessBuilder(command).inheritIO().start();
            Runtime.getRuntime().addShutdownHook(new Thread(second::destroy));
            return OptionalInt.of(second.waitFor());
        } catch (IOException cannotStart) {
            return OptionalInt.empty();
        } catch (InterruptedException unexpected) {
            throw new IllegalStateException(unexpected);
        }
    }

    private static File largestFile(String[] arguments) {
        File largest = new File(arguments[0]);
        for (String argument : arguments) {
            if (new File(argument).length() > largest.length()) largest = new File(argument);
        }
        return largest;
    }

    private static boolean isWorthIt(String[] arguments) {
        long bytes = 0;
        for (String argument : arguments) {
            // What the shell has opened for this process is not there for another.
            if (argument.contains("/dev/fd/") || argument.contains("/proc/self/")) return false;
            bytes += new File(argument).length();
        }
        return bytes >= FEWEST_BYTES && bytes <= MOST_BYTES && Subcommands.NAMES.contains(arguments[0]);
    }

    /** Where the system does not tell how Java was started, it may have some. */
    private static boolean hasOptionsOfTheUser() {
        for (String variable : OPTION_VARIABLES) {
            if (System.getenv(variable) != null) return true;
        }
        String[] started = ProcessHandle.current().info().arguments().orElse(new String[0]);
        return started.length == 0 || !(started[0].equals("-jar") || Subcommands.NAMES.contains(started[0]));
    }
}
