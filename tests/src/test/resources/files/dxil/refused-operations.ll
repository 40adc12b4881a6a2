; run: lower
target triple = "dxil-pc-shadermodel6.3-vertex"

define void @main(double %d, float %f, half %h, i32 %i, ptr %p) "hlsl.shader"="vertex" {
  %a = call double @llvm.trunc.f64(double %d) ; error: Cannot create Trunc operation: Invalid overload type
  %b = call i32 @llvm.dx.thread.id(i32 0) ; error: Cannot create ThreadId operation: Invalid stage
  %c = call i32 @llvm.dx.dot4add.i8packed(i32 0, i32 %i, i32 %i) ; error: Shader model 6.3 is too low
  %e = call float @llvm.dx.dot2add(float %f, half %h, half %h, half %h, half %h) ; error: Shader model 6.3 is too low
  %g = call i64 @llvm.readcyclecounter() ; error: Unsupported intrinsic llvm.readcyclecounter
  %j = call float @llvm.fma.f32(float %f, float %f, float %f) ; error: Cannot create Fma operation: Invalid overload type
  ret void
}

define void @second() "hlsl.shader"="vertex" { ; error: One and only one entry expected
  ret void
}
