; Arguments for which Vulkan's own functions are undefined: pow(-2, 3), pow(0, 0), atan2(0, 0), frexp(inf), saturate(NaN), and
; ldexp by 130.
; storage 0: -2.0 3.0 0.0 0x7F800000 0x7FC00000 0.0625 -> -8.0 1.0 0.0 0x7F800000 0.0 0x7E800000
target triple = "spirv-unknown-vulkan1.3-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %buffer = call target("spirv.VulkanBuffer", [0 x float], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at0 = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x float], 12, 1) %buffer, i32 0)
  %x0 = load float, ptr addrspace(11) %at0
  %at1 = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x float], 12, 1) %buffer, i32 1)
  %x1 = load float, ptr addrspace(11) %at1
  %at2 = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x float], 12, 1) %buffer, i32 2)
  %x2 = load float, ptr addrspace(11) %at2
  %at3 = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x float], 12, 1) %buffer, i32 3)
  %x3 = load float, ptr addrspace(11) %at3
  %at4 = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x float], 12, 1) %buffer, i32 4)
  %x4 = load float, ptr addrspace(11) %at4
  %at5 = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x float], 12, 1) %buffer, i32 5)
  %x5 = load float, ptr addrspace(11) %at5
  %r0 = call float @llvm.pow(float %x0, float %x1)
  %r1 = call float @llvm.pow(float %x2, float %x2)
  %r2 = call float @llvm.atan2(float %x2, float %x2)
  %parts = call { float, i32 } @llvm.frexp(float %x3)
  %r3 = extractvalue { float, i32 } %parts, 0
  %r4 = call float @llvm.spv.saturate(float %x4)
  %r5 = call float @llvm.ldexp(float %x5, i32 130)
  store float %r0, ptr addrspace(11) %at0
  store float %r1, ptr addrspace(11) %at1
  store float %r2, ptr addrspace(11) %at2
  store float %r3, ptr addrspace(11) %at3
  store float %r4, ptr addrspace(11) %at4
  store float %r5, ptr addrspace(11) %at5
  ret void
}
