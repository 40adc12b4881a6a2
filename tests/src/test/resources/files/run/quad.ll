; run: run --inputs src/test/resources/files/run/quad.yaml
; A pixel shader runs as one quad, with an input for each of its four pixels.
target triple = "dxil-pc-shadermodel6.6-pixel"

define void @main() #0 {
  %x = call float @llvm.dx.load.input.f32(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %across = call float @llvm.dx.ddx.fine.f32(float %x)
  %down = call float @llvm.dx.ddy.coarse.f32(float %x)
  %both = fadd float %across, %down
  call void @llvm.dx.store.output.f32(i32 5, i32 0, i32 0, i8 0, i32 poison, float %both)
  ret void
}

attributes #0 = { "hlsl.shader"="pixel" }
