package dev.lowerscope.tests.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Loaded;
import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Runner;
import dev.lowerscope.run.machine.Conditions;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.target.Target;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading {@code .spv} files. */
class BinaryTest {
    @TempDir
    Path folder;

    private static List<SourceText> sources() {
        return Stream.of("files/spirv", "files/vulkan", "drivers")
                .flatMap(each -> Fixtures.under(each).stream())
                .map(file -> new SourceText(file.toString(), Fixtures.read(file)))
                .toList();
    }

    private static List<Outcome> lowered() {
        List<Outcome> all = sources().stream()
                .map(source -> Driver.lower(source, Fixtures.to("spirv")))
                .filter(outcome -> !outcome.hasErrors())
                .toList();
        assertThat(all.size()).isGreaterThan(15);
        return all;
    }

    @Test
    void ourBinaryReadsAsOurText() throws IOException {
        for (Outcome outcome : lowered()) {
            Path file = Files.write(
                    folder.resolve("a.spv"), outcome.binary().bytes().get());
            assertThat(Fixtures.lowerscope("", "print", file.toString()).out())
                    .isEqualTo(outcome.listing().text());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"files/run/order.ll", "files/run/widths.ll", "files/run/unwritten.ll"})
    void llcsBinaryReadsAsInSpirvDis(String name) {
        String source = Fixtures.read(Fixtures.ROOT.resolve(name));
        String file = folder.resolve("llc.spv").toString();
        new Judge("llc-22").output(source, "-O0", "-filetype=obj", "-o", file);
        assertThat(Fixtures.lowerscope("", "print", file).out()).isEqualTo(new Judge("spirv-dis").output("", file));
    }

    @Test
    void aFileThatIsCutOffSaysWhere() throws IOException {
        byte[] whole = lowered().get(0).binary().bytes().get();
        Path file = Files.write(folder.resolve("cut.spv"), Arrays.copyOf(whole, 24));
        Judge.Verdict verdict = Fixtures.lowerscope("", "print", file.toString());
        assertThat(verdict.err()).contains("cut.spv", "at byte 20, the file ends inside an instruction");
        assertThat(verdict.status()).isEqualTo(1);
    }

    @Test
    void noDamageBreaksTheReaderOrTheExecutor() {
        List<byte[]> binaries = lowered().stream()
                .map(outcome -> outcome.binary().bytes().get())
                .toList();
        Runner runner = new Runner(Fixtures.to("spirv"), null, "", Conditions.DEFAULT.withLimits(8, 20_000), null);
        Random random = new Random(0);
        Set<String> bugs = new TreeSet<>();
        int read = 0;
        int mutants = Integer.getInteger("mutants", 1500);
        for (int i = 0; i < mutants; i++) {
            byte[] bytes = binaries.get(random.nextInt(binaries.size())).clone();
            bytes[Integer.BYTES * random.nextInt(1, bytes.length / Integer.BYTES)] += (byte) random.nextInt(-4, 12);
            Loaded loaded = Driver.disassemble("a.spv", bytes, Target.all()).orElseThrow();
            if (loaded.program() != null) read++;
            runner.run(loaded).all().stream()
                    .filter(each -> each.kind().equals(Kind.INTERNAL))
                    .forEach(bug -> bugs.add(bug.message() + "\n"));
        }
        assertThat(bugs).isEmpty();
        assertThat(read).isGreaterThan(mutants / 4);
    }
}
