package dev.lowerscope.toolchain;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Loaded;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.target.ExternalTools;
import dev.lowerscope.target.Target;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Turns bitcode and the targets' binaries into text, with the user's programs where we cannot read them ourselves. */
public final class Binaries {
    private static final int SHOWN_LINES = 12;
    private static final ExternalTools.Disassembler BITCODE =
            new ExternalTools.Disassembler(Toolchain.LLVM_DIS, List.of("-o", "-"), List.of(".bc"));

    /** {@code account} says how the text was made. */
    public record Translation(String text, Notation notation, String account) {}

    private Binaries() {}

    private static Stream<ExternalTools.Disassembler> disassemblers(List<Target> targets) {
        return Stream.concat(
                Stream.of(BITCODE),
                targets.stream()
                        .flatMap(target -> Stream.ofNullable(target.tools().disassembler())));
    }

    /** Of the files that take one of the user's programs, each with its dot. */
    public static Stream<String> suffixes(List<Target> targets) {
        return disassemblers(targets).flatMap(each -> each.suffixes().stream());
    }

    /** {@code name} is the file's. The toolchain is looked for only if it is needed. */
    public static Translation translate(
            TextFile.Binary binary, String name, List<Target> targets, Supplier<Toolchain> tools) throws IOException {
        Loaded own = Driver.disassemble(name, binary.bytes, targets).orElse(null);
        if (own != null) {
            Listing listing = own.outcome().listing();
            if (listing == null)
                throw new IOException(own.outcome().diagnostics().get(0).message(), binary);
            return new Translation(listing.text(), listing.notation(), "Disassembled " + name);
        }
        ExternalTools.Disassembler printer = disassemblers(targets)
                .filter(each -> each.suffixes().contains(binary.suffix))
                .findFirst()
                .orElseThrow(() -> binary);
        String file = "input" + binary.suffix;
        try (Run run = tools.get()
                .run(
                        printer.program(),
                        new CompilerCommand(printer.program(), printer.arguments())
                                .with(file)
                                .arguments(),
                        file,
                        binary.bytes)) {
            if (!run.failed()) {
                String text = TextFile.read(run.out()).text();
                if (text.isBlank()) throw new IOException(run.name() + " found no module in this bitcode", binary);
                return new Translation(text, Notation.IR, "Made by " + run.name());
            }
            throw new IOException("it could not be read by " + run.name() + ":\n\n"
                    + run.complaints()
                            .lines()
                            .filter(line -> run.crashed() || line.contains("error"))
                            .limit(SHOWN_LINES)
                            .collect(joining("\n")));
        }
    }
}
