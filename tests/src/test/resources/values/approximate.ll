; Functions whose lowering may round differently.
target triple = "dxil-pc-shadermodel6.6-library"

define float @of_exp(float %x) {
  %r = call float @llvm.exp.f32(float %x)
  ret float %r
}

define float @of_exp10(float %x) {
  %r = call float @llvm.exp10.f32(float %x)
  ret float %r
}

define float @of_log(float %x) {
  %r = call float @llvm.log.f32(float %x)
  ret float %r
}

define float @of_log10(float %x) {
  %r = call float @llvm.log10.f32(float %x)
  ret float %r
}

define float @of_atan2(float %x, float %y) {
  %r = call float @llvm.atan2.f32(float %x, float %y)
  ret float %r
}

define float @power(float %x, float %y) {
  %base = call float @llvm.fabs.f32(float %x)
  %r = call float @llvm.pow.f32(float %base, float %y)
  ret float %r
}

define float @integer_power(float %x, i32 %n) {
  %r = call float @llvm.powi.f32.i32(float %x, i32 %n)
  ret float %r
}

define float @constant_power(float %x) {
  %r = call float @llvm.powi.f32.i32(float %x, i32 -5)
  ret float %r
}

define float @lerp(float %x, float %y, float %z) {
  %r = call float @llvm.dx.lerp(float %x, float %y, float %z)
  ret float %r
}

define float @lerp.reference(float %x, float %y, float %z) {
  %rest = fsub float 1.0, %z
  %from = fmul float %x, %rest
  %to = fmul float %y, %z
  %r = fadd float %from, %to
  ret float %r
}

define float @degrees(float %x) {
  %r = call float @llvm.dx.degrees(float %x)
  ret float %r
}

define float @degrees.reference(float %x) {
  %turns = fdiv float %x, 0x400921FB60000000
  %r = fmul float %turns, 180.0
  ret float %r
}

define float @radians(float %x) {
  %r = call float @llvm.dx.radians(float %x)
  ret float %r
}

define float @radians.reference(float %x) {
  %turns = fdiv float %x, 180.0
  %r = fmul float %turns, 0x400921FB60000000
  ret float %r
}

define float @unit_scalar(float %x) {
  %r = call float @llvm.dx.normalize(float %x)
  ret float %r
}

define float @unit_scalar.reference(float %x) {
  %r = call float @llvm.copysign.f32(float 1.0, float %x)
  ret float %r
}

define float @unit_vector(float %x) {
  %v = insertelement <2 x float> <float poison, float 2.0>, float %x, i32 0
  %unit = call <2 x float> @llvm.dx.normalize(<2 x float> %v)
  %r = extractelement <2 x float> %unit, i32 0
  ret float %r
}

define float @unit_vector.reference(float %x) {
  %xx = fmul float %x, %x
  %squared = fadd float %xx, 4.0
  %length = call float @llvm.sqrt.f32(float %squared)
  %r = fdiv float %x, %length
  ret float %r
}

define float @cross(float %x, float %y) {
  %v0 = insertelement <3 x float> splat (float 1.0), float %x, i32 0
  %v = insertelement <3 x float> %v0, float %y, i32 2
  %c = call <3 x float> @llvm.dx.cross(<3 x float> %v, <3 x float> <float 2.0, float 3.0, float 5.0>)
  %r = extractelement <3 x float> %c, i32 1
  ret float %r
}

define float @cross.reference(float %x, float %y) {
  %zx = fmul float %y, 2.0
  %xz = fmul float %x, 5.0
  %r = fsub float %zx, %xz
  ret float %r
}

define float @long_dot(float %a, float %b) {
  %v0 = insertelement <5 x float> splat (float 1.0), float %a, i32 0
  %v = insertelement <5 x float> %v0, float %b, i32 4
  %r = call float @llvm.dx.fdot(<5 x float> %v, <5 x float> <float 2.0, float 1.0, float 1.0, float 1.0, float -3.0>)
  ret float %r
}

define float @long_dot.reference(float %a, float %b) {
  %x = fmul float %a, 2.0
  %y = fmul float %b, -3.0
  %sum = fadd float %x, %y
  %r = fadd float %sum, 3.0
  ret float %r
}

define float @reductions(float %a, float %b) {
  %v0 = insertelement <3 x float> splat (float 0.5), float %a, i32 0
  %v = insertelement <3 x float> %v0, float %b, i32 2
  %most = call float @llvm.vector.reduce.fmax(<3 x float> %v)
  %least = call float @llvm.vector.reduce.fmin(<3 x float> %v)
  %range = fsub float %most, %least
  %product = call float @llvm.vector.reduce.fmul(float %range, <3 x float> %v)
  %r = call float @llvm.vector.reduce.fadd(float %product, <3 x float> %v)
  ret float %r
}
