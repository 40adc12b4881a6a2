; run: lower
; Which lanes take part in an operation, and which handles may differ between them.
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() convergent "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
entry:
  %start = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.dx.wave.getlaneindex() [ "convergencectrl"(token %start) ]
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %heart = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %start) ]
  ; All lanes are in the same round here.
  %uniform = call target("dx.TypedBuffer", i32, 1, 0, 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 9, i32 %round, ptr null)
  call void @llvm.dx.resource.store.typedbuffer(target("dx.TypedBuffer", i32, 1, 0, 1) %uniform, i32 %lane, i32 1)
  %next = add i32 %round, 1
  %mine = icmp eq i32 %round, %lane
  br i1 %mine, label %leave, label %loop
leave:
  ; The first sum sees the lanes of one round, and the second all.
  %few = call i32 @llvm.dx.wave.prefix.usum(i32 1) [ "convergencectrl"(token %heart) ]
  %all = call i32 @llvm.dx.wave.reduce.usum(i32 %few) [ "convergencectrl"(token %start) ]
  ; Each lane has left in a round of its own.
  %varying = call target("dx.TypedBuffer", i32, 1, 0, 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 9, i32 %next, ptr null)
  call void @llvm.dx.resource.store.typedbuffer(target("dx.TypedBuffer", i32, 1, 0, 1) %varying, i32 %lane, i32 %all)
  ret void
}
