; Four threads write the halves of two floats at the same time.
; storage 0: 0 0 -> 0x00110010 0x00130012
target triple = "spirv-unknown-vulkan1.3-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
entry:
  %buffer = call target("spirv.VulkanBuffer", [0 x float], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %t = call i32 @llvm.spv.flattened.thread.id.in.group()
  %first = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x float], 12, 1) %buffer, i32 0)
  %half = getelementptr i16, ptr addrspace(11) %first, i32 %t
  %sum = add i32 %t, 16
  %value = trunc i32 %sum to i16
  store i16 %value, ptr addrspace(11) %half
  ret void
}
