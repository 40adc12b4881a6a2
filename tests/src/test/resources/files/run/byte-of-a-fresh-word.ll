; run: run --print
; DXIL sets the byte by reading its word, of which nothing was written yet. That must not poison the byte.
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" {
  %pair = alloca { i8, i32 }
  store i8 42, ptr %pair
  %byte = load i8, ptr %pair
  %word = zext i8 %byte to i32
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 %word, ptr %at
  ret void
}
