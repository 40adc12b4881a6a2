; A constant vector with an expression in it, and doubles that are written as words.
; storage 0: 0 0 0 0 -> 7 0x40000000 8 9
target triple = "spirv-unknown-vulkan1.3-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %buffer = call target("spirv.VulkanBuffer", [0 x <2 x double>], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x <2 x double>], 12, 1) %buffer, i32 0)
  store <4 x i32> <i32 7, i32 extractelement (<4 x i32> bitcast (<2 x double> <double 1.0, double 2.0> to <4 x i32>), i32 3), i32 8, i32 9>, ptr addrspace(11) %out
  ret void
}
