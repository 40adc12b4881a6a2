; run: lower
target triple = "dxil-pc-shadermodel6.1-library"

define i32 @high_half() {
  %bytes = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 0, 0) %bytes, i32 2)
  %half = load i16, ptr %at ; error: needs shader model 6.2
  %r = zext i16 %half to i32
  ret i32 %r
}
