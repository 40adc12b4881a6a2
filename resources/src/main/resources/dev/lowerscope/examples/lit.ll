; A textured surface under one distant light: Lambert's diffuse term and Blinn's highlight.
; Press Container above and type SV_Target as the output, to see what Direct3D 12 loads.

target triple = "dxil-pc-shadermodel6.6-pixel"

%Light = type <{ <3 x float>, float, <3 x float>, float }>

@Albedo.name = private constant [7 x i8] c"Albedo\00"
@Smooth.name = private constant [7 x i8] c"Smooth\00"
@Light.name = private constant [6 x i8] c"Light\00"

define void @main() #0 {
entry:
  %albedo = call target("dx.Texture", <4 x float>, 0, 0, 0, 2)
      @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @Albedo.name)
  %smooth = call target("dx.Sampler", 0)
      @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @Smooth.name)
  %light = call target("dx.CBuffer", %Light)
      @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @Light.name)

  ; Clang names each input by its semantic
  %SV_Position0 = call <4 x float> @llvm.dx.load.input(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %NORMAL0 = call <3 x float> @llvm.dx.load.input(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %TEXCOORD0 = call <2 x float> @llvm.dx.load.input(i32 4, i32 0, i32 0, i8 0, i32 poison)

  %towards.at = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", %Light) %light, i32 0)
  %towards = load <3 x float>, ptr addrspace(2) %towards.at
  %ambient.at = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", %Light) %light, i32 12)
  %ambient = load float, ptr addrspace(2) %ambient.at
  %halfway.at = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", %Light) %light, i32 16)
  %halfway = load <3 x float>, ptr addrspace(2) %halfway.at
  %gloss.at = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", %Light) %light, i32 28)
  %gloss = load float, ptr addrspace(2) %gloss.at

  %texel = call fast <4 x float> @llvm.dx.resource.sample(
      target("dx.Texture", <4 x float>, 0, 0, 0, 2) %albedo, target("dx.Sampler", 0) %smooth,
      <2 x float> %TEXCOORD0, <2 x i32> zeroinitializer)

  %normal = call fast <3 x float> @llvm.dx.normalize(<3 x float> %NORMAL0)
  %facing = call fast float @llvm.dx.fdot(<3 x float> %normal, <3 x float> %towards)
  %diffuse = call fast float @llvm.dx.saturate(float %facing)
  %lit = fadd fast float %diffuse, %ambient
  %mirroring = call fast float @llvm.dx.fdot(<3 x float> %normal, <3 x float> %halfway)
  %peak = call fast float @llvm.dx.saturate(float %mirroring)
  %highlight = call fast float @llvm.pow(float %peak, float %gloss)

  ; Alpha is neither lit nor highlighted
  %scale.x = insertelement <4 x float> splat (float 1.0), float %lit, i32 0
  %scale = shufflevector <4 x float> %scale.x, <4 x float> poison, <4 x i32> <i32 0, i32 0, i32 0, i32 3>
  %shine.x = insertelement <4 x float> zeroinitializer, float %highlight, i32 0
  %shine = shufflevector <4 x float> %shine.x, <4 x float> poison, <4 x i32> <i32 0, i32 0, i32 0, i32 3>
  %colour = call fast <4 x float> @llvm.fmuladd(<4 x float> %texel, <4 x float> %scale, <4 x float> %shine)
  call void @llvm.dx.store.output(i32 4, i32 0, i32 0, i8 0, i32 poison, <4 x float> %colour)
  ret void
}

attributes #0 = { "hlsl.shader"="pixel" }
