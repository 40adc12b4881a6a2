; run: lower
target triple = "spirv-unknown-vulkan1.3-pixel"

@Material = external addrspace(7) constant i32, !spirv.Decorations !0
@Position = external addrspace(7) constant <4 x float>, !spirv.Decorations !2
@Colour = external addrspace(8) global half, !spirv.Decorations !0
@Depth = external addrspace(8) global float, !spirv.Decorations !4

define internal void @shade(ptr %out, float %x) {
  %narrow = fptrunc float %x to half
  %slope = call half @llvm.spv.ddx.fine(half %narrow)
  %clamped = call half @llvm.spv.saturate(half %slope)
  store half %clamped, ptr %out
  ret void
}

define void @main() "hlsl.shader"="pixel" {
entry:
  %slot = alloca half
  %material = load i32, ptr addrspace(7) @Material
  %z = load float, ptr addrspace(7) getelementptr (i8, ptr addrspace(7) @Position, i64 8)
  %hidden = icmp eq i32 %material, 0
  br i1 %hidden, label %drop, label %draw
drop:
  call void @llvm.spv.discard()
  br label %draw
draw:
  call void @shade(ptr %slot, float %z)
  %colour = load half, ptr %slot
  store half %colour, ptr addrspace(8) @Colour
  store float %z, ptr addrspace(8) @Depth
  ret void
}

!0 = !{!1}
!1 = !{i32 30, i32 0}
!2 = !{!3}
!3 = !{i32 11, i32 15}
!4 = !{!5}
!5 = !{i32 11, i32 22}
