; Workgroup memory starts with the values that the IR gives it.
; storage 0: 9 9 9 -> 4 5 6
target triple = "spirv-unknown-vulkan1.3-compute"

@table = addrspace(3) global [3 x i32] [i32 4, i32 5, i32 6]
@zeros = addrspace(3) global [3 x i32] zeroinitializer

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="3,1,1" {
entry:
  %buffer = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %t = call i32 @llvm.spv.flattened.thread.id.in.group()
  %own = getelementptr i32, ptr addrspace(3) @table, i32 %t
  %a = load i32, ptr addrspace(3) %own
  %clear = getelementptr i32, ptr addrspace(3) @zeros, i32 %t
  %b = load i32, ptr addrspace(3) %clear
  %sum = add i32 %a, %b
  %out = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 %t)
  store i32 %sum, ptr addrspace(11) %out
  ret void
}
