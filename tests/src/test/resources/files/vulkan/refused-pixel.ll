; run: lower
target triple = "spirv-unknown-vulkan1.2-pixel"

@colour = external addrspace(8) global float

define void @main() "hlsl.shader"="pixel" {
  %constants = call target("spirv.VulkanBuffer", <{ float, target("spirv.Padding", 12), float }>, 2, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %first = call ptr addrspace(12) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", <{ float, target("spirv.Padding", 12), float }>, 2, 0) %constants, i32 0)
  %gap = getelementptr i8, ptr addrspace(12) %first, i32 4
  %x = load float, ptr addrspace(12) %gap ; error: between the members of a cbuffer
  call void @llvm.spv.discard() ; error: SPV_EXT_demote_to_helper_invocation
  %slope = call float @llvm.spv.ddx.coarse(float %x)
  store float %slope, ptr addrspace(8) @colour
  ret void
}
