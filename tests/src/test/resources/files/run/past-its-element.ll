; run: run
; Threads 2 and 3 index past their element. Vulkan need not give them the next one, so that is no fault of the lowering.
target triple = "spirv-unknown-vulkan1.3-compute"

define void @main() #0 {
  %pairs = call target("spirv.VulkanBuffer", [0 x [2 x i32]], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %id = call i32 @llvm.spv.flattened.thread.id.in.group()
  %pair = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x [2 x i32]], 12, 1) %pairs, i32 %id)
  %at = getelementptr i32, ptr addrspace(11) %pair, i32 %id
  store i32 %id, ptr addrspace(11) %at
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" }
