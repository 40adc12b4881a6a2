; run: lower
target triple = "spirv64"

define spir_func void @arithmetic(float %x, float %y, i32 %n) strictfp {
  %add = call float @llvm.experimental.constrained.fadd.f32(float %x, float %y, metadata !"round.tonearest", metadata !"fpexcept.strict")
  %sub = call float @llvm.experimental.constrained.fsub.f32(float %x, float %y, metadata !"round.towardzero", metadata !"fpexcept.strict")
  %mul = call float @llvm.experimental.constrained.fmul.f32(float %x, float %y, metadata !"round.upward", metadata !"fpexcept.strict")
  %div = call float @llvm.experimental.constrained.fdiv.f32(float %x, float %y, metadata !"round.downward", metadata !"fpexcept.strict")
  %rem = call float @llvm.experimental.constrained.frem.f32(float %x, float %y, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %fma = call float @llvm.experimental.constrained.fma.f32(float %x, float %y, float %x, metadata !"round.upward", metadata !"fpexcept.strict")
  %root = call float @llvm.experimental.constrained.sqrt.f32(float %x, metadata !"round.tonearest", metadata !"fpexcept.strict")
  %scaled = call float @llvm.experimental.constrained.ldexp.f32.i32(float %x, i32 %n, metadata !"round.dynamic", metadata !"fpexcept.strict")
  ret void
}
