; run: lower
; Direct3D has the members of %Padded at 0, 12 and 36 of 40 bytes, and those of %Packed at 0 and 4 of 8.
target triple = "dxil-pc-shadermodel6.6-library"

%Padded = type { <3 x float>, [4 x i8], [2 x <3 x float>], [8 x i8], i32 }
%Packed = type <{ i16, float }>

define void @members(i32 %i) {
  %padded = call target("dx.RawBuffer", %Padded, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %packed = call target("dx.RawBuffer", %Packed, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %a = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %Padded, 1, 0) %padded, i32 0)
  %b = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %Packed, 1, 0) %packed, i32 0)
  %last = getelementptr i8, ptr %a, i32 48
  store i32 7, ptr %last
  %gap = getelementptr i8, ptr %a, i32 12
  store i32 8, ptr %gap
  %lane = getelementptr %Padded, ptr %a, i32 0, i32 2, i32 %i, i32 1
  %y = load float, ptr %lane
  %real = getelementptr i8, ptr %b, i32 2
  store float %y, ptr %real, align 1
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"dx.nativelowprec", i32 1}
