; Rounding modes in SPIR-V. The execution mode at the end needs an extension that is off: the diagnostic has a
; button that turns it on.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @bracket(ptr addrspace(1) %bounds, double %x) strictfp {
  %low = call float @llvm.experimental.constrained.fptrunc.f32.f64(double %x, metadata !"round.downward", metadata !"fpexcept.ignore")
  %high = call float @llvm.experimental.constrained.fptrunc.f32.f64(double %x, metadata !"round.upward", metadata !"fpexcept.ignore")
  %width = call float @llvm.experimental.constrained.fsub.f32(float %high, float %low, metadata !"round.dynamic", metadata !"fpexcept.ignore")
  store float %low, ptr addrspace(1) %bounds, align 4
  %second = getelementptr inbounds float, ptr addrspace(1) %bounds, i64 1
  store float %width, ptr addrspace(1) %second, align 4
  ret void
}

; RoundingModeRTPINTEL for 32-bit floats
!spirv.ExecutionMode = !{!0}
!0 = !{ptr @bracket, i32 5620, i32 32}
