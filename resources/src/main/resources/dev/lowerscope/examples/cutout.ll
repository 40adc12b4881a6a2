; Draws a disc with a soft edge, and discards the pixels outside it.
; Choose another stage above to see which operations only a pixel shader has.

target triple = "dxil-pc-shadermodel6.0-pixel"

define void @main() #0 {
entry:
  %uv = call <2 x float> @llvm.dx.load.input.v2f32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %squared = call float @llvm.dx.fdot.v2f32(<2 x float> %uv, <2 x float> %uv)
  %radius = call float @llvm.sqrt.f32(float %squared)
  %outside = fcmp ogt float %radius, 1.0
  call void @llvm.dx.discard(i1 %outside)

  %slope = call float @llvm.dx.ddx.fine.f32(float %radius)
  %width = call float @llvm.fabs.f32(float %slope)
  %inside = fsub float 1.0, %radius
  %ramp = fdiv float %inside, %width
  %alpha = call float @llvm.dx.saturate.f32(float %ramp)
  %colour = insertelement <4 x float> <float 1.0, float 0.5, float 0.0, float poison>, float %alpha, i32 3
  call void @llvm.dx.store.output.v4f32(i32 5, i32 0, i32 0, i8 0, i32 poison, <4 x float> %colour)
  ret void
}

attributes #0 = { "hlsl.shader"="pixel" }
