; run: lower --emit disassembly
; Shader model 6.9 keeps vectors of any length. Only what it has no vector form of is split.
target triple = "dxil-pc-shadermodel6.9-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %data = call target("dx.RawBuffer", <6 x float>, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <6 x float>, 1, 0) %data, i32 0)
  %x = load <6 x float>, ptr %at, align 4
  %size = call fast <6 x float> @llvm.fabs(<6 x float> %x)
  %more = fadd fast <6 x float> %size, splat (float 1.0)
  %square = call fast float @llvm.dx.fdot(<6 x float> %more, <6 x float> %more)
  %small = fcmp fast olt <6 x float> %x, zeroinitializer
  %any = call i1 @llvm.dx.any(<6 x i1> %small)
  %chosen = select i1 %any, float %square, float 0.0
  %bits = bitcast <6 x float> %more to <6 x i32>
  %ones = call <6 x i32> @llvm.ctpop(<6 x i32> %bits)
  %counted = uitofp <6 x i32> %ones to <6 x float>
  %result = insertelement <6 x float> %counted, float %chosen, i32 5
  store <6 x float> %result, ptr %at, align 4
  ret void
}
