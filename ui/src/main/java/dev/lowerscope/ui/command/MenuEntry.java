package dev.lowerscope.ui.command;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What a menu holds. The menu bar, the palette and the list of shortcuts are all made from the same entries. */
public sealed interface MenuEntry permits Command, MenuEntry.Group, MenuEntry.Separator {
    /** Its entries are asked for each time they are needed. */
    record Group(String title, Supplier<List<MenuEntry>> entries) implements MenuEntry {
        /** All the commands in it. Those of an inner group have its title before their own. */
        public Stream<Command> commands() {
            return entries.get().stream().flatMap(entry -> {
                if (entry instanceof Group inner) return inner.commands().map(command -> command.under(inner.title()));
                return entry instanceof Command command ? Stream.of(command) : Stream.empty();
            });
        }
    }

    record Separator() implements MenuEntry {}
}
