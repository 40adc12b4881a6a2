; run: lower
target triple = "spirv-unknown-vulkan1.3-compute"

@flag = addrspace(3) global i32 undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  br label %spin
spin:
  store volatile i32 1, ptr addrspace(3) @flag
  br label %spin
}
