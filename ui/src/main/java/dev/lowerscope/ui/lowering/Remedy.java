package dev.lowerscope.ui.lowering;

import dev.lowerscope.source.Fix;
import dev.lowerscope.target.Target;
import dev.lowerscope.target.Tool;

/** The fixes that only the window can apply. */
public sealed interface Remedy extends Fix {
    record OpenExample(Target target) implements Remedy {
        @Override
        public String label() {
            return "Open a " + target.label() + " example";
        }
    }

    record ChooseProgram(Tool program) implements Remedy {
        @Override
        public String label() {
            return "Choose my " + program.name() + "…";
        }
    }
}
