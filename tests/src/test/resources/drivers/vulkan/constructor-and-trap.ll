; A constructor runs before the entry point, and nothing after a trap does.
; storage 0: 0 0 -> 5 0
target triple = "spirv-unknown-vulkan1.3-compute"

@made = addrspace(10) global i32 0
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @make, ptr null }]

define internal void @make() {
  store i32 5, ptr addrspace(10) @made
  ret void
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="2,1,1" {
entry:
  %buffer = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %t = call i32 @llvm.spv.flattened.thread.id.in.group()
  %late = icmp eq i32 %t, 1
  br i1 %late, label %stop, label %go
stop:
  call void @llvm.trap()
  br label %go
go:
  %value = load i32, ptr addrspace(10) @made
  %out = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 %t)
  store i32 %value, ptr addrspace(11) %out
  ret void
}
