; run: lower
target triple = "dxil-pc-shadermodel6.8-compute"

%Particle = type { <3 x float>, i32, double }

@Colours = private constant [8 x i8] c"Colours\00"
@Bytes = private constant [6 x i8] c"Bytes\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,4,1" "hlsl.wavesize"="16,64,32" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %varying = call i32 @llvm.dx.resource.nonuniformindex(i32 %id)
  %index = and i32 %varying, 7
  %colours = call target("dx.TypedBuffer", <2 x i32>, 1, 1, 1) @llvm.dx.resource.handlefrombinding(i32 2, i32 4, i32 -1, i32 %index, ptr @Colours)
  %bytes = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 5, i32 3, i32 1, ptr @Bytes)
  %particles = call target("dx.RawBuffer", %Particle, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %wide = call target("dx.TypedBuffer", double, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %sampler = call target("dx.Sampler", 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)

  %size = call i32 @llvm.dx.resource.getdimensions.x(target("dx.RawBuffer", i8, 0, 0) %bytes)
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 0, 0) %bytes, i32 %size)
  %before = getelementptr i8, ptr %at, i32 -8
  %pair = load <2 x i32>, ptr %before
  call void @llvm.dx.resource.store.typedbuffer(target("dx.TypedBuffer", <2 x i32>, 1, 1, 1) %colours, i32 %id, <2 x i32> %pair)

  %loaded = call { double, i1 } @llvm.dx.resource.load.typedbuffer(target("dx.TypedBuffer", double, 0, 0, 0) %wide, i32 %id)
  %mass = extractvalue { double, i1 } %loaded, 0
  %mapped = extractvalue { double, i1 } %loaded, 1
  %kept = select i1 %mapped, double %mass, double 0.0
  %next = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", %Particle, 1, 0) %particles, i8 1)
  %particle = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %Particle, 1, 0) %particles, i32 %next)
  %field = getelementptr %Particle, ptr %particle, i32 0, i32 2
  store double %kept, ptr %field
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 8}
