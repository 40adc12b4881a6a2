; run: check
; A misspelled mode is never taken for the default.
target triple = "spirv64"

define float @f(float %x) strictfp {
  %a = call float @llvm.experimental.constrained.fadd.f32(float %x, float %x, metadata !"upward", metadata !"fpexcept.ignore") ; error: no rounding mode named upward
  %b = call i32 @llvm.experimental.constrained.fptosi.i32.f32(float %a, metadata !"strict") ; error: no exception behaviour named strict
  ret float %a
}

declare void @g() "denormal-fp-math"="flush" ; error: names no denormal mode
declare void @h() "denormal-fp-math-f32"="preserve-sign,ieee"
