; run: lower
target triple = "spirv-unknown-vulkan1.3-compute"

%Light = type { <3 x float>, [2 x half] }
%Settings = type <{ float, target("spirv.Padding", 12), <2 x i32> }>

@Settings.cb = global target("spirv.VulkanBuffer", %Settings, 2, 0) poison
@Gain = external addrspace(12) global float
@Size = external addrspace(12) global <2 x i32>
@Lights.name = private constant [7 x i8] c"Lights\00"
@Bytes.name = private constant [6 x i8] c"Bytes\00"
@Texels.name = private constant [7 x i8] c"Texels\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,8,1" {
  %settings = call target("spirv.VulkanBuffer", %Settings, 2, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  store target("spirv.VulkanBuffer", %Settings, 2, 0) %settings, ptr @Settings.cb
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)
  %height = load i32, ptr addrspace(12) getelementptr (i8, ptr addrspace(12) @Size, i64 4)

  %which = call i32 @llvm.spv.resource.nonuniformindex(i32 %id)
  %lights = call target("spirv.VulkanBuffer", [0 x %Light], 12, 1) @llvm.spv.resource.handlefromimplicitbinding(i32 0, i32 0, i32 -1, i32 %which, ptr @Lights.name)
  %counter = call target("spirv.VulkanBuffer", i32, 12, 1) @llvm.spv.resource.counterhandlefromimplicitbinding(target("spirv.VulkanBuffer", [0 x %Light], 12, 1) %lights, i32 1, i32 0)
  %last = call i32 @llvm.spv.resource.updatecounter(target("spirv.VulkanBuffer", i32, 12, 1) %counter, i8 -1)
  %light = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x %Light], 12, 1) %lights, i32 %last)
  %second = getelementptr i8, ptr addrspace(11) %light, i64 18
  store half 1.0, ptr addrspace(11) %second

  %bytes = call target("spirv.VulkanBuffer", [0 x i8], 12, 0) @llvm.spv.resource.handlefrombinding(i32 1, i32 0, i32 1, i32 0, ptr @Bytes.name)
  %length = call i32 @llvm.spv.resource.getdimensions.x(target("spirv.VulkanBuffer", [0 x i8], 12, 0) %bytes)
  %word = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i8], 12, 0) %bytes, i32 %height)
  %pair = load <2 x i32>, ptr addrspace(11) %word
  %high = extractelement <2 x i32> %pair, i32 1

  %texels = call target("spirv.SignedImage", i32, 5, 2, 0, 0, 2, 21) @llvm.spv.resource.handlefrombinding(i32 1, i32 1, i32 1, i32 0, ptr @Texels.name)
  %texel = call dereferenceable(16) ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.SignedImage", i32, 5, 2, 0, 0, 2, 21) %texels, i32 %length)
  %green = getelementptr i8, ptr addrspace(11) %texel, i64 4
  store i32 %high, ptr addrspace(11) %green
  ret void
}

!hlsl.cbs = !{!0}
!0 = !{ptr @Settings.cb, ptr addrspace(12) @Gain, ptr addrspace(12) @Size}
