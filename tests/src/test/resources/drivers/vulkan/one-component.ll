; A store to one component of a texel keeps the others.
; texels 0: 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 -> 9.0 2.0 3.0 4.0 5.0 6.0 9.0 8.0
target triple = "spirv-unknown-vulkan1.3-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %texels = call target("spirv.Image", float, 5, 2, 0, 0, 2, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %first = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.Image", float, 5, 2, 0, 0, 2, 1) %texels, i32 0)
  store float 9.0, ptr addrspace(11) %first
  %second = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.Image", float, 5, 2, 0, 0, 2, 1) %texels, i32 1)
  %z = getelementptr i8, ptr addrspace(11) %second, i32 8
  store float 9.0, ptr addrspace(11) %z
  ret void
}
