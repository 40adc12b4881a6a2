; The optimizer extends an index and scales it in one go: a shift left by 32, and one right by less.
; storage 0: 2 0 -> 2 30
target triple = "spirv-unknown-vulkan1.3-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %table = alloca [4 x i32]
  store [4 x i32] [i32 10, i32 20, i32 30, i32 40], ptr %table
  %buffer = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %first = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 0)
  %index = load i32, ptr addrspace(11) %first, align 4
  %wide = zext i32 %index to i64
  %high = shl i64 %wide, 32
  %offset = ashr exact i64 %high, 30
  %at = getelementptr inbounds i8, ptr %table, i64 %offset
  %value = load i32, ptr %at, align 4
  %second = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 1)
  store i32 %value, ptr addrspace(11) %second, align 4
  ret void
}
