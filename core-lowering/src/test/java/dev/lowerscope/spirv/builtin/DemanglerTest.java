package dev.lowerscope.spirv.builtin;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DemanglerTest {
    private static String describe(Prototype.Parameter parameter) {
        if (parameter.pointee() != null) return describe(parameter.pointee()) + "*";
        return (parameter.unsigned() ? "u" : "") + (parameter.type() == null ? "?" : parameter.type());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            _Z3maxDv4_jS_                                   | max(u<4 x i32>, u<4 x i32>)
            _Z12get_work_dimv                               | get_work_dim()
            _Z5fractDv2_DhPU3AS1S_                          | fract(<2 x half>, <2 x half>*)
            _Z16atomic_fetch_minPU3AS4VU7_Atomicmm          | atomic_fetch_min(ui64*, ui64)
            _Z4copyPU3AS3Dv2_cPU3AS1KS_S1_9ocl_event        | copy(<2 x i8>*, <2 x i8>*, <2 x i8>*, target("spirv.Event"))
            _Z13__spirv_IsNanIDv4_aDv4_fET_T0_              | __spirv_IsNan(<4 x float>)
            _Z1fN5spirv5Scope4FlagEi                        | f(?, i32)
            _Z1fiS9_i                                       | f(i32)
            _Z99short                                       | _Z99short()
            printf                                          | printf()
            """)
    void readsNameAndParameters(String symbol, String expected) {
        Prototype prototype = Demangler.read(symbol);
        assertThat(prototype.name()
                        + prototype.parameters().stream()
                                .map(DemanglerTest::describe)
                                .collect(joining(", ", "(", ")")))
                .isEqualTo(expected);
    }
}
