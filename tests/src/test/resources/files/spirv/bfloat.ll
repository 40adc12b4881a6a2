; run: lower --spirv-ext +SPV_KHR_bfloat16,+SPV_KHR_cooperative_matrix
target triple = "spirv64"

define spir_func bfloat @f(bfloat %x, <2 x bfloat> %v, ptr addrspace(1) %p, target("spirv.CooperativeMatrixKHR", bfloat, 3, 8, 8, 0) %m) {
  %negated = fneg bfloat %x
  %magnitude = call bfloat @llvm.fabs.bf16(bfloat %negated)
  %root = call bfloat @llvm.sqrt.bf16(bfloat %magnitude)
  %dot = call spir_func bfloat @_Z3dotDv2_DF16bS_(<2 x bfloat> %v, <2 x bfloat> %v)
  %less = fcmp olt bfloat %root, %dot
  %either = select i1 %less, bfloat %root, bfloat %dot
  %old = atomicrmw fadd ptr addrspace(1) %p, bfloat %either monotonic
  ret bfloat %old
}

declare spir_func bfloat @_Z3dotDv2_DF16bS_(<2 x bfloat>, <2 x bfloat>)
