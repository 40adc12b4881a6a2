; Pointers are compared with null, with each other and with the end of their array.
; storage 0: 0 1 2 -> 1 24 22
target triple = "spirv-unknown-vulkan1.3-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="3,1,1" {
entry:
  %buffer = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %t = call i32 @llvm.spv.flattened.thread.id.in.group()
  %a = alloca [4 x i32]
  %b = alloca i32
  %out = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 %t)
  %which = load i32, ptr addrspace(11) %out
  %inside = getelementptr i32, ptr %a, i32 %which
  %none = icmp eq i32 %which, 0
  %maybe = select i1 %none, ptr null, ptr %inside
  %null = icmp eq ptr %maybe, null
  %other = icmp eq ptr %maybe, %b
  %end = getelementptr i32, ptr %a, i32 4
  %from = ptrtoint ptr %inside to i64
  %to = ptrtoint ptr %end to i64
  %bytes = sub i64 %to, %from
  %left = trunc i64 %bytes to i32
  %half = lshr i32 %left, 1
  %some = add i32 %half, 18
  %unless = select i1 %other, i32 99, i32 %some
  %result = select i1 %null, i32 1, i32 %unless
  store i32 %result, ptr addrspace(11) %out
  ret void
}
