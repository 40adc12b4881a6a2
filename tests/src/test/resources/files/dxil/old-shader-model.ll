; run: lower
; Below 6.2 there is no rawBufferLoad, and below 6.6 no createHandleFromBinding.
target triple = "dxil-pc-shadermodel6.1-vertex"

define void @main() "hlsl.shader"="vertex" {
  %first = call <2 x i32> @llvm.dx.load.input(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %second = call i32 @llvm.dx.load.input(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %y = extractelement <2 x i32> %first, i32 1
  %values = call target("dx.RawBuffer", i64, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 4, i32 %second, ptr null)
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i64, 1, 0) %values, i32 %y)
  %value = load i64, ptr %at
  %more = add i64 %value, 1
  store i64 %more, ptr %at
  call void @llvm.dx.store.output(i32 5, i32 0, i32 0, i8 2, i32 poison, <2 x float> <float 1.0, float 2.0>)
  ret void
}
