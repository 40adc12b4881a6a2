; run: lower
; A bool that is kept in memory of another type has a byte of it.
target triple = "spirv-unknown-vulkan1.3-compute"

@words = internal addrspace(10) global [2 x i32] [i32 1, i32 256]

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %flag = load i1, ptr addrspace(10) @words
  store i1 %flag, ptr addrspace(10) getelementptr (i8, ptr addrspace(10) @words, i32 4)
  ret void
}
