; run: lower
target triple = "dxil-pc-shadermodel6.6-library"

%Slot = type <{ float, target("dx.Padding", 12) }>
%Layout = type <{ i32, <2 x half>, target("dx.Padding", 8), <{ [2 x %Slot], float }>, target("dx.Padding", 12), <3 x double> }>

@CB.cb = global target("dx.CBuffer", %Layout) poison
@CB.name = private constant [3 x i8] c"CB\00"
@unused = external hidden addrspace(2) global i32
@halves = external hidden addrspace(2) global <2 x half>
@weights = external hidden addrspace(2) global <{ [2 x %Slot], float }>
@origin = external hidden addrspace(2) global <3 x double>

define hidden void @dead() {
  ret void
}

define void @read(i32 %i, ptr %out) {
  %cb = call target("dx.CBuffer", %Layout) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr @CB.name)
  store target("dx.CBuffer", %Layout) %cb, ptr @CB.cb
  %second = load half, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @halves, i32 2), !tbaa !1
  store half %second, ptr %out
  %slot = getelementptr %Slot, ptr addrspace(2) @weights, i32 %i
  %weight = load float, ptr addrspace(2) %slot
  store float %weight, ptr %out
  %all = load <3 x double>, ptr addrspace(2) @origin
  %z = extractelement <3 x double> %all, i32 2
  store double %z, ptr %out
  ret void
}

!hlsl.cbs = !{!0}
!0 = !{ptr @CB.cb, ptr addrspace(2) @unused, ptr addrspace(2) @halves, ptr addrspace(2) @weights, ptr addrspace(2) @origin}
!1 = !{!2, !2, i64 0}
!2 = !{!"half", !3, i64 0}
!3 = !{!"root"}
