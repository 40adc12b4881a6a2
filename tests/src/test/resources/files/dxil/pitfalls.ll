; run: lower
; Inputs that real back ends got wrong. DxilValueTest checks the values of the expansions.
target triple = "dxil-pc-shadermodel6.4-library"

; The overload is the operand's type, not the result's.
define i1 @special(float %x) {
  %r = call i1 @llvm.dx.isinf.f32(float %x)
  ret i1 %r
}

; The count is an i32.
define i16 @count16(i16 %x) {
  %r = call i16 @llvm.ctpop.i16(i16 %x)
  ret i16 %r
}

define i64 @count64(i64 %x) {
  %r = call i64 @llvm.ctpop.i64(i64 %x)
  ret i64 %r
}

; The accumulator comes first.
define void @accumulate(i32 %acc, i32 %a, i32 %b, float %sum, half %x, half %y) {
  %packed = call i32 @llvm.dx.dot4add.i8packed(i32 %acc, i32 %a, i32 %b)
  %halves = call float @llvm.dx.dot2add(float %sum, half %x, half %x, half %y, half %y)
  ret void
}

define float @made_by_the_optimizer(float %x, float %y, i32 %n) {
  %signed = call float @llvm.copysign.f32(float %x, float %y)
  %cube = call float @llvm.powi.f32.i32(float %signed, i32 3)
  %turned = call i32 @llvm.fshl.i32(i32 %n, i32 %n, i32 5)
  %cold = freeze float %cube
  %r = fneg nnan float %cold
  ret float %r
}

; Opcode 26 is for roundeven alone.
define float @ties(float %x) {
  %even = call float @llvm.roundeven.f32(float %x)
  %away = call float @llvm.round.f32(float %even)
  ret float %away
}
