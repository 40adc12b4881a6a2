; Without fast-math flags, (x + y) - x rounds twice, x * 0 may be a NaN, and -0 + 0 is +0.
; storage 0: 1.0e9 1.0 0x7F800000 -0.0 -> 0.0 1.0 1.0 0.0
target triple = "spirv-unknown-vulkan1.3-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %buffer = call target("spirv.VulkanBuffer", [0 x float], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at0 = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x float], 12, 1) %buffer, i32 0)
  %at1 = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x float], 12, 1) %buffer, i32 1)
  %at2 = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x float], 12, 1) %buffer, i32 2)
  %at3 = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x float], 12, 1) %buffer, i32 3)
  %x = load float, ptr addrspace(11) %at0
  %y = load float, ptr addrspace(11) %at1
  %sum = fadd float %x, %y
  %lost = fsub float %sum, %x
  store float %lost, ptr addrspace(11) %at0
  %infinity = load float, ptr addrspace(11) %at2
  %product = fmul float %infinity, 0.0
  %nan = fcmp uno float %product, 0.0
  %one = uitofp i1 %nan to float
  store float %one, ptr addrspace(11) %at2
  %negative = load float, ptr addrspace(11) %at3
  %zero = fadd float %negative, 0.0
  store float %zero, ptr addrspace(11) %at3
  ret void
}
