package dev.lowerscope.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Request;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Khronos's tools as judges of our SPIR-V. */
public final class SpirvTools {
    private static final Judge VALIDATOR = new Judge("spirv-val");
    private static final Judge DISASSEMBLER = new Judge("spirv-dis");

    private SpirvTools() {}

    /** Lowers, and has the binary validated and its disassembly compared with our text. */
    public static Outcome lowerValid(String text, Request request) {
        Outcome outcome = Fixtures.lowerVerifying(text, request);
        assertThat(outcome.hasErrors()).as(outcome.report()).isFalse();
        String listing = outcome.output().orElseThrow();
        String disassembly = onBinary(outcome, file -> DISASSEMBLER.output("", file));
        assertThat(listing).isEqualTo(disassembly);
        Judge.Verdict verdict = onBinary(
                outcome,
                file -> listing.contains("OpCapability Shader\n")
                        ? VALIDATOR.run("", "--target-env", "vulkan1.3", "--scalar-block-layout", file)
                        : VALIDATOR.run("", file));
        assertThat(verdict.err()).isEmpty();
        return outcome;
    }

    public static <T> T onBinary(Outcome outcome, java.util.function.Function<String, T> work) {
        try {
            Path file = Files.write(
                    Files.createTempFile("judge", ".spv"),
                    outcome.binary().bytes().get());
            try {
                return work.apply(file.toString());
            } finally {
                Files.delete(file);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** The IR that Khronos's translator makes of the result, with the builtins of that environment. */
    public static String readBack(Outcome outcome, String environment) {
        return onBinary(outcome, file -> {
            String bitcode = file + ".bc";
            try {
                new Judge("llvm-spirv-15").output("", "-r", "--spirv-target-env=" + environment, file, "-o", bitcode);
                return Judge.OPT.output("", "-S", bitcode);
            } finally {
                new File(bitcode).delete();
            }
        });
    }
}
