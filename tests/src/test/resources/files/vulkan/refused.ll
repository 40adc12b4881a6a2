; run: lower
target triple = "spirv-unknown-vulkan1.3-compute"

@shared = addrspace(3) global [4 x i32] undef
@short = addrspace(3) global i16 undef
@endless = external addrspace(3) global [0 x i32]
@private = addrspace(10) global i32 0
@pointers = addrspace(3) global ptr addrspace(3) undef

define internal void @again() {
  call void @again()
  ret void
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)
  %x = load double, ptr addrspace(3) @shared
  call void @again() ; error: @again is recursive
  call void @llvm.spv.discard() ; error: belongs in a pixel shader
  call void @outside() ; error: Vulkan links nothing
  store i8 1, ptr addrspace(3) @short ; error: writes part of a i16 that other threads can see
  %far = getelementptr i32, ptr addrspace(3) @endless, i32 %id
  store i32 1, ptr addrspace(3) %far ; error: an array without a length must be all of a buffer
  %own = atomicrmw add ptr addrspace(10) @private, i32 1 monotonic ; error: atomics only on storage buffers, images and workgroup memory
  store ptr addrspace(3) @shared, ptr addrspace(3) @pointers ; error: cannot keep a pointer in memory
  %sine = call double @llvm.sin.f64(double %x) ; error: takes half or float, not double
  store volatile double %sine, ptr addrspace(3) @shared
  %buffer = call target("spirv.VulkanBuffer", [0 x i32], 12, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %element = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 0) %buffer, i32 0)
  store i32 1, ptr addrspace(11) %element ; error: is read-only
  %sum = call i32 @llvm.spv.wave.reduce.sum(i32 1) [ "convergencectrl"(token poison) ] ; error: nothing says which lanes
  ret void
}

declare void @outside()
