; run: print
; LLVM takes undeclared intrinsics, any suffix on them, an undefined group and skipped numbers.
target triple = "dxil-pc-shadermodel6.0-library"
target triple = "dxil-pc-shadermodel6.6-library"

define float @f(float %3, half %h) #0 {
  %7 = call float @llvm.sin(float %3)
  %9 = call half @llvm.sin(half %h)
  /* The suffix says double. */
  %20 = call float @llvm.cos.f64(float %7) #4
  fadd float %20, 1.0
  ret float %21
}
