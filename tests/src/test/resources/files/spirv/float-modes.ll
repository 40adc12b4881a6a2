; run: lower --spirv-ext +SPV_KHR_float_controls2,+SPV_INTEL_float_controls2
target triple = "spirv64"

define spir_kernel void @defaults(double %x) {
  %square = fmul fast double %x, %x
  %sum = fadd fast double %square, %x
  %fenced = call double @llvm.arithmetic.fence.f64(double %sum)
  %difference = fsub fast double %fenced, %x
  ret void
}

define spir_kernel void @flushes() "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  ret void
}

define spir_kernel void @upward() "VCFloatControl"="144" {
  ret void
}

define spir_func double @downward(double %x) "VCFloatControl"="96" {
  ret double %x
}

!spirv.ExecutionMode = !{!0}
!0 = !{ptr @defaults, i32 6028, double poison, i32 3}
