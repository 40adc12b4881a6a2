; run: lower
target triple = "spirv-unknown-vulkan1.3-compute"

@limit = internal addrspace(10) global i32 0
@seen = internal addrspace(3) global i32 undef
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @construct, ptr null }]

define internal void @construct() {
  store i32 3, ptr addrspace(10) @limit
  ret void
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.spv.flattened.thread.id.in.group()
  %limit = load i32, ptr addrspace(10) @limit
  %inside = icmp ult i32 %id, %limit
  br i1 %inside, label %work, label %fail
fail:
  call void @llvm.trap()
  unreachable
work:
  %old = atomicrmw nand ptr addrspace(3) @seen, i32 %id syncscope("workgroup") monotonic
  ret void
}
