; run: lower --emit disassembly --input-semantics=SV_Position,TEXCOORD0,centroid:TEXCOORD1,TEXCOORD2,int:KIND,SV_IsFrontFace --output-semantics=SV_Target1,SV_Depth
; Elements share a register only if they are interpolated alike. A depth takes none.
target triple = "dxil-pc-shadermodel6.6-pixel"

@table = private constant [2 x [2 x float]] [[2 x float] [float 1.0, float 2.0], [2 x float] [float 3.0, float poison]]

define internal float @twice(float %x) noinline {
  %sum = fadd reassoc nnan ninf nsz arcp afn float %x, %x
  ret float %sum
}

define void @main() "hlsl.shader"="pixel" {
entry:
  %position = call <4 x float> @llvm.dx.load.input(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %uv = call <2 x float> @llvm.dx.load.input(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %edge = call float @llvm.dx.load.input(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %fog = call float @llvm.dx.load.input(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %kind = call i32 @llvm.dx.load.input(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %front = call i32 @llvm.dx.load.input(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %low = and i32 %kind, 1
  %index = or disjoint i32 %low, 0
  %at = getelementptr inbounds nuw [2 x [2 x float]], ptr @table, i32 0, i32 0, i32 %index
  %chosen = load float, ptr %at
  %first = load float, ptr @table
  %scaled = fmul nnan contract float %chosen, %first
  %v = extractelement <2 x float> %uv, i32 1
  %doubled = call float @twice(float %v)
  %red = insertelement <3 x float> poison, float %scaled, i32 0
  %colour = insertelement <3 x float> %red, float %doubled, i32 1
  call void @llvm.dx.store.output(i32 4, i32 0, i32 0, i8 0, i32 poison, <3 x float> %colour)
  call void @llvm.dx.store.output(i32 4, i32 0, i32 0, i8 0, i32 poison, float %fog)
  ret void
}
