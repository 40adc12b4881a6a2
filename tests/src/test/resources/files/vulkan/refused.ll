; run: lower
target triple = "spirv-unknown-vulkan1.3-compute"

@shared = addrspace(3) global [4 x i32] undef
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
  store i16 1, ptr addrspace(3) @shared ; error: writes part of a i32 that other threads can see
  store ptr addrspace(3) @shared, ptr addrspace(3) @pointers ; error: cannot keep a pointer in memory
  %sine = call double @llvm.sin.f64(double %x) ; error: takes half or float, not double
  store volatile double %sine, ptr addrspace(3) @shared
  %buffer = call target("spirv.VulkanBuffer", [0 x i32], 12, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %element = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 0) %buffer, i32 0)
  store i32 1, ptr addrspace(11) %element ; error: is read-only
  %odd = trunc i32 %id to i1
  br i1 %odd, label %left, label %right
left:
  br label %right
right:
  br label %left ; error: a loop that has several entries
}

declare void @outside()
