; run: lower --passes spirv-forward-handles,spirv-legalize-shader
; Vulkan leaves a negative remainder and a lane past the end undefined. In LLVM the second is only poison.
target triple = "spirv-unknown-vulkan1.3-compute"

define i32 @f(<3 x i32> %v, i32 %any) {
  %slot = alloca i32, i32 2
  %rest = srem i32 %any, 3
  store volatile i32 %rest, ptr %slot
  %known = and i32 %any, 1
  %first = extractelement <3 x i32> %v, i32 %known
  %second = extractelement <3 x i32> %v, i32 %any
  %sum = add i32 %first, %second
  ret i32 %sum
}
