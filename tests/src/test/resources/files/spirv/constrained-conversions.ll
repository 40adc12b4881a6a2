; run: lower
target triple = "spirv64"

define spir_func void @conversions(float %x, <2 x double> %d, i32 %n) strictfp {
  %signed = call float @llvm.experimental.constrained.sitofp.f32.i32(i32 %n, metadata !"round.upward", metadata !"fpexcept.strict")
  %unsigned = call float @llvm.experimental.constrained.uitofp.f32.i32(i32 %n, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %narrow = call <2 x float> @llvm.experimental.constrained.fptrunc.v2f32.v2f64(<2 x double> %d, metadata !"round.towardzero", metadata !"fpexcept.strict")
  %wide = call double @llvm.experimental.constrained.fpext.f64.f32(float %x, metadata !"fpexcept.strict")
  %whole = call i32 @llvm.experimental.constrained.fptosi.i32.f32(float %x, metadata !"fpexcept.strict")
  %down = call float @llvm.experimental.constrained.rint.f32(float %x, metadata !"round.downward", metadata !"fpexcept.strict")
  %less = call i1 @llvm.experimental.constrained.fcmps.f32(float %x, float %signed, metadata !"ult", metadata !"fpexcept.strict")
  ret void
}
