package dev.lowerscope.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Parser;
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
            nounwind                                            ; null               ; null
            """)
    void readsBothSpellings(String written, String ofFloat, String ofOthers) {
        IrModule module = Parser.parse(new SourceText("a.ll", "declare void @f() " + written), new Diagnostics());
        AttributeSet attributes = module.functions().get(0).attributes().function();
        assertThat(String.valueOf(DenormalMode.ofFloat(attributes))).isEqualTo(ofFloat);
        assertThat(String.valueOf(DenormalMode.ofOthers(attributes))).isEqualTo(ofOthers);
    }
}
