; run: lower
; At -O0 the binding and the handle pass through memory.
target triple = "dxil-pc-shadermodel6.6-compute"

%Buffer = type { target("dx.TypedBuffer", i32, 1, 0, 0) }
@Out = internal global %Buffer poison

define void @main() noinline optnone "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %this = alloca ptr
  %register = alloca i32
  %i = alloca i32
  store ptr @Out, ptr %this
  store i32 3, ptr %register
  %r = load i32, ptr %register
  %made = call target("dx.TypedBuffer", i32, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 %r, i32 1, i32 0, ptr null)
  %self = load ptr, ptr %this
  store target("dx.TypedBuffer", i32, 1, 0, 0) %made, ptr %self
  store i32 0, ptr %i
  br label %loop

loop:
  %n = load i32, ptr %i
  %handle = load target("dx.TypedBuffer", i32, 1, 0, 0), ptr @Out
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", i32, 1, 0, 0) %handle, i32 %n)
  store i32 %n, ptr %at
  %next = add i32 %n, 1
  store i32 %next, ptr %i
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %done, !llvm.loop !0, !hlsl.controlflow.hint !3

done:
  ret void
}

!0 = distinct !{!0, !1, !2}
!1 = !{!"llvm.loop.mustprogress"}
!2 = !{!"llvm.loop.unroll.disable"}
!3 = !{!"hlsl.controlflow.hint", i32 1}
