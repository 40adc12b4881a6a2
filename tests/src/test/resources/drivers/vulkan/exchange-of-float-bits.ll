; An atomic needs memory of its own type, so the floats are declared as integers.
; storage 0: 1.5 0.0 -> 2.5 1.5
target triple = "spirv-unknown-vulkan1.3-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %buffer = call target("spirv.VulkanBuffer", [0 x float], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %first = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x float], 12, 1) %buffer, i32 0)
  %pair = cmpxchg ptr addrspace(11) %first, i32 u0x3FC00000, i32 u0x40200000 monotonic monotonic
  fence syncscope("singlethread") acq_rel
  %bits = extractvalue { i32, i1 } %pair, 0
  %old = bitcast i32 %bits to float
  %second = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x float], 12, 1) %buffer, i32 1)
  store atomic float %old, ptr addrspace(11) %second syncscope("singlethread") seq_cst, align 4
  ret void
}
