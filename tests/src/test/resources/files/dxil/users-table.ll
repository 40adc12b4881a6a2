; run: lower --op-table src/test/resources/tables/format-1.ops
target triple = "dxil-pc-shadermodel6.6-library"

define <2 x float> @f(double %d, <2 x float> %v, float %x) {
  %whole = call double @llvm.trunc.f64(double %d)
  %exp = call float @llvm.exp.f32(float %x)
  %sin = call float @llvm.sin.f32(float %x)
  %root = call <2 x float> @llvm.dx.cbrt.v2f32(<2 x float> %v)
  ret <2 x float> %root
}
