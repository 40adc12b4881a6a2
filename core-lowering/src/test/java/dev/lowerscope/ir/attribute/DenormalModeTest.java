package dev.lowerscope.ir.attribute;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DenormalModeTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            denormal_fpenv(preservesign)                        ; preserve-sign      ; preserve-sign
            denormal_fpenv(float: positivezero|ieee)            ; positive-zero,ieee ; null
            denormal_fpenv(ieee|dynamic, float: preservesign)   ; preserve-sign      ; ieee,dynamic
            "denormal-fp-math"="preserve-sign,preserve-sign"    ; preserve-sign      ; preserve-sign
            "denormal-fp-math-f32"="preserve-sign,ieee"         ; preserve-sign,ieee ; null
            memory(none)                                        ; null               ; null
            """)
    void readsBothSpellings(String written, String ofFloat, String ofOthers) {
        boolean quoted = written.startsWith("\"");
        int end = quoted ? written.indexOf('=') : written.indexOf('(');
        String value = written.substring(quoted ? end + 1 : end).replace("\"", "");
        AttributeSet attributes = new AttributeSet(
                List.of(new Attribute(written.substring(0, end).replace("\"", ""), value, quoted, null, 0)));
        assertThat(String.valueOf(DenormalMode.ofFloat(attributes))).isEqualTo(ofFloat);
        assertThat(String.valueOf(DenormalMode.ofOthers(attributes))).isEqualTo(ofOthers);
    }
}
