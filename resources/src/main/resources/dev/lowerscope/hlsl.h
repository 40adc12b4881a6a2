// Stands in for hlsl.h, which some builds of clang leave out: the vector and matrix types, and the functions as overloads
// of clang's builtins. What clang 22 has no builtin for is left out there.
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
#define LS_16(TEXT) TEXT
#else
#define LS_16(TEXT)
#endif

// Each family applies EACH to its element types.
#define LS_FLOATS(EACH, FORM, NAME, ARG) LS_16(EACH(FORM, NAME, ARG, half)) EACH(FORM, NAME, ARG, float)
#define LS_REALS(EACH, FORM, NAME, ARG) LS_FLOATS(EACH, FORM, NAME, ARG) EACH(FORM, NAME, ARG, double)
#define LS_INTEGERS(EACH, FORM, NAME, ARG) LS_SHORTS(EACH, FORM, NAME, ARG) \
  EACH(FORM, NAME, ARG, int) EACH(FORM, NAME, ARG, uint) EACH(FORM, NAME, ARG, int64_t) EACH(FORM, NAME, ARG, uint64_t)
#define LS_NUMBERS(EACH, FORM, NAME, ARG) LS_REALS(EACH, FORM, NAME, ARG) LS_INTEGERS(EACH, FORM, NAME, ARG)
#define LS_SIGNED(EACH, FORM, NAME, ARG) LS_REALS(EACH, FORM, NAME, ARG) LS_16(EACH(FORM, NAME, ARG, int16_t)) \
  EACH(FORM, NAME, ARG, int) EACH(FORM, NAME, ARG, int64_t)
#define LS_UNSIGNED(EACH, FORM, NAME, ARG) LS_16(EACH(FORM, NAME, ARG, uint16_t)) EACH(FORM, NAME, ARG, uint) EACH(FORM, NAME, ARG, uint64_t)
#define LS_SHORTS(EACH, FORM, NAME, ARG) LS_16(EACH(FORM, NAME, ARG, int16_t) EACH(FORM, NAME, ARG, uint16_t))
#define LS_WORDS(EACH, FORM, NAME, ARG) EACH(FORM, NAME, ARG, int) EACH(FORM, NAME, ARG, uint) EACH(FORM, NAME, ARG, float)
#define LS_BOOLS(EACH, FORM, NAME, ARG) EACH(FORM, NAME, ARG, bool)
#define LS_ALL(EACH, FORM, NAME, ARG) LS_NUMBERS(EACH, FORM, NAME, ARG) LS_BOOLS(EACH, FORM, NAME, ARG)

#define LS_ROWS(E, R) typedef vector<E, R> E##R; \
  typedef matrix<E, R, 1> E##R##x1; typedef matrix<E, R, 2> E##R##x2; typedef matrix<E, R, 3> E##R##x3; typedef matrix<E, R, 4> E##R##x4;
#define LS_SHAPES(FORM, NAME, ARG, E) LS_ROWS(E, 1) LS_ROWS(E, 2) LS_ROWS(E, 3) LS_ROWS(E, 4)
LS_ALL(LS_SHAPES, , , )
LS_SHAPES(, , , int32_t) LS_SHAPES(, , , uint32_t) LS_SHAPES(, , , float32_t) LS_SHAPES(, , , float64_t)
#ifdef __HLSL_ENABLE_16_BIT
LS_SHAPES(, , , float16_t)
#else
// Without 16-bit types a half is a float. clang keeps the two apart, which makes calls with both ambiguous.
#define LS_ALIASES(R) typedef float##R half##R; \
  typedef float##R##x1 half##R##x1; typedef float##R##x2 half##R##x2; typedef float##R##x3 half##R##x3; typedef float##R##x4 half##R##x4;
LS_ALIASES(1) LS_ALIASES(2) LS_ALIASES(3) LS_ALIASES(4)
#define half float
#endif

// A form gets the function's name, its builtin or body, its element type, and "", 2, 3 or 4.
#define LS_WIDTHS(FORM, NAME, ARG, E) FORM(NAME, ARG, E, ) FORM(NAME, ARG, E, 2) FORM(NAME, ARG, E, 3) FORM(NAME, ARG, E, 4)
// Without these, a matrix would silently be cut down to its first element.
#define LS_NO_MATRIX template <typename E, int R, int C> __attribute__((unavailable("not for matrices in Lowerscope's header"))) void
#define LS(FAMILY, FORM, NAME, ARG) FAMILY(LS_WIDTHS, FORM, NAME, ARG) LS_NO_MATRIX NAME(matrix<E, R, C>); \
  LS_NO_MATRIX NAME(matrix<E, R, C>, matrix<E, R, C>); LS_NO_MATRIX NAME(matrix<E, R, C>, matrix<E, R, C>, matrix<E, R, C>);
// A function that works on each element by itself takes matrices too.
#define LS_M matrix<E, R, C>
#define LS_OVER_MATRIX(NAME, PARAMETERS, ARGUMENTS) template <typename E, int R, int C> LS_M NAME PARAMETERS { \
  for (int i = 0; i < R; i++) for (int j = 0; j < C; j++) a[i][j] = NAME ARGUMENTS; return a; }
#define LS_MATRIX_1(NAME) LS_OVER_MATRIX(NAME, (LS_M a), (a[i][j]))
#define LS_MATRIX_2(NAME) LS_OVER_MATRIX(NAME, (LS_M a, LS_M b), (a[i][j], b[i][j]))
#define LS_MATRIX_3(NAME) LS_OVER_MATRIX(NAME, (LS_M a, LS_M b, LS_M c), (a[i][j], b[i][j], c[i][j]))
#define LS_EACH(FAMILY, COUNT, NAME, BUILTIN) FAMILY(LS_WIDTHS, LS_##COUNT, NAME, BUILTIN) LS_MATRIX_##COUNT(NAME)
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

#define LS_MATH(NAME) LS_EACH(LS_FLOATS, 1, NAME, elementwise_##NAME)
LS_MATH(acos) LS_MATH(asin) LS_MATH(atan) LS_MATH(ceil) LS_MATH(cos) LS_MATH(cosh) LS_MATH(exp) LS_MATH(exp2) LS_MATH(floor)
LS_MATH(log) LS_MATH(log10) LS_MATH(log2) LS_MATH(sin) LS_MATH(sinh) LS_MATH(sqrt) LS_MATH(tan) LS_MATH(tanh) LS_MATH(trunc)

#define LS_OWN(NAME) LS_EACH(LS_FLOATS, 1, NAME, hlsl_elementwise_##NAME)
LS_OWN(ddx_coarse) LS_OWN(ddx_fine) LS_OWN(ddy_coarse) LS_OWN(ddy_fine) LS_OWN(degrees) LS_OWN(frac) LS_OWN(radians) LS_OWN(rsqrt)

LS_UNSIGNED(LS_WIDTHS, LS_BODY_1, abs, a)
LS_EACH(LS_SIGNED, 1, abs, elementwise_abs)
LS(LS_ALL, LS_TO_BOOL, all, hlsl_all)
LS(LS_ALL, LS_TO_BOOL, any, hlsl_any)
LS_BOOLS(LS_WIDTHS, LS_2, and, hlsl_and)
LS_BOOLS(LS_WIDTHS, LS_2, or, hlsl_or)
template <int R, int C> LS_IS(hlsl_and) matrix<bool, R, C> and(matrix<bool, R, C>, matrix<bool, R, C>);
template <int R, int C> LS_IS(hlsl_or) matrix<bool, R, C> or(matrix<bool, R, C>, matrix<bool, R, C>);
LS_EACH(LS_FLOATS, 2, atan2, elementwise_atan2)
LS_EACH(LS_NUMBERS, 3, clamp, hlsl_elementwise_clamp)
LS_EACH(LS_FLOATS, 1, ddx, hlsl_elementwise_ddx_coarse)
LS_EACH(LS_FLOATS, 1, ddy, hlsl_elementwise_ddy_coarse)
LS(LS_FLOATS, LS_TO_SCALAR, dot, hlsl_dot)
LS(LS_INTEGERS, LS_TO_SCALAR, dot, hlsl_dot)
LS(LS_INTEGERS, LS_TO_UINTS, firstbitlow, hlsl_elementwise_firstbitlow)
LS_EACH(LS_REALS, 3, fma, elementwise_fma)
LS(LS_FLOATS, LS_TO_BOOLS, isinf, hlsl_elementwise_isinf)
LS(LS_FLOATS, LS_TO_BOOLS, isnan, hlsl_elementwise_isnan)
LS_EACH(LS_FLOATS, 3, lerp, hlsl_lerp)
LS_EACH(LS_NUMBERS, 3, mad, hlsl_mad)
LS_INTEGERS(LS_WIDTHS, LS_2, max, elementwise_max)
LS_INTEGERS(LS_WIDTHS, LS_2, min, elementwise_min)
LS_EACH(LS_REALS, 2, max, elementwise_maxnum)
LS_EACH(LS_REALS, 2, min, elementwise_minnum)
LS(LS_FLOATS, LS_1, normalize, hlsl_normalize)
LS_EACH(LS_FLOATS, 2, pow, elementwise_pow)
LS_EACH(LS_REALS, 1, rcp, hlsl_elementwise_rcp)
LS_EACH(LS_INTEGERS, 1, reversebits, elementwise_bitreverse)
LS_EACH(LS_FLOATS, 1, round, elementwise_roundeven)
LS_EACH(LS_REALS, 1, saturate, hlsl_elementwise_saturate)
LS(LS_NUMBERS, LS_TO_INTS, sign, hlsl_elementwise_sign)
LS_EACH(LS_FLOATS, 2, step, hlsl_step)
LS_EACH(LS_NUMBERS, 1, WaveActiveMax, hlsl_wave_active_max)
LS_EACH(LS_NUMBERS, 1, WaveActiveMin, hlsl_wave_active_min)
LS_EACH(LS_NUMBERS, 1, WaveActiveSum, hlsl_wave_active_sum)
LS(LS_ALL, LS_AT_LANE, WaveReadLaneAt, hlsl_wave_read_lane_at)

LS_IS(hlsl_adduint64) uint2 AddUint64(uint2, uint2);
LS_IS(hlsl_adduint64) uint4 AddUint64(uint4, uint4);
LS_IS(hlsl_dot4add_i8packed) int dot4add_i8packed(uint, uint, int);
LS_IS(hlsl_dot4add_u8packed) uint dot4add_u8packed(uint, uint, uint);
LS_IS(hlsl_crossf32) float3 cross(float3, float3);
LS_16(LS_IS(hlsl_crossf16) half3 cross(half3, half3);)
LS_IS(hlsl_group_memory_barrier_with_group_sync) void GroupMemoryBarrierWithGroupSync();
LS_IS(hlsl_resource_nonuniformindex) uint NonUniformResourceIndex(uint);
LS_IS(hlsl_wave_active_all_true) bool WaveActiveAllTrue(bool);
LS_IS(hlsl_wave_active_any_true) bool WaveActiveAnyTrue(bool);
LS_IS(hlsl_wave_active_ballot) uint4 WaveActiveBallot(bool);
LS_IS(hlsl_wave_active_count_bits) uint WaveActiveCountBits(bool);
LS_IS(hlsl_wave_get_lane_count) uint WaveGetLaneCount();
LS_IS(hlsl_wave_get_lane_index) uint WaveGetLaneIndex();
LS_IS(hlsl_wave_is_first_lane) bool WaveIsFirstLane();

inline double dot(double a, double b) { return a * b; }
inline double dot(double2 a, double2 b) { return a.x * b.x + a.y * b.y; }
inline double dot(double3 a, double3 b) { return dot(a.xy, b.xy) + a.z * b.z; }
inline double dot(double4 a, double4 b) { return dot(a.xyz, b.xyz) + a.w * b.w; }
inline bool CheckAccessFullyMapped(uint status) { return status != 0; }
inline int4 D3DCOLORtoUBYTE4(float4 colour) { return (int4)(colour.zyxw * 255.001953f); }

#define LS_CAST(NAME, TO, E, N) inline TO##N NAME(E##N a) { return __builtin_bit_cast(TO##N, a); }
LS(LS_WORDS, LS_CAST, asfloat, float)
LS(LS_WORDS, LS_CAST, asint, int)
LS(LS_WORDS, LS_CAST, asuint, uint)
#define LS_HALF_WORDS(EACH, FORM, NAME, ARG) LS_SHORTS(EACH, FORM, NAME, ARG) LS_16(EACH(FORM, NAME, ARG, half))
LS(LS_HALF_WORDS, LS_CAST, asfloat16, half)
LS(LS_HALF_WORDS, LS_CAST, asint16, int16_t)
LS(LS_HALF_WORDS, LS_CAST, asuint16, uint16_t)

#define LS_FIXED(NAME, ARG, E, N) \
  LS_IS(hlsl_asdouble) double##N asdouble(uint##N, uint##N); \
  LS_IS(hlsl_elementwise_splitdouble) void asuint(double##N, out uint##N, out uint##N); \
  LS_IS(hlsl_elementwise_f16tof32) float##N f16tof32(uint##N); \
  LS_IS(hlsl_elementwise_clip) void clip(float##N);
LS_WIDTHS(LS_FIXED, , , )

// clang has no such statement yet.
#define discard __builtin_hlsl_elementwise_clip(-1.0f)

// DXIL's search counts from the top bit, and SPIR-V's from the bottom, as HLSL does.
#ifdef __DIRECTX__
#define LS_FROM_BOTTOM(E, N, AT) select(AT == (uint##N)-1, AT, (uint##N)(8 * sizeof(E) - 1) - AT)
#else
#define LS_FROM_BOTTOM(E, N, AT) AT
#endif
#define LS_BITS(NAME, ARG, E, N) \
  inline uint##N countbits(E##N a) { return (uint##N)__builtin_elementwise_popcount(a); } \
  inline uint##N firstbithigh(E##N a) { uint##N at = __builtin_hlsl_elementwise_firstbithigh(a); return LS_FROM_BOTTOM(E, N, at); }
#define LS_GEOMETRY(NAME, ARG, E, N) \
  inline E length(E##N a) { return sqrt(dot(a, a)); } \
  inline E distance(E##N a, E##N b) { return length(a - b); } \
  inline E##N refract(E##N ray, E##N normal, E ratio) { \
    E cosine = dot(normal, ray), k = (E)1 - ratio * ratio * ((E)1 - cosine * cosine); \
    return k < (E)0 ? (E##N)0 : ratio * ray - (ratio * cosine + sqrt(k)) * normal; \
  }
#define LS_LIGHT(FORM, NAME, ARG, E) \
  inline E##4 dst(E##4 a, E##4 b) { return E##4(1, a.y * b.y, a.z, b.w); } \
  inline E##4 lit(E diffuse, E specular, E power) { \
    return E##4(1, diffuse < (E)0 ? (E)0 : diffuse, diffuse < (E)0 || specular < (E)0 ? (E)0 : pow(specular, power), 1); \
  }
template <typename T> LS_IS(hlsl_select) T select(bool, T, T);
template <typename E, int N> LS_IS(hlsl_select) vector<E, N> select(vector<bool, N>, vector<E, N>, vector<E, N>);
template <typename E, int N> LS_IS(hlsl_select) vector<E, N> select(vector<bool, N>, vector<E, N>, E);
template <typename E, int N> LS_IS(hlsl_select) vector<E, N> select(vector<bool, N>, E, vector<E, N>);
template <typename E, int N> vector<E, N> select(vector<bool, N> c, E a, E b) { return select(c, (vector<E, N>)a, (vector<E, N>)b); }
#define LS_SELECT_BY(FORM, NAME, ARG, C) template <typename E, int N> \
  vector<E, N> select(vector<C, N> c, vector<E, N> a, vector<E, N> b) { return select((vector<bool, N>)c, a, b); }
LS_NUMBERS(LS_SELECT_BY, , , )
LS(LS_INTEGERS, LS_BITS, countbits, )
LS(LS_FLOATS, LS_GEOMETRY, length, )
LS_FLOATS(LS_LIGHT, , , )
#define LS_PARTS(NAME, ARG, E, N) \
  inline void sincos(E##N a, out E##N sine, out E##N cosine) { sine = sin(a); cosine = cos(a); } \
  inline E##N modf(E##N a, out E##N whole) { whole = trunc(a); return a - whole; }
LS(LS_FLOATS, LS_PARTS, modf, )
#define LS_MINOR(R, A, B) (m[R][A] * m[R + 1][B] - m[R][B] * m[R + 1][A])
template <typename E> E determinant(matrix<E, 2, 2> m) { return LS_MINOR(0, 0, 1); }
template <typename E> E determinant(matrix<E, 3, 3> m) {
  return m[0][0] * LS_MINOR(1, 1, 2) - m[0][1] * LS_MINOR(1, 0, 2) + m[0][2] * LS_MINOR(1, 0, 1);
}
template <typename E> E determinant(matrix<E, 4, 4> m) {
  return LS_MINOR(0, 0, 1) * LS_MINOR(2, 2, 3) - LS_MINOR(0, 0, 2) * LS_MINOR(2, 1, 3) + LS_MINOR(0, 0, 3) * LS_MINOR(2, 1, 2)
      + LS_MINOR(0, 1, 2) * LS_MINOR(2, 0, 3) - LS_MINOR(0, 1, 3) * LS_MINOR(2, 0, 2) + LS_MINOR(0, 2, 3) * LS_MINOR(2, 0, 1);
}
LS(LS_FLOATS, LS_BODY_3, faceforward, dot(b, c) < 0 ? a : -a)
LS(LS_FLOATS, LS_BODY_1, fwidth, abs(ddx(a)) + abs(ddy(a)))
LS(LS_FLOATS, LS_BODY_2, ldexp, a * exp2(b))
LS(LS_FLOATS, LS_BODY_2, reflect, a - (T)2 * dot(a, b) * b)
LS(LS_FLOATS, LS_BODY_3, smoothstep, (c = saturate((c - a) / (b - a)), c * c * ((T)3 - (T)2 * c)))
#ifdef __DIRECTX__
LS(LS_FLOATS, LS_BODY_2, fmod, a - b * trunc(a / b))
LS_16(inline float dot2add(half2 a, half2 b, float c) { return __builtin_dx_dot2add(a, b, c); })
#else
LS_EACH(LS_FLOATS, 2, fmod, elementwise_fmod)
LS_16(inline float dot2add(half2 a, half2 b, float c) { return dot((float2)a, (float2)b) + c; })
#endif

#if __clang_major__ >= 23
#define LS_FROM_FLOATS(NAME, BUILTIN, E, N) LS_IS(BUILTIN) uint##N NAME(float##N);
LS_WIDTHS(LS_FROM_FLOATS, f32tof16, hlsl_elementwise_f32tof16, )
LS(LS_ALL, LS_TO_BOOLS, WaveActiveAllEqual, hlsl_wave_active_all_equal)
LS_EACH(LS_INTEGERS, 1, WaveActiveBitAnd, hlsl_wave_active_bit_and)
LS_EACH(LS_INTEGERS, 1, WaveActiveBitOr, hlsl_wave_active_bit_or)
LS_EACH(LS_INTEGERS, 1, WaveActiveBitXor, hlsl_wave_active_bit_xor)
LS_EACH(LS_NUMBERS, 1, WaveActiveProduct, hlsl_wave_active_product)
LS_EACH(LS_NUMBERS, 1, WavePrefixProduct, hlsl_wave_prefix_product)
LS_EACH(LS_NUMBERS, 1, WavePrefixSum, hlsl_wave_prefix_sum)
LS_EACH(LS_NUMBERS, 1, QuadReadAcrossDiagonal, hlsl_quad_read_across_diagonal)
LS_EACH(LS_NUMBERS, 1, QuadReadAcrossX, hlsl_quad_read_across_x)
LS_EACH(LS_NUMBERS, 1, QuadReadAcrossY, hlsl_quad_read_across_y)
LS_IS(hlsl_wave_prefix_count_bits) uint WavePrefixCountBits(bool);
LS_IS(hlsl_all_memory_barrier) void AllMemoryBarrier();
LS_IS(hlsl_all_memory_barrier_with_group_sync) void AllMemoryBarrierWithGroupSync();
LS_IS(hlsl_device_memory_barrier) void DeviceMemoryBarrier();
LS_IS(hlsl_device_memory_barrier_with_group_sync) void DeviceMemoryBarrierWithGroupSync();
LS_IS(hlsl_group_memory_barrier) void GroupMemoryBarrier();

template <typename E, int R, int C> LS_IS(hlsl_transpose) matrix<E, C, R> transpose(matrix<E, R, C>);
template <typename E, int R, int K, int C> LS_IS(hlsl_mul) matrix<E, R, C> mul(matrix<E, R, K>, matrix<E, K, C>);
template <typename E, int R, int C> LS_IS(hlsl_mul) vector<E, R> mul(matrix<E, R, C>, vector<E, C>);
template <typename E, int R, int C> LS_IS(hlsl_mul) vector<E, C> mul(vector<E, R>, matrix<E, R, C>);
#define LS_SCALING(FORM, NAME, ARG, E) inline E mul(E a, E b) { return a * b; } \
  template <int N> vector<E, N> mul(E a, vector<E, N> b) { return a * b; } \
  template <int N> vector<E, N> mul(vector<E, N> a, E b) { return a * b; } \
  template <int N> E mul(vector<E, N> a, vector<E, N> b) { return dot(a, b); } \
  template <int R, int C> matrix<E, R, C> mul(E a, matrix<E, R, C> b) { return a * b; } \
  template <int R, int C> matrix<E, R, C> mul(matrix<E, R, C> a, E b) { return a * b; }
LS_NUMBERS(LS_SCALING, , , )
#endif

// A scalar beside a vector stands for a vector of it.
template <typename T> struct Same { typedef T type; };
#define LS_V vector<E, N>
#define LS_S typename Same<E>::type
#define LS_MIXED_2(NAME, A, B) template <typename E, int N> LS_V NAME(A a, B b) { return NAME((LS_V)a, (LS_V)b); }
#define LS_MIXED_3(NAME, A, B, C) template <typename E, int N> LS_V NAME(A a, B b, C c) { return NAME((LS_V)a, (LS_V)b, (LS_V)c); }
LS_MIXED_2(max, LS_V, LS_S) LS_MIXED_2(max, LS_S, LS_V) LS_MIXED_2(min, LS_V, LS_S) LS_MIXED_2(min, LS_S, LS_V)
LS_MIXED_3(clamp, LS_V, LS_S, LS_S) LS_MIXED_3(clamp, LS_V, LS_V, LS_S) LS_MIXED_3(clamp, LS_V, LS_S, LS_V)
LS_MIXED_3(lerp, LS_V, LS_V, LS_S)

} // namespace hlsl

using namespace hlsl;
