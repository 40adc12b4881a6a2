; Moves a vertex with two bones of a skeleton, and projects it.
; Press Container above and type SV_Position,TEXCOORD0 as the outputs, to see what Direct3D 12 loads.

target triple = "dxil-pc-shadermodel6.6-vertex"

%Camera = type <{ [4 x <4 x float>] }>

@Bones.name = private constant [6 x i8] c"Bones\00"
@Camera.name = private constant [7 x i8] c"Camera\00"

define void @main() #0 {
entry:
  ; A bone has 3 rows and 4 columns. A matrix is a vector of its columns, one after another.
  %bones = call target("dx.RawBuffer", [4 x <3 x float>], 0, 0)
      @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @Bones.name)
  %camera = call target("dx.CBuffer", %Camera)
      @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @Camera.name)

  %POSITION0 = call <4 x float> @llvm.dx.load.input(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %BLENDINDICES0 = call <2 x i32> @llvm.dx.load.input(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %BLENDWEIGHT0 = call float @llvm.dx.load.input(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %TEXCOORD0 = call <2 x float> @llvm.dx.load.input(i32 4, i32 0, i32 0, i8 0, i32 poison)

  %first.index = extractelement <2 x i32> %BLENDINDICES0, i32 0
  %first.at = call ptr @llvm.dx.resource.getpointer(
      target("dx.RawBuffer", [4 x <3 x float>], 0, 0) %bones, i32 %first.index)
  %first = load <12 x float>, ptr %first.at, align 4
  %by.first = call fast <3 x float> @llvm.matrix.multiply(<12 x float> %first, <4 x float> %POSITION0, i32 3, i32 4, i32 1)

  %second.index = extractelement <2 x i32> %BLENDINDICES0, i32 1
  %second.at = call ptr @llvm.dx.resource.getpointer(
      target("dx.RawBuffer", [4 x <3 x float>], 0, 0) %bones, i32 %second.index)
  %second = load <12 x float>, ptr %second.at, align 4
  %by.second = call fast <3 x float> @llvm.matrix.multiply(<12 x float> %second, <4 x float> %POSITION0, i32 3, i32 4, i32 1)

  %weight.x = insertelement <3 x float> poison, float %BLENDWEIGHT0, i32 0
  %weight = shufflevector <3 x float> %weight.x, <3 x float> poison, <3 x i32> zeroinitializer
  %blended = call fast <3 x float> @llvm.dx.lerp(<3 x float> %by.first, <3 x float> %by.second, <3 x float> %weight)
  %world = shufflevector <3 x float> %blended, <3 x float> splat (float 1.0), <4 x i32> <i32 0, i32 1, i32 2, i32 3>

  %projection.at = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", %Camera) %camera, i32 0)
  %projection = load <16 x float>, ptr addrspace(2) %projection.at, align 4
  %clip = call fast <4 x float> @llvm.matrix.multiply(<16 x float> %projection, <4 x float> %world, i32 4, i32 4, i32 1)

  call void @llvm.dx.store.output(i32 4, i32 0, i32 0, i8 0, i32 poison, <4 x float> %clip)
  call void @llvm.dx.store.output(i32 4, i32 0, i32 0, i8 0, i32 poison, <2 x float> %TEXCOORD0)
  ret void
}

attributes #0 = { "hlsl.shader"="vertex" }
