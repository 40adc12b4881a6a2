package dev.lowerscope.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The reader, with a schema of its own: an op needs one {@code size}, and may have any number of {@code colour}s. */
class TableFileTest {
    private final List<String> read = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            op a;size 0x10;colour red;colour green | null a 16 [red, green] green
            target toy;# note;;op a;  size   2     | null a 2 [] none
            op a;note x;size 1                     | x;null a 1 [] none
            section s;op a;size 1;op b;size 2      | s a 1 [] none;s b 2 [] none
            """)
    void readsDeclarationsAndEntries(String rows, String expected) {
        assertThat(errors("format 1;" + rows)).isEmpty();
        assertThat(read).containsExactly(expected.split(";"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            size 1                      | 2: expected 'op', 'note' or 'section', found 'size'
            op a;colour red             | 2: a has no 'size'
            op a;size 1;size 2          | 4: 'size' is given twice
            op a;shape round            | 3: there is no field named 'shape'
            op a;size 0x100000000       | 3: '0x100000000' is not a 32-bit number
            op a;size 1;colour blue     | 4: 'blue' is not allowed here
            """)
    void reportsAFaultAtItsLineAndGoesOn(String rows, String expected) {
        assertThat(errors("format 1;" + rows + ";op good;size 1")).containsExactly(expected);
        assertThat(read).containsExactly("null good 1 [] none");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            op a;size 1                      | 1: an op table starts with its format version
            format 2;op a;size 1             | 1: cannot read format 2
            format 1;op a;section s;size 1   | 2: a has no 'size';4: expected 'op', 'note' or 'section', found 'size'
            """)
    void readsNothingThatIsOutOfPlace(String rows, String expected) {
        assertThat(errors(rows)).containsExactly(expected.split(";"));
        assertThat(read).isEmpty();
    }

    /** Reads the rows, which are separated by semicolons. */
    private List<String> errors(String rows) {
        SourceText source = new SourceText("my.ops", rows.replace(';', '\n'));
        Diagnostics diagnostics = new Diagnostics();
        TableFile file = TableFile.ofUser(source, diagnostics);
        file.forEach(file.entries(Map.of("note", read::add, TableFile.SECTION, name -> {})), this::add);
        return diagnostics.list().stream()
                .map(error -> source.text()
                                .substring(0, error.span().start() + 1)
                                .lines()
                                .count() + ": " + error.message())
                .toList();
    }

    private void add(TableEntry entry) {
        String name = entry.heading().value();
        entry.checkKeys(List.of("size", "colour"), "colour"::equals);
        entry.require("size", name);
        read.add(entry.section() + " " + name + " " + entry.first("size", Fields::number, 0L) + " "
                + entry.all("colour", text -> Fields.choice(text, List.of("red", "green"))) + " "
                + entry.last("colour", text -> text, "none"));
    }
}
