; run: run --wave-size 4 --inputs src/test/resources/files/run/waves.test
; The odd lanes add up their ids in a branch. After it, all the lanes of the wave are together again.
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
entry:
  %out = call target("dx.RawBuffer", <2 x i32>, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %odd = trunc i32 %id to i1
  br i1 %odd, label %some, label %all
some:
  %partial = call i32 @llvm.dx.wave.reduce.usum.i32(i32 %id)
  br label %all
all:
  %first = phi i32 [ %partial, %some ], [ 0, %entry ]
  %whole = call i32 @llvm.dx.wave.reduce.usum.i32(i32 %id)
  %half = insertelement <2 x i32> poison, i32 %first, i32 0
  %pair = insertelement <2 x i32> %half, i32 %whole, i32 1
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <2 x i32>, 1, 0) %out, i32 %id)
  store <2 x i32> %pair, ptr %at
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" }
