; A cycle that threads enter at different blocks. One doubles, the other adds one.
; storage 0: 2 3 -> 23 19
target triple = "spirv-unknown-vulkan1.3-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="2,1,1" {
entry:
  %buffer = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %t = call i32 @llvm.spv.flattened.thread.id.in.group()
  %out = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 %t)
  %start = load i32, ptr addrspace(11) %out
  %odd = trunc i32 %start to i1
  br i1 %odd, label %add, label %double
double:
  %x = phi i32 [ %start, %entry ], [ %sum, %add ]
  %twice = shl i32 %x, 1
  br label %add
add:
  %y = phi i32 [ %start, %entry ], [ %twice, %double ]
  %sum = add i32 %y, 1
  %again = icmp ult i32 %sum, 12
  br i1 %again, label %double, label %done
done:
  store i32 %sum, ptr addrspace(11) %out
  ret void
}
