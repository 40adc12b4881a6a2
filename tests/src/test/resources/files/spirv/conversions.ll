; run: lower
target triple = "spirv64"

define spir_func void @conversions(float %x, <4 x float> %v, i32 %n, i64 %wide, i1 %b) {
  %both = call i32 @_Z32__spirv_ConvertFToS_Rint_sat_rtef(float %x)
  %lanes = call <4 x i8> @_Z22convert_uchar4_sat_rtpDv4_f(<4 x float> %v)
  %rounded = call float @_Z17convert_float_rtnl(i64 %wide)
  %exact = call i8 @_Z17convert_uchar_rtej(i32 %n)
  %signed = call i64 @_Z13convert_ulongi(i32 %n)
  %unsigned = call i64 @_Z12convert_longj(i32 %n)
  %copy = call i32 @_Z12convert_uinti(i32 %n)
  %clamped = call i32 @_Z16convert_uint_sati(i32 %n)
  %llvm = call i16 @llvm.fptosi.sat.i16.f32(float %x)
  %attached = fptoui float %x to i32, !spirv.Decorations !0
  %minus_one = sitofp i1 %b to float
  %low_bit = trunc i32 %n to i1
  ret void
}

declare i32 @_Z32__spirv_ConvertFToS_Rint_sat_rtef(float)
declare <4 x i8> @_Z22convert_uchar4_sat_rtpDv4_f(<4 x float>)
declare float @_Z17convert_float_rtnl(i64)
declare i8 @_Z17convert_uchar_rtej(i32)
declare i64 @_Z13convert_ulongi(i32)
declare i64 @_Z12convert_longj(i32)
declare i32 @_Z12convert_uinti(i32)
declare i32 @_Z16convert_uint_sati(i32)

!0 = !{!1, !2}
!1 = !{i32 28}
!2 = !{i32 39, i32 1}
