package dev.lowerscope.tests.window;

import java.util.Comparator;
import java.util.List;
import javafx.scene.Node;
import org.junit.jupiter.api.Test;

class WindowGaugeTest extends WindowRobot {
    private static final String KERNEL = """
            target triple = "genx64-unknown-unknown"
            define spir_kernel void @k(ptr addrspace(1) %p) {
              %a = load <LANES x i32>, ptr addrspace(1) %p, align 128
              %b = mul <LANES x i32> %a, %a
              %c = xor <LANES x i32> %a, %b
              store <LANES x i32> %c, ptr addrspace(1) %p, align 128
              ret void
            }
            """;

    private List<String> amounts() {
        Node column = lookup("#gauge-before").query();
        return column.lookupAll(".line-value").stream()
                .filter(row -> column.isVisible() && row.isVisible())
                .sorted(Comparator.comparingDouble(Node::getLayoutY))
                .map(row -> text(row).strip())
                .filter(amount -> !amount.isEmpty())
                .toList();
    }

    @Test
    void showsTheLiveRegistersBesideEachLineUntilItIsSwitchedOff() throws Exception {
        open(KERNEL.replace("LANES", "8"));
        awaitValue(this::amounts, List.of("40", "▲ 72", "▲ 72", "40", "0"));
        command("Live Registers");
        awaitValue(this::amounts, List.of());
    }

    @Test
    void makesRoomForTheValuesOfARun() throws Exception {
        open(KERNEL.replace("LANES", "8"));
        await(() -> !amounts().isEmpty());
        click("#run");
        awaitValue(this::amounts, List.of());
        click("#run");
        await(() -> !amounts().isEmpty());
    }

    @Test
    void marksWhatDoesNotFit() throws Exception {
        open(KERNEL.replace("LANES", "1024"));
        await(() -> amounts().stream().anyMatch(amount -> amount.startsWith("▲!")));
    }
}
