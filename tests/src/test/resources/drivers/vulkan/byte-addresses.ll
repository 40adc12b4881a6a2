; A buffer of bytes is read and written at any even address.
; storage 0: 6 0x44332211 0 -> 6 0x44332211 0x44330000
target triple = "spirv-unknown-vulkan1.3-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %buffer = call target("spirv.VulkanBuffer", [0 x i8], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %first = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i8], 12, 1) %buffer, i32 0)
  %address = load i32, ptr addrspace(11) %first, align 4
  %from = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i8], 12, 1) %buffer, i32 %address)
  %value = load i16, ptr addrspace(11) %from, align 2
  %to = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i8], 12, 1) %buffer, i32 10)
  store i16 %value, ptr addrspace(11) %to, align 2
  ret void
}
