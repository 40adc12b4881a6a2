package dev.lowerscope.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.target.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** IGC's assembler and finalizer, {@code GenX_IR}. */
public final class GenxAssembler {
    /** It can loop on a bad message, and writes its results into the folder that it runs in, some without a name. */
    private static final String SCRIPT = "cd \"$0\" && rm -f *.asm .asm && cat > k.visaasm"
            + " && timeout 60 GenX_IR $1 > log; s=$?;"
            + " grep WARNING log >&2; cat *.errors.txt >&2 2>/dev/null; cat *.asm .asm 2>/dev/null; exit $s";

    private GenxAssembler() {}

    /** Fails unless the vISA assembles without a word. */
    public static String machineCode(String visa, String platform, Path folder) {
        new Judge("GenX_IR").path();
        List<String> arguments = Target.named("genx")
                .orElseThrow()
                .tools()
                .validator()
                .arguments("k.visaasm", Map.of("platform", platform));
        Judge.Verdict verdict = new Judge("sh").run(visa, "-c", SCRIPT, folder.toString(), String.join(" ", arguments));
        // It checks and encodes MTL's instructions, but cannot show them.
        String said = platform.equals("MTL")
                ? verdict.err().replaceAll("(?m)^(.*re-decode.*|ERROR: PC.*)?\n?", "")
                : verdict.err();
        assertThat(said).as(visa).isEmpty();
        assertThat(verdict.status()).as(visa).isZero();
        assertThat(visa).contains(".kernel ");
        return verdict.out();
    }
}
