; Valid LLVM IR that DXIL cannot take. Click a diagnostic to go to its place.
; What is sound is lowered all the same.

target triple = "dxil-pc-shadermodel6.2-vertex"

define double @wrong_overload(double %x) {
  %whole = call double @llvm.trunc.f64(double %x)
  %size = call double @llvm.fabs.f64(double %whole)
  ret double %size
}

define i32 @model_too_low(i32 %a, i32 %b) {
  %dot = call i32 @llvm.dx.dot4add.u8packed(i32 0, i32 %a, i32 %b)
  ret i32 %dot
}

define i64 @no_lowering() {
  %ticks = call i64 @llvm.readcyclecounter()
  ret i64 %ticks
}

define void @main() #0 {
  %wrong_stage = call i32 @llvm.dx.thread.id(i32 0)
  ret void
}

attributes #0 = { "hlsl.shader"="vertex" }
