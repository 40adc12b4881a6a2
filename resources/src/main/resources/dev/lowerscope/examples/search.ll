; A Vulkan compute shader that searches a buffer. The loop has three ways out, and Vulkan allows one:
; step to spirv-structurizer and look at the graph.
target triple = "spirv-unknown-vulkan1.3-compute"

@Table.name = private constant [6 x i8] c"Table\00"
@Found.name = private constant [6 x i8] c"Found\00"

define void @main() #0 {
entry:
  %table = call target("spirv.VulkanBuffer", [0 x <2 x i32>], 12, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @Table.name)
  %found = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefromimplicitbinding(i32 0, i32 0, i32 1, i32 0, ptr @Found.name)
  %key = call i32 @llvm.spv.thread.id.i32(i32 0)
  %size = call i32 @llvm.spv.resource.getdimensions.x(target("spirv.VulkanBuffer", [0 x <2 x i32>], 12, 0) %table)
  br label %probe

probe:
  %slot = phi i32 [ 0, %entry ], [ %next, %step ]
  %pair = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x <2 x i32>], 12, 0) %table, i32 %slot)
  %stored = load i32, ptr addrspace(11) %pair, align 8
  %same = icmp eq i32 %stored, %key
  br i1 %same, label %hit, label %miss

miss:
  %empty = icmp eq i32 %stored, 0
  br i1 %empty, label %quit, label %step

step:
  %next = add i32 %slot, 1
  %more = icmp ult i32 %next, %size
  br i1 %more, label %probe, label %report

hit:
  %second = getelementptr inbounds i8, ptr addrspace(11) %pair, i64 4
  %value = load i32, ptr addrspace(11) %second, align 4
  br label %report

report:
  %result = phi i32 [ %value, %hit ], [ -1, %step ]
  %out = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %found, i32 %key)
  store i32 %result, ptr addrspace(11) %out, align 4
  ret void

quit:
  ret void
}

attributes #0 = { "hlsl.numthreads"="64,1,1" "hlsl.shader"="compute" }
