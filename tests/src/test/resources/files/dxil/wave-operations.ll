; run: lower
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main(i32 %n, float %x, i1 %c) "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  call void @llvm.dx.group.memory.barrier()
  call void @llvm.dx.device.memory.barrier()
  call void @llvm.dx.device.memory.barrier.with.group.sync()
  call void @llvm.dx.all.memory.barrier()
  call void @llvm.dx.all.memory.barrier.with.group.sync()
  fence acq_rel
  fence syncscope("singlethread") acq_rel
  %reduce.and = call i32 @llvm.dx.wave.reduce.and(i32 %n)
  %reduce.or = call i32 @llvm.dx.wave.reduce.or(i32 %n)
  %reduce.xor = call i32 @llvm.dx.wave.reduce.xor(i32 %n)
  %uproduct = call i32 @llvm.dx.wave.uproduct(i32 %n)
  %prefix.usum = call i32 @llvm.dx.wave.prefix.usum(i32 %n)
  %prefix.uproduct = call i32 @llvm.dx.wave.prefix.uproduct(i32 %n)
  %wave.product = call float @llvm.dx.wave.product(float %x)
  %wave.prefix.sum = call float @llvm.dx.wave.prefix.sum(float %x)
  %wave.prefix.product = call float @llvm.dx.wave.prefix.product(float %x)
  %quad.read.across.x = call float @llvm.dx.quad.read.across.x(float %x)
  %quad.read.across.y = call float @llvm.dx.quad.read.across.y(float %x)
  %quad.read.across.diagonal = call float @llvm.dx.quad.read.across.diagonal(float %x)
  %equal = call i1 @llvm.dx.wave.all.equal(float %x)
  %below = call i32 @llvm.dx.wave.prefix.bit.count(i1 %c)
  %half = call i32 @llvm.dx.legacyf32tof16(float %x)
  ret void
}
