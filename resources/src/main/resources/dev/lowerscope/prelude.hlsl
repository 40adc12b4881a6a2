// Stands in for hlsl.h, which some builds of clang leave out: the vector types, and the common functions as overloads of
// clang's builtins.
namespace hlsl {

typedef unsigned int uint;
typedef long int64_t;
typedef unsigned long uint64_t;
typedef int int32_t;
typedef uint uint32_t;
typedef float float32_t;
typedef double float64_t;
#ifdef __HLSL_ENABLE_16_BIT
typedef short int16_t;
typedef unsigned short uint16_t;
typedef half float16_t;
#define LS_SHORTS(EACH, FORM, NAME, ARG) EACH(FORM, NAME, ARG, int16_t) EACH(FORM, NAME, ARG, uint16_t)
#else
#define LS_SHORTS(EACH, FORM, NAME, ARG)
#endif

// Each family applies EACH to its element types.
#define LS_FLOATS(EACH, FORM, NAME, ARG) EACH(FORM, NAME, ARG, half) EACH(FORM, NAME, ARG, float)
#define LS_REALS(EACH, FORM, NAME, ARG) LS_FLOATS(EACH, FORM, NAME, ARG) EACH(FORM, NAME, ARG, double)
#define LS_INTEGERS(EACH, FORM, NAME, ARG) LS_SHORTS(EACH, FORM, NAME, ARG) \
  EACH(FORM, NAME, ARG, int) EACH(FORM, NAME, ARG, uint) EACH(FORM, NAME, ARG, int64_t) EACH(FORM, NAME, ARG, uint64_t)
#define LS_NUMBERS(EACH, FORM, NAME, ARG) LS_REALS(EACH, FORM, NAME, ARG) LS_INTEGERS(EACH, FORM, NAME, ARG)
#define LS_SIGNED(EACH, FORM, NAME, ARG) LS_REALS(EACH, FORM, NAME, ARG) LS_SHORTS(EACH, FORM, NAME, ARG) \
  EACH(FORM, NAME, ARG, int) EACH(FORM, NAME, ARG, int64_t)
#define LS_BOOLS(EACH, FORM, NAME, ARG) EACH(FORM, NAME, ARG, bool)
#define LS_ALL(EACH, FORM, NAME, ARG) LS_NUMBERS(EACH, FORM, NAME, ARG) LS_BOOLS(EACH, FORM, NAME, ARG)

#define LS_VECTORS(FORM, NAME, ARG, E) typedef vector<E, 2> E##2; typedef vector<E, 3> E##3; typedef vector<E, 4> E##4;
LS_ALL(LS_VECTORS, , , )

// A form gets the function's name, its builtin or body, its element type, and "", 2, 3 or 4.
#define LS_WIDTHS(FORM, NAME, ARG, E) FORM(NAME, ARG, E, ) FORM(NAME, ARG, E, 2) FORM(NAME, ARG, E, 3) FORM(NAME, ARG, E, 4)
#define LS(FAMILY, FORM, NAME, ARG) FAMILY(LS_WIDTHS, FORM, NAME, ARG)
#define LS_IS(BUILTIN) __attribute__((clang_builtin_alias(__builtin_##BUILTIN)))
#define LS_1(NAME, BUILTIN, E, N) LS_IS(BUILTIN) E##N NAME(E##N);
#define LS_2(NAME, BUILTIN, E, N) LS_IS(BUILTIN) E##N NAME(E##N, E##N);
#define LS_3(NAME, BUILTIN, E, N) LS_IS(BUILTIN) E##N NAME(E##N, E##N, E##N);
#define LS_TO_BOOLS(NAME, BUILTIN, E, N) LS_IS(BUILTIN) bool##N NAME(E##N);
#define LS_TO_INTS(NAME, BUILTIN, E, N) LS_IS(BUILTIN) int##N NAME(E##N);
#define LS_TO_UINTS(NAME, BUILTIN, E, N) LS_IS(BUILTIN) uint##N NAME(E##N);
#define LS_TO_BOOL(NAME, BUILTIN, E, N) LS_IS(BUILTIN) bool NAME(E##N);
#define LS_TO_SCALAR(NAME, BUILTIN, E, N) LS_IS(BUILTIN) E NAME(E##N, E##N);
#define LS_AT_LANE(NAME, BUILTIN, E, N) LS_IS(BUILTIN) E##N NAME(E##N, uint);
#define LS_BODY_1(NAME, BODY, E, N) inline E##N NAME(E##N a) { typedef E##N T; return BODY; }
#define LS_BODY_2(NAME, BODY, E, N) inline E##N NAME(E##N a, E##N b) { typedef E##N T; return BODY; }
#define LS_BODY_3(NAME, BODY, E, N) inline E##N NAME(E##N a, E##N b, E##N c) { typedef E##N T; return BODY; }

#define LS_MATH(NAME) LS(LS_FLOATS, LS_1, NAME, elementwise_##NAME)
LS_MATH(acos) LS_MATH(asin) LS_MATH(atan) LS_MATH(ceil) LS_MATH(cos) LS_MATH(cosh) LS_MATH(exp) LS_MATH(exp2) LS_MATH(floor)
LS_MATH(log) LS_MATH(log10) LS_MATH(log2) LS_MATH(sin) LS_MATH(sinh) LS_MATH(sqrt) LS_MATH(tan) LS_MATH(tanh) LS_MATH(trunc)

#define LS_OWN(NAME) LS(LS_FLOATS, LS_1, NAME, hlsl_elementwise_##NAME)
LS_OWN(ddx_coarse) LS_OWN(ddx_fine) LS_OWN(ddy_coarse) LS_OWN(ddy_fine) LS_OWN(degrees) LS_OWN(frac) LS_OWN(radians) LS_OWN(rsqrt)

LS(LS_SIGNED, LS_1, abs, elementwise_abs)
LS(LS_ALL, LS_TO_BOOL, all, hlsl_all)
LS(LS_ALL, LS_TO_BOOL, any, hlsl_any)
LS(LS_BOOLS, LS_2, and, hlsl_and)
LS(LS_BOOLS, LS_2, or, hlsl_or)
LS(LS_FLOATS, LS_2, atan2, elementwise_atan2)
LS(LS_NUMBERS, LS_3, clamp, hlsl_elementwise_clamp)
LS(LS_FLOATS, LS_1, ddx, hlsl_elementwise_ddx_coarse)
LS(LS_FLOATS, LS_1, ddy, hlsl_elementwise_ddy_coarse)
LS(LS_NUMBERS, LS_TO_SCALAR, dot, hlsl_dot)
LS(LS_INTEGERS, LS_TO_UINTS, firstbitlow, hlsl_elementwise_firstbitlow)
LS(LS_REALS, LS_3, fma, elementwise_fma)
LS(LS_FLOATS, LS_TO_BOOLS, isinf, hlsl_elementwise_isinf)
LS(LS_FLOATS, LS_TO_BOOLS, isnan, hlsl_elementwise_isnan)
LS(LS_FLOATS, LS_3, lerp, hlsl_lerp)
LS(LS_NUMBERS, LS_3, mad, hlsl_mad)
LS(LS_NUMBERS, LS_2, max, elementwise_max)
LS(LS_NUMBERS, LS_2, min, elementwise_min)
LS(LS_FLOATS, LS_1, normalize, hlsl_normalize)
LS(LS_FLOATS, LS_2, pow, elementwise_pow)
LS(LS_REALS, LS_1, rcp, hlsl_elementwise_rcp)
LS(LS_INTEGERS, LS_1, reversebits, elementwise_bitreverse)
LS(LS_FLOATS, LS_1, round, elementwise_roundeven)
LS(LS_REALS, LS_1, saturate, hlsl_elementwise_saturate)
LS(LS_NUMBERS, LS_TO_INTS, sign, hlsl_elementwise_sign)
LS(LS_FLOATS, LS_2, step, hlsl_step)
LS(LS_NUMBERS, LS_1, WaveActiveMax, hlsl_wave_active_max)
LS(LS_NUMBERS, LS_1, WaveActiveMin, hlsl_wave_active_min)
LS(LS_NUMBERS, LS_1, WaveActiveSum, hlsl_wave_active_sum)
LS(LS_ALL, LS_AT_LANE, WaveReadLaneAt, hlsl_wave_read_lane_at)

LS_IS(hlsl_asdouble) double asdouble(uint, uint);
LS_IS(hlsl_dot4add_i8packed) int dot4add_i8packed(uint, uint, int);
LS_IS(hlsl_dot4add_u8packed) uint dot4add_u8packed(uint, uint, uint);
LS_IS(hlsl_crossf32) float3 cross(float3, float3);
LS_IS(hlsl_elementwise_clip) void clip(float);
LS_IS(hlsl_group_memory_barrier_with_group_sync) void GroupMemoryBarrierWithGroupSync();
LS_IS(hlsl_resource_nonuniformindex) uint NonUniformResourceIndex(uint);
LS_IS(hlsl_wave_active_all_true) bool WaveActiveAllTrue(bool);
LS_IS(hlsl_wave_active_any_true) bool WaveActiveAnyTrue(bool);
LS_IS(hlsl_wave_active_ballot) uint4 WaveActiveBallot(bool);
LS_IS(hlsl_wave_active_count_bits) uint WaveActiveCountBits(bool);
LS_IS(hlsl_wave_get_lane_count) uint WaveGetLaneCount();
LS_IS(hlsl_wave_get_lane_index) uint WaveGetLaneIndex();
LS_IS(hlsl_wave_is_first_lane) bool WaveIsFirstLane();

#define LS_CAST(NAME, TO, E, N) inline TO##N NAME(E##N a) { return __builtin_bit_cast(TO##N, a); }
#define LS_WORDS(EACH, FORM, NAME, ARG) EACH(FORM, NAME, ARG, int) EACH(FORM, NAME, ARG, uint) EACH(FORM, NAME, ARG, float)
LS(LS_WORDS, LS_CAST, asfloat, float)
LS(LS_WORDS, LS_CAST, asint, int)
LS(LS_WORDS, LS_CAST, asuint, uint)

#define LS_COUNT(NAME, UNUSED, E, N) inline uint##N NAME(E##N a) { return (uint##N)__builtin_elementwise_popcount(a); }
#define LS_LENGTH(NAME, UNUSED, E, N) \
  inline E length(E##N a) { return sqrt(dot(a, a)); } \
  inline E distance(E##N a, E##N b) { return length(a - b); }
#define LS_SELECT(NAME, UNUSED, E, N) LS_IS(hlsl_select) E##N NAME(bool##N, E##N, E##N);
LS(LS_INTEGERS, LS_COUNT, countbits, )
LS(LS_FLOATS, LS_LENGTH, , )
LS(LS_ALL, LS_SELECT, select, )
LS(LS_FLOATS, LS_BODY_2, fmod, a - b * trunc(a / b))
LS(LS_FLOATS, LS_BODY_1, fwidth, abs(ddx(a)) + abs(ddy(a)))
LS(LS_FLOATS, LS_BODY_2, ldexp, a * exp2(b))
LS(LS_FLOATS, LS_BODY_2, reflect, a - (T)2 * dot(a, b) * b)
LS(LS_FLOATS, LS_BODY_3, smoothstep, (c = saturate((c - a) / (b - a)), c * c * ((T)3 - (T)2 * c)))

// A scalar beside a vector stands for a vector of it.
#define LS_MIXED(NAME) \
  template <typename E, int N> vector<E, N> NAME(vector<E, N> a, typename Same<E>::type b) { return NAME(a, (vector<E, N>)b); } \
  template <typename E, int N> vector<E, N> NAME(typename Same<E>::type a, vector<E, N> b) { return NAME((vector<E, N>)a, b); }
template <typename T> struct Same { typedef T type; };
LS_MIXED(max) LS_MIXED(min)
template <typename E, int N> vector<E, N> lerp(vector<E, N> a, vector<E, N> b, E c) { return lerp(a, b, (vector<E, N>)c); }
template <typename E, int N> vector<E, N> clamp(vector<E, N> a, typename Same<E>::type b, typename Same<E>::type c) {
  return clamp(a, (vector<E, N>)b, (vector<E, N>)c);
}

} // namespace hlsl

using namespace hlsl;
