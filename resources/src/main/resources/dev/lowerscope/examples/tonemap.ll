; Tone mapping: exposes each pixel, compresses it and applies gamma.
; Put the caret on a line to see what it became. Edit anything.

target triple = "dxil-pc-shadermodel6.6-compute"

%Settings = type <{ float, float }>

@Hdr.name = private constant [4 x i8] c"Hdr\00"
@Ldr.name = private constant [4 x i8] c"Ldr\00"
@Settings.name = private constant [9 x i8] c"Settings\00"

define void @main() #0 {
entry:
  %hdr = call target("dx.TypedBuffer", <4 x float>, 0, 0, 0)
      @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @Hdr.name)
  %ldr = call target("dx.RawBuffer", <3 x float>, 1, 0)
      @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @Ldr.name)
  %settings = call target("dx.CBuffer", %Settings)
      @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @Settings.name)
  %id = call i32 @llvm.dx.thread.id(i32 0)

  %stops.at = call ptr addrspace(2) @llvm.dx.resource.getpointer(
      target("dx.CBuffer", %Settings) %settings, i32 0)
  %stops = load float, ptr addrspace(2) %stops.at
  %gain = call float @llvm.exp2.f32(float %stops)

  %in = call ptr @llvm.dx.resource.getpointer(
      target("dx.TypedBuffer", <4 x float>, 0, 0, 0) %hdr, i32 %id)
  %rgba = load <4 x float>, ptr %in
  %rgb = shufflevector <4 x float> %rgba, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>

  ; Reinhard's curve on the luminance
  %luma = call float @llvm.dx.fdot.v3f32(<3 x float> %rgb,
      <3 x float> <float 0.25, float 0.625, float 0.125>)
  %white = call float @llvm.fmuladd.f32(float %luma, float %gain, float 1.0)
  %scale = fdiv float %gain, %white
  %scale.x = insertelement <3 x float> poison, float %scale, i32 0
  %scale.xxx = shufflevector <3 x float> %scale.x, <3 x float> poison, <3 x i32> zeroinitializer
  %mapped = fmul <3 x float> %rgb, %scale.xxx
  %clamped = call <3 x float> @llvm.dx.saturate.v3f32(<3 x float> %mapped)
  %gamma = call afn <3 x float> @llvm.pow.v3f32(<3 x float> %clamped, <3 x float> splat (float 0.453125))

  %out = call ptr @llvm.dx.resource.getpointer(
      target("dx.RawBuffer", <3 x float>, 1, 0) %ldr, i32 %id)
  store <3 x float> %gamma, ptr %out
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }
