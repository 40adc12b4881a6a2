package dev.lowerscope.image;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * Makes the application image from the jar; {@code mvn -Pimage} runs it in the {@code app} folder.
 *
 * <p>The jar becomes a module inside the image's own Java. Java 17 ties a class-data archive to the path and the time of each
 * jar, so one for a jar would be void once the image is copied. One for modules stays valid.
 */
public final class ImageBuilder {
    private static final String MODULE = "dev.lowerscope";
    private static final String MAIN = MODULE + "/dev.lowerscope.app.Main";
    private static final List<String> JAVA_MODULES =
            List.of("java.desktop", "java.logging", "java.xml", "jdk.unsupported");

    /** A million lines with their stages need more than the default quarter of a small machine. */
    private static final String JAVA_OPTIONS = "-XX:MaxRAMPercentage=50";

    /** A build may have no display to try the window on, so these are archived whole. */
    private static final Pattern WINDOW_CLASSES = Pattern.compile(
            "(?!.*(chart|Chart|print|Print|j2d|embed|swt))(dev|javafx|com/sun|org/fxmisc|org/reactfx|org/kordamp|atlantafx)/.*\\.class");

    private static final Pattern NATIVE_LIBRARY = Pattern.compile("[^/]*\\.(so|dll|dylib)");
    private static final String SYSTEM = System.getProperty("os.name");
    private static final Path TARGET = Path.of("target");
    private static final Path WORK = TARGET.resolve("image-parts");
    private static final Path CLASSES = WORK.resolve(MODULE);
    private static final Path RUNTIME = WORK.resolve("runtime");
    private static final Path IMAGE = TARGET.resolve("image");

    private ImageBuilder() {}

    public static void main(String[] version) throws IOException, InterruptedException {
        remove(WORK);
        remove(IMAGE);
        try (FileSystem jar = FileSystems.newFileSystem(TARGET.resolve("lowerscope.jar"))) {
            Path root = jar.getPath("/");
            List<String> entries = filesUnder(root).stream()
                    .map(file -> root.relativize(file).toString())
                    .toList();
            for (String entry : entries) {
                if (!NATIVE_LIBRARY.matcher(entry).matches() && !entry.startsWith("META-INF/versions/"))
                    copy(root.resolve(entry), CLASSES.resolve(entry));
            }
            link();
            // JavaFX looks beside Java's own libraries when it is part of the runtime.
            for (String entry : entries) {
                if (NATIVE_LIBRARY.matcher(entry).matches())
                    copy(
                            root.resolve(entry),
                            RUNTIME.resolve(SYSTEM.startsWith("Windows") ? "bin" : "lib")
                                    .resolve(entry));
            }
            archiveClasses(entries);
        }
        pack(version[0]);
        remove(WORK);
        System.out.println("The image is in " + IMAGE.toAbsolutePath());
    }

    private static void link() throws IOException {
        StringBuilder module = new StringBuilder("open module " + MODULE + " {\n");
        JAVA_MODULES.forEach(name -> module.append("requires " + name + ";\n"));
        for (Path service : filesUnder(CLASSES.resolve("META-INF/services"))) {
            String providers = Files.readAllLines(service).stream()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .collect(joining(", "));
            module.append("uses " + service.getFileName() + "; provides " + service.getFileName() + " with " + providers
                    + ";\n");
        }
        Path source = Files.writeString(WORK.resolve("module-info.java"), module + "}\n");
        tool("javac", "-d", CLASSES, "--patch-module", MODULE + "=" + CLASSES, source);
        String modules = CLASSES + File.pathSeparator + Path.of(System.getProperty("java.home"), "jmods");
        tool(
                "jlink",
                "--module-path",
                modules,
                "--add-modules",
                MODULE,
                "--output",
                RUNTIME,
                "--no-header-files",
                "--no-man-pages",
                "--add-options=" + JAVA_OPTIONS);
    }

    /** The commands get a small archive of their own, since Java reads all of an archive as it starts. */
    private static void archiveClasses(List<String> entries) throws IOException, InterruptedException {
        List<Path> examples = filesUnder(CLASSES.resolve("dev/lowerscope/examples")).stream()
                .filter(file -> file.toString().endsWith(".ll"))
                .toList();
        List<String> names = classesFor(examples);
        dump(names, RUNTIME.resolve("lib/commands.jsa"));
        entries.stream()
                .filter(WINDOW_CLASSES.asMatchPredicate())
                .forEach(entry -> names.add(entry.replace(".class", "")));
        dump(names, RUNTIME.resolve((SYSTEM.startsWith("Windows") ? "bin" : "lib") + "/server/classes.jsa"));
    }

    /** Lowering the examples shows which classes and lambdas the core needs. Some have errors, so the status tells nothing. */
    private static List<String> classesFor(List<Path> examples) throws IOException, InterruptedException {
        Path list = WORK.resolve("loaded.txt");
        List<String> names = new ArrayList<>();
        for (String form : List.of("text", "binary")) {
            List<Object> command = new ArrayList<>(List.of(
                    "-XX:DumpLoadedClassList=" + list,
                    "-m",
                    MAIN,
                    "lower",
                    "--emit",
                    form,
                    "--out-dir",
                    WORK.resolve(form)));
            command.addAll(examples);
            java(command);
            names.addAll(Files.readAllLines(list));
        }
        java(List.of("-XX:DumpLoadedClassList=" + list, "-m", MAIN, "llc", "-O0", examples.get(0), "-o", "-"));
        names.addAll(Files.readAllLines(list));
        return names;
    }

    private static void dump(List<String> names, Path archive) throws IOException, InterruptedException {
        // Each run numbers its classes anew, and only classes of other loaders would need the numbers.
        Path list = Files.write(
                WORK.resolve("classes.txt"),
                names.stream()
                        .map(name -> name.replaceFirst(" id: \\d+$", ""))
                        .distinct()
                        .toList());
        if (java(List.of(
                        "-Xshare:dump",
                        "-XX:SharedClassListFile=" + list,
                        "-XX:SharedArchiveFile=" + archive,
                        "-m",
                        MAIN))
                != 0) throw new IOException("the class-data archive could not be made");
    }

    private static void pack(String version) throws IOException {
        List<Object> arguments = new ArrayList<>(List.of(
                "--type",
                "app-image",
                "--name",
                "lowerscope",
                "--runtime-image",
                RUNTIME,
                "--module",
                MAIN,
                "--dest",
                IMAGE));
        // macOS refuses a version that starts with 0.
        if (!SYSTEM.startsWith("Mac")) arguments.addAll(List.of("--app-version", version));
        if (SYSTEM.startsWith("Windows")) arguments.add("--win-console");
        arguments.addAll(List.of("--icon", icon()));
        tool("jpackage", arguments.toArray());
        if (!SYSTEM.startsWith("Linux")) return;
        Path home = IMAGE.resolve("lowerscope");
        for (Path file : filesUnder(Path.of("src/image/linux"))) {
            Path place = file.endsWith("launcher")
                    ? home.resolve("bin/lowerscope")
                    : Files.createDirectories(home.resolve("share")).resolve(file.getFileName());
            Files.copy(file, place, StandardCopyOption.COPY_ATTRIBUTES, StandardCopyOption.REPLACE_EXISTING);
        }
        Files.deleteIfExists(home.resolve("lib/libapplauncher.so"));
    }

    /** The icon formats of Windows and macOS can both hold a PNG of 256 pixels behind a short header. */
    private static Path icon() throws IOException {
        Path png = CLASSES.resolve("dev/lowerscope/theme/icon.png");
        byte[] picture = Files.readAllBytes(png);
        if (SYSTEM.startsWith("Windows")) {
            ByteBuffer ico = ByteBuffer.allocate(22 + picture.length).order(ByteOrder.LITTLE_ENDIAN);
            ico.put(HexFormat.of().parseHex("0000010001000000000001002000"))
                    .putInt(picture.length)
                    .putInt(22);
            return Files.write(WORK.resolve("icon.ico"), ico.put(picture).array());
        }
        if (!SYSTEM.startsWith("Mac")) return png;
        ByteBuffer icns = ByteBuffer.allocate(16 + picture.length);
        icns.put("icns".getBytes(UTF_8))
                .putInt(16 + picture.length)
                .put("ic08".getBytes(UTF_8))
                .putInt(8 + picture.length);
        return Files.write(WORK.resolve("icon.icns"), icns.put(picture).array());
    }

    private static void tool(String name, Object... arguments) throws IOException {
        ToolProvider tool = ToolProvider.findFirst(name)
                .orElseThrow(() -> new IOException("this Java has no " + name + "; use a full JDK"));
        if (tool.run(
                        System.out,
                        System.err,
                        Stream.of(arguments).map(Object::toString).toArray(String[]::new))
                != 0) throw new IOException(name + " failed");
    }

    private static int java(List<Object> arguments) throws IOException, InterruptedException {
        return new ProcessBuilder(Stream.concat(Stream.of(RUNTIME.resolve("bin/java")), arguments.stream())
                        .map(Object::toString)
                        .toList())
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(WORK.resolve("log.txt").toFile()))
                .start()
                .waitFor();
    }

    private static List<Path> filesUnder(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }

    private static void copy(Path from, Path to) throws IOException {
        Files.createDirectories(to.getParent());
        Files.copy(from, to, StandardCopyOption.REPLACE_EXISTING);
    }

    private static void remove(Path folder) throws IOException {
        if (Files.notExists(folder)) return;
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                // Windows will not remove the launcher and the archive while they are read-only.
                if (!Files.isSymbolicLink(path)) path.toFile().setWritable(true);
                Files.delete(path);
            }
        }
    }
}
