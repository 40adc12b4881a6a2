package dev.lowerscope.tests.value.spirv;

import dev.lowerscope.driver.Request;
import dev.lowerscope.run.machine.Program;
import dev.lowerscope.run.pipeline.Pipeline;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.tests.support.SpirvTools;
import dev.lowerscope.tests.value.Executor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;

/** Runs kernels on PoCL, and their source in {@code lli} for reference. Both give each buffer afterwards, in hex. */
final class Pocl {
    private static final Host HOST = new Host("pocl", "POCL", "libOpenCL.so.1");
    private static final String PRINTING = """
            @print.byte = private constant [5 x i8] c"%02x\\00"
            declare i32 @printf(ptr, ...)
            declare i32 @putchar(i32)
            define void @print.buffer(ptr %buffer, i32 %size) {
            entry:
              br label %loop
            loop:
              %i = phi i32 [0, %entry], [%next, %loop]
              %at = getelementptr i8, ptr %buffer, i32 %i
              %byte = load i8, ptr %at
              %word = zext i8 %byte to i32
              call i32 (ptr, ...) @printf(ptr @print.byte, i32 %word)
              %next = add i32 %i, 1
              %more = icmp ult i32 %next, %size
              br i1 %more, label %loop, label %done
            done:
              call i32 @putchar(i32 10)
              ret void
            }
            """;

    private Pocl() {}

    /** Lowers the module, has it validated, and runs the binary. */
    static List<String> run(String text, Request request, Path cache, List<Launch> launches) {
        Judge host = HOST.program();
        StringBuilder script = new StringBuilder();
        for (Launch launch : launches) {
            launch.arguments()
                    .forEach(argument ->
                            script.append((argument.isBuffer() ? "buffer " : "value ") + argument.hex() + "\n"));
            script.append("run " + launch.kernel() + " " + launch.items() + " " + launch.group() + "\n");
        }
        List<String> after = SpirvTools.onBinary(
                        SpirvTools.lowerValid(text, request),
                        file -> host.output(script.toString(), HOST.prefix().toString(), cache.toString(), file))
                .lines()
                .toList();
        assertExecutorAgrees(Executor.lowered(text, request), Executor.source(text, request), launches, after);
        return after;
    }

    static void assertExecutorAgrees(Program program, Program source, List<Launch> launches, List<String> judged) {
        Iterator<String> next = judged.iterator();
        for (Launch launch : launches) {
            Pipeline pipeline = launch.pipeline();
            Executor.assertLeaves(
                    Executor.run(program, source, pipeline),
                    pipeline.buffers().stream()
                            .map(unused -> HexFormat.of().parseHex(next.next()))
                            .toList());
        }
    }

    /** Calls each kernel once, as a plain function that takes only buffers. */
    static List<String> reference(String text, List<Launch> launches) {
        StringBuilder module =
                new StringBuilder(text.replaceAll("(?m)^target .*| ?addrspace\\(\\d+\\)|spir_(kernel|func)", "")
                                .replace("addrspacecast", "bitcast")
                        + PRINTING);
        StringBuilder main = new StringBuilder("define i32 @main() {\n");
        int number = 0;
        for (Launch launch : launches) {
            List<String> pointers = new ArrayList<>();
            StringBuilder prints = new StringBuilder();
            for (Launch.Argument buffer : launch.arguments()) {
                String name = "@buffer." + number++;
                int size = buffer.hex().length() / 2;
                module.append("%s = global [%d x i8] c\"%s\", align 128\n"
                        .formatted(name, size, buffer.hex().replaceAll("..", "\\\\$0")));
                pointers.add("ptr " + name);
                prints.append("call void @print.buffer(ptr " + name + ", i32 " + size + ")\n");
            }
            main.append("call void @" + launch.kernel() + "(" + String.join(", ", pointers) + ")\n" + prints);
        }
        return Judge.interpret(module + (main + "ret i32 0\n}\n"), "-O0")
                .lines()
                .toList();
    }
}
