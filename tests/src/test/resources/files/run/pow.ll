; run: run --print --inputs src/test/resources/files/run/pow.yaml
; Direct3D's pow is exp2(y * log2(x)), which has no value for a negative base.
target triple = "dxil-pc-shadermodel6.6-library"

define float @square(float %x, float %y) #0 {
  %r = call afn float @llvm.pow.f32(float %x, float %y)
  ret float %r
}

attributes #0 = { "hlsl.export" }
