package dev.lowerscope.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ShellWordsTest {
    @Test
    void readsBackWhatItQuotes() {
        List<String> words = List.of("llc", "-mcpu=DG2", "it's", "a \"b\" $1", "", "C:\\dir\\", "\\'");
        assertThat(ShellWords.join(words)).startsWith("llc -mcpu=DG2 'it'\\''s' 'a \"b\" $1' '' ");
        assertThat(ShellWords.split(ShellWords.join(words))).isEqualTo(words);
    }

    @Test
    void givesNothingButQuotesAMeaning() {
        assertThat(ShellWords.split("a\"b c\"d $HOME;x C:\\y")).containsExactly("ab cd", "$HOME;x", "C:\\y");
        assertThat(ShellWords.hasOpenQuote("a 'b\" c")).isTrue();
        assertThat(ShellWords.hasOpenQuote("a 'b\"' c")).isFalse();
    }
}
