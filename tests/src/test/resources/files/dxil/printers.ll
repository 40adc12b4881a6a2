; run: opt -passes=print-dx-shader-flags,print<dxil-metadata> -disable-output
target triple = "dxil-pc-shadermodel6.7-library"

define double @halve(double %x) {
  %half = fdiv double %x, 2.0
  ret double %half
}

define i16 @vote(i16 %x) {
  %sum = call i16 @llvm.dx.wave.reduce.sum(i16 %x)
  ret i16 %sum
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,2,1" {
  %unused = call double @halve(double 1.0)
  ret void
}
