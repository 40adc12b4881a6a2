package dev.lowerscope.genx.table;

/** What a field allows or demands of its operand, under IGC's name for it. */
public enum Modifier {
    SIGNED,
    UNSIGNED,
    RAW_SIGNED,
    RAW_UNSIGNED,

    /** It can be negated, made absolute, and extended from a narrower integer. */
    MODIFIER_ARITH,
    /** It can be inverted, and extended from a narrower integer. */
    MODIFIER_LOGIC,
    MODIFIER_EXTONLY,

    SATURATION_SATURATE,
    SATURATION_NOSAT,
    SATURATION_INTALLOWED,

    NOIMM,
    IMM16ONLY,
    NULLALLOWED,
    RAW_NULLALLOWED,

    CONTIGUOUS,
    SCALARORCONTIGUOUS,
    STRIDE1,
    DIRECTONLY,
    ONLY_LEGAL_REGION,
    /** Four elements, whatever the execution size. */
    FIXED4,
    TWICEWIDTH,

    QWALIGNED,
    OWALIGNED,
    GRFALIGNED,
    FORCE_GRF_BASE,
    DPAS_SRC2_ALIGN,

    ARGCOUNTMIN1,
    PREDICATE_ZEROED
}
