; What is written between the members of a variable can be read again, and a vector of bools is packed bit by bit.
; storage 0: 1 7 0 -> 1 7 12
target triple = "spirv-unknown-vulkan1.3-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %buffer = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %slot = alloca { i16, i64 }
  %at0 = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 0)
  %at1 = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 1)
  %at2 = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 2)
  %value = load i32, ptr addrspace(11) %at1
  %gap = getelementptr i8, ptr %slot, i32 4
  store volatile i32 %value, ptr %gap
  %again = load volatile i32, ptr %gap
  %bits = load <4 x i1>, ptr addrspace(11) %at1
  %third = extractelement <4 x i1> %bits, i32 2
  %fourth = extractelement <4 x i1> %bits, i32 3
  %only = xor i1 %third, %fourth
  %five = select i1 %only, i32 5, i32 0
  %sum = add i32 %again, %five
  store i32 %sum, ptr addrspace(11) %at2
  ret void
}
