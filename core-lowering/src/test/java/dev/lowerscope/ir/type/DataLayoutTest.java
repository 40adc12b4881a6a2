package dev.lowerscope.ir.type;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class DataLayoutTest {
    private static final Type FLOAT3 = new VectorType(FloatType.FLOAT, 3);

    @Test
    void alignsAVectorByItsSizeUnlessTheLayoutSaysOtherwise() {
        assertThat(new DataLayout("").size(FLOAT3)).isEqualTo(16);
        assertThat(new DataLayout("e-v96:32:32").size(FLOAT3)).isEqualTo(12);
    }

    @Test
    void veAlignsAVectorAsItsElement() {
        DataLayout layout = new DataLayout("e-ve-v128:128");
        assertThat(layout.size(FLOAT3)).isEqualTo(12);
        assertThat(layout.offset(StructType.literal(List.of(IntType.I32, FLOAT3), false), 1))
                .isEqualTo(4);
        assertThat(layout.alignment(new VectorType(FloatType.FLOAT, 4))).isEqualTo(16);
    }

    @Test
    void padsAStructUnlessItIsPacked() {
        DataLayout layout = new DataLayout("i64:64");
        List<Type> fields = List.of(IntType.I8, IntType.I64, IntType.I16);
        assertThat(layout.offset(StructType.literal(fields, false), 2)).isEqualTo(16);
        assertThat(layout.size(StructType.literal(fields, false))).isEqualTo(24);
        assertThat(layout.size(StructType.literal(fields, true))).isEqualTo(11);
    }

    @Test
    void skipsWhatItCannotRead() {
        assertThat(new DataLayout("e-m:e-f:64:64-nonsense-p:32:32").size(PointerType.PTR))
                .isEqualTo(4);
    }
}
