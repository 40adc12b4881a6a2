; run: lower
; Without a triple, no operation is refused for its stage.
define void @seeds(half %h, float %f, i16 %s, i32 %i, i64 %l) {
  %sin = call float @llvm.sin.f32(float %f)
  %umax = call i32 @llvm.umax.i32(i32 %i, i32 1)
  %rev16 = call i16 @llvm.bitreverse.i16(i16 %s)
  %rev32 = call i32 @llvm.bitreverse.i32(i32 %i)
  %rev64 = call i64 @llvm.bitreverse.i64(i64 %l)
  %trunc16 = call half @llvm.trunc.f16(half %h)
  %trunc32 = call float @llvm.trunc.f32(float %f)
  ret void
}

define void @waves_threads_and_pixels(float %f, i32 %i, i1 %b, ptr %out) {
  %sum = call float @llvm.dx.wave.reduce.sum(float %f)
  %umin = call i32 @llvm.dx.wave.reduce.umin(i32 %i)
  %lane = call i32 @llvm.dx.wave.getlaneindex()
  %ballot = call <4 x i32> @llvm.dx.wave.ballot(i1 %b)
  %word = extractelement <4 x i32> %ballot, i32 1
  store i32 %word, ptr %out
  %id = call i32 @llvm.dx.group.id(i32 2)
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %slope = call float @llvm.dx.ddy.coarse(float %f)
  call void @llvm.dx.discard(i1 %b)
  %finite = call i1 @llvm.is.fpclass(float %f, i32 504)
  %carried = call { i32, i1 } @llvm.uadd.with.overflow(i32 %i, i32 %i)
  %carry = extractvalue { i32, i1 } %carried, 1
  ret void
}
