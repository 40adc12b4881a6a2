; Most intrinsics become one call of dx.op.CLASS.OVERLOAD, with the opcode first.

target triple = "dxil-pc-shadermodel6.6-library"

define float @one_to_one(float %x) {
  %sin = call float @llvm.sin.f32(float %x)
  %whole = call float @llvm.trunc.f32(float %sin)
  ret float %whole
}

define i32 @integers(i32 %a, i32 %b) {
  %max = call i32 @llvm.umax.i32(i32 %a, i32 %b)
  %mirrored = call i32 @llvm.bitreverse.i32(i32 %max)
  ret i32 %mirrored
}

; The count is an i32 whatever is counted.
define i64 @population(i64 %bits) {
  %count = call i64 @llvm.ctpop.i64(i64 %bits)
  ret i64 %count
}

; DXIL has only base 2, and rounds only to even.
define float @expanded(float %x) {
  %log = call float @llvm.log.f32(float %x)
  %rounded = call float @llvm.round.f32(float %log)
  ret float %rounded
}

; A vector is split into its lanes.
define <2 x half> @lanes(<2 x half> %v) {
  %root = call <2 x half> @llvm.sqrt.v2f16(<2 x half> %v)
  ret <2 x half> %root
}
