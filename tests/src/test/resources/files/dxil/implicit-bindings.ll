; run: lower
; In the order of their first arguments, each takes the first gap that it fits.
target triple = "dxil-pc-shadermodel6.5-library"

define void @f() {
  %fixed = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 2, i32 0, ptr null)
  %rest = call target("dx.RawBuffer", half, 0, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 9, i32 0, i32 -1, i32 0, ptr null)
  %one = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 5, i32 0, i32 1, i32 0, ptr null)
  %three = call target("dx.RawBuffer", double, 0, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 2, i32 0, i32 3, i32 0, ptr null)
  %again = call target("dx.RawBuffer", double, 0, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 2, i32 0, i32 3, i32 2, ptr null)
  %written = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 6, i32 0, i32 1, i32 0, ptr null)
  ret void
}
