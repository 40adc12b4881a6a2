package dev.lowerscope.toolchain;

import dev.lowerscope.source.Words;
import dev.lowerscope.target.ExternalTools;
import dev.lowerscope.target.Target;
import dev.lowerscope.target.Tool;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The outside programs that are at hand.
 *
 * @param wanted all that Lowerscope has a use for
 */
public record Toolchain(List<Tool> wanted, Map<Tool, Path> found, Run.Terms terms) {
    public static final Duration USUAL_LIMIT = Duration.ofSeconds(60);

    public static final Tool LLC = new Tool("llc", "show your back end's output and passes beside ours");
    public static final Tool OPT = new Tool("opt", "show what your passes do beside ours, and verify our IR");
    public static final Tool LLVM_DIS = new Tool("llvm-dis", "open bitcode");
    public static final Tool LLVM_AS = new Tool("llvm-as", "serve the RUN lines that name it");
    public static final Tool LLVM_SPIRV = new Tool("llvm-spirv", "serve the RUN lines that name it");
    public static final Tool FILECHECK = new Tool("FileCheck", "match the checks of tests");
    public static final Tool CLANG = new Tool("clang", "compile HLSL and OpenCL C");

    /**
     * Looks for them.
     *
     * @param chosen the paths that the user gave, by program name; one that is no program counts as missing
     * @param searchPath as in the variable PATH
     */
    public static Toolchain find(List<Target> targets, Map<String, String> chosen, String searchPath, Duration limit) {
        List<Tool> wanted = new ArrayList<>(List.of(CLANG, LLC, OPT, FILECHECK, LLVM_DIS, LLVM_AS, LLVM_SPIRV));
        for (Target target : targets) {
            ExternalTools tools = target.tools();
            if (tools.validator() != null) wanted.add(tools.validator().program());
            if (tools.disassembler() != null) wanted.add(tools.disassembler().program());
        }
        // A relative entry would run whatever lies in the folder that the program was started from.
        List<Path> candidates = Words.split(searchPath, Pattern.quote(File.pathSeparator)).stream()
                .map(File::new)
                .filter(File::isAbsolute)
                .flatMap(folder -> Stream.ofNullable(folder.listFiles()).flatMap(Stream::of))
                .filter(file ->
                        wanted.stream().anyMatch(program -> file.getName().startsWith(program.name())))
                .filter(Toolchain::isProgram)
                .map(File::toPath)
                .toList();
        Map<Tool, Path> found = new HashMap<>();
        for (Tool program : wanted) {
            String path = chosen.get(program.name());
            if (path == null) best(program, candidates).ifPresent(file -> found.put(program, file));
            else if (isProgram(new File(path))) found.put(program, Path.of(path).toAbsolutePath());
        }
        return new Toolchain(List.copyOf(wanted), Map.copyOf(found), new Run.Terms(limit, true));
    }

    private static boolean isProgram(File file) {
        return file.isFile() && file.canExecute();
    }

    /** The first folder that has the program decides, and in it the highest version, as in {@code llc-22}. */
    private static Optional<Path> best(Tool program, List<Path> candidates) {
        Pattern name = Pattern.compile(Pattern.quote(program.name()) + "(?:-?(\\d{1,4})(?:\\.\\d+)?)?(?:\\.exe)?");
        Path best = null;
        int highest = -1;
        for (Path file : candidates) {
            Matcher match = name.matcher(String.valueOf(file.getFileName()));
            if (!match.matches() || (best != null && !Objects.equals(best.getParent(), file.getParent()))) continue;
            int version = match.group(1) == null ? 0 : Integer.parseInt(match.group(1));
            if (version <= highest) continue;
            best = file;
            highest = version;
        }
        return Optional.ofNullable(best);
    }

    /** The same on this process's PATH. */
    public static Toolchain find(List<Target> targets, Map<String, String> chosen, Duration limit) {
        return find(targets, chosen, Objects.toString(System.getenv("PATH"), ""), limit);
    }

    /** For runs whose crashes nobody reads. */
    public Toolchain untraced() {
        return new Toolchain(wanted, found, new Run.Terms(terms.limit(), false));
    }

    public boolean has(Tool program) {
        return found.containsKey(program);
    }

    /** The name of its file, which tells the version. */
    public String label(Tool program) {
        Path file = found.get(program);
        return file == null ? program.name() : String.valueOf(file.getFileName());
    }

    /** Puts what a program needs into its scratch folder, and gives its arguments. */
    public interface Call {
        List<String> prepare(Path scratch) throws IOException;
    }

    /** For a program that reads a file by name. That is also its standard input. */
    Run run(Tool program, List<String> arguments, String inputName, byte[] input) throws IOException {
        return run(program, input, scratch -> {
            Files.write(scratch.resolve(inputName), input);
            return arguments;
        });
    }

    /** Runs a program to its end. */
    public Run run(Tool program, byte[] input, Call call) throws IOException {
        return Run.of(fileOf(program), input, call, terms);
    }

    /** The same in a folder that outlasts it. With {@code merged}, its errors go with its output. */
    public Run runIn(Path folder, Tool program, List<String> arguments, byte[] input, boolean merged)
            throws IOException {
        return Run.of(
                Stream.concat(Stream.of(fileOf(program).toString()), arguments.stream())
                        .toList(),
                folder,
                input,
                merged,
                terms);
    }

    /** What it says of its version; "" if it cannot be asked. */
    public String describe(Tool program) {
        try (Run run = run(program, new byte[0], scratch -> List.of("--version"))) {
            return run.failed() ? "" : run.everythingSaid();
        } catch (IOException unanswered) {
            return "";
        }
    }

    private Path fileOf(Tool program) throws IOException {
        Path file = found.get(program);
        if (file == null)
            throw new IOException("no " + program.name()
                    + " was found on the PATH or at a path that you chose. It would " + program.purpose());
        return file;
    }
}
