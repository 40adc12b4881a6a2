; run: lower
; The size goes into the mesh state, and the function keeps its denormal mode and its precise call.
target triple = "dxil-pc-shadermodel6.6-mesh"

@total = internal addrspace(3) global i64 undef
@level = external addrspace(3) global [2 x <2 x float>]

define void @main() "hlsl.shader"="mesh" "hlsl.numthreads"="4,2,1" "denormal-fp-math-f32"="preserve-sign" {
  %old = atomicrmw umax ptr addrspace(3) @total, i64 5 seq_cst
  %x = load float, ptr addrspace(3) @level
  %precise = call float @llvm.fmuladd(float %x, float %x, float 1.0)
  %loose = call fast float @llvm.fmuladd(float %precise, float %x, float 1.0)
  store float %loose, ptr addrspace(3) @level
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 7, !"frame-pointer", i32 2}
