; run: lower
; Inputs that differ only in their vertex are one. Outputs that differ in nothing are clang's, and are numbered.
target triple = "dxil-pc-shadermodel6.6-geometry"

define void @main() "hlsl.shader"="geometry" {
  %first = call float @llvm.dx.load.input(i32 4, i32 0, i32 0, i8 0, i32 0)
  %second = call float @llvm.dx.load.input(i32 4, i32 0, i32 0, i8 0, i32 1)
  call void @llvm.dx.store.output(i32 4, i32 0, i32 0, i8 0, i32 poison, float %first)
  call void @llvm.dx.store.output(i32 4, i32 0, i32 0, i8 0, i32 poison, float %second)
  ret void
}
