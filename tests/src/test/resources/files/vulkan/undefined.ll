; run: lower --passes spirv-forward-handles,spirv-legalize-shader
; Vulkan leaves a negative remainder and a lane past the end undefined. In LLVM the second is only poison.
target triple = "spirv-unknown-vulkan1.3-compute"

@lanes = addrspace(3) global <3 x i32> undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %slot = alloca i32, i32 2
  %any = call i32 @llvm.spv.thread.id.i32(i32 0)
  %v = load <3 x i32>, ptr addrspace(3) @lanes
  %known = and i32 %any, 1
  %first = extractelement <3 x i32> %v, i32 %known
  %second = extractelement <3 x i32> %v, i32 %any
  %rest = srem i32 %first, %second
  store volatile i32 %rest, ptr %slot
  ret void
}
