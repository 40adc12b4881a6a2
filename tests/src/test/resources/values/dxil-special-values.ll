; Without fast-math flags these are C's functions, which have a result for zeros, infinities and negative numbers.

define float @power(float %x, float %y) {
  %r = call float @llvm.pow.f32(float %x, float %y)
  ret float %r
}

define float @angle(float %y, float %x) {
  %r = call float @llvm.atan2.f32(float %y, float %x)
  ret float %r
}

define float @logarithm(float %x) {
  %r = call float @llvm.log.f32(float %x)
  ret float %r
}

define float @exponential(float %x) {
  %r = call float @llvm.exp.f32(float %x)
  ret float %r
}

define float @integer_power(float %x, i32 %n) {
  %small = srem i32 %n, 5
  %r = call float @llvm.powi.f32.i32(float %x, i32 %small)
  ret float %r
}

define float @greater(float %x, float %y) {
  %r = call float @llvm.maxnum.f32(float %x, float %y)
  ret float %r
}

define float @greater.reference(float %x, float %y) {
  %r = call float @llvm.maximumnum.f32(float %x, float %y)
  ret float %r
}
