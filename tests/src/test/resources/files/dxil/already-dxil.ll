; run: check
target triple = "dxil-ms-dx"

define void @main(float %f, double %d, <2 x float> %v, i32 %i) {
  %fine = call float @dx.op.unary.f32(i32 13, float %f)
  %a = call float @dx.op.unary.f32(i32 999, float %f) ; error: there is no operation with opcode 999
  %b = call float @dx.op.unary.f32(i32 35, float %f) ; error: Invalid call of FMax: Wrong class
  %c = call double @dx.op.unary.f64(i32 13, double %d) ; error: Invalid call of Sin: Invalid overload type
  %e = call i32 @dx.op.threadId.i32(i32 93, i32 0) ; error: Invalid call of ThreadId: Invalid stage
  %g = call i1 @dx.op.isHelperLane.i1(i32 221) ; error: Shader model 6.0 is too low
  %h = call <2 x float> @dx.op.unary.v2f32(i32 13, <2 x float> %v) ; error: Shader model 6.0 is too low
  %j = call float @dx.op.unary.f32(i32 %i, float %f) ; error: must be its opcode
  call void @dx.op.barrier(i32 80, i32 %i) ; error: 'barrierMode' must be a constant
  ret void
}

declare float @dx.op.unary.f32(i32, float)
declare double @dx.op.unary.f64(i32, double)
declare <2 x float> @dx.op.unary.v2f32(i32, <2 x float>)
declare i32 @dx.op.threadId.i32(i32, i32)
declare i1 @dx.op.isHelperLane.i1(i32)
declare void @dx.op.barrier(i32, i32)

!dx.shaderModel = !{!0}
!0 = !{!"ps", i32 6, i32 0}
