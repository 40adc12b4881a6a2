package dev.lowerscope.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Has our DXIL containers judged. No package has {@code dxv}, so its verdict is the one that CI may do without. */
public final class Containers {
    private static final Judge DXV = new Judge("dxv");

    private Containers() {}

    public static Outcome of(String text, Map<String, String> options) {
        Outcome outcome = Fixtures.lowerVerifying(
                text, Fixtures.to("dxil").withOptions(options).withBinary(true));
        assertThat(outcome.hasErrors()).as(outcome.report()).isFalse();
        return outcome;
    }

    public static Path write(Outcome outcome, Path folder) throws IOException {
        return Files.write(
                folder.resolve("shader.dxil"), outcome.binary().bytes().get());
    }

    public static boolean canValidate() {
        return DXV.isInstalled();
    }

    /** One of DXC's programs. Ends the test if it is not installed, in CI too. */
    public static Path program(String name) {
        Judge.skipUnless(new Judge(name).isInstalled(), name + " is not on the PATH");
        return new Judge(name).path();
    }

    /** Ends the test if there is no {@code dxv}. It signs what it accepts, so it also judges the checksum. */
    public static void validate(Outcome outcome, Path folder) throws IOException {
        program("dxv");
        String signed = folder.resolve("signed.dxil").toString();
        assertThat(DXV.output("", write(outcome, folder).toString(), "-o", signed))
                .contains("Unchanged");
        DXV.output(
                "",
                Files.writeString(folder.resolve("shader.ll"), outcome.listing().text())
                        .toString());
    }

    /** Today's LLVM must read the bitcode and the disassembly as one module. It refuses only DXC's data layout. */
    public static void compareWithText(Outcome outcome, Path folder) throws IOException {
        String bitcode = folder.resolve("shader.bc").toString();
        new Judge("llvm-objcopy-22")
                .output(
                        "",
                        "--dump-section=DXIL=" + bitcode,
                        write(outcome, folder).toString(),
                        folder.resolve("copy").toString());
        String text = outcome.listing().text().replaceAll("(target datalayout|!dx.rootSignature).*", "");
        assertThat(body(Judge.OPT.output("", "-S", "--data-layout=e", bitcode)))
                .contains("define void")
                .isEqualTo(body(Judge.OPT.output(text, "-S", "--data-layout=e")));
    }

    private static String body(String module) {
        return module.substring(module.indexOf("target triple")).replaceAll(" *; preds.*", "");
    }
}
