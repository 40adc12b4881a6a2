; run: lower
; Before Vulkan 1.3 a discard ends the thread. What needs no fast-math flags is kept from being fused.
target triple = "spirv-unknown-vulkan1.2-pixel"

@alpha = external addrspace(7) global float, !spirv.Decorations !0
@colour = external addrspace(8) global float, !spirv.Decorations !0

define void @main() "hlsl.shader"="pixel" "enable-maximal-reconvergence"="true" {
entry:
  %a = load float, ptr addrspace(7) @alpha
  %clear = fcmp olt float %a, 0.5
  br i1 %clear, label %drop, label %keep
drop:
  call void @llvm.spv.discard()
  br label %keep
keep:
  %exact = fmul float %a, %a
  %loose = fadd fast float %exact, 1.0
  store float %loose, ptr addrspace(8) @colour
  ret void
}

!0 = !{!1}
!1 = !{i32 30, i32 0}
