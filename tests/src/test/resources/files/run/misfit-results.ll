; run: run --passes ,
; A result of a type that the operation cannot have is refused where it is made, and what uses it is never reached.
target triple = "spirv64"

define spir_kernel void @members(ptr addrspace(1) %out) {
  %parts = call { fp128, i32 } @llvm.frexp.f128.i32(fp128 0xL00000000000000003FFF000000000000) ; error: cannot run
  %exponent = extractvalue { fp128, i32 } %parts, 1
  store i32 %exponent, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @texel(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image) {
  %sampler = call target("spirv.Sampler") @__translate_sampler_initializer(i32 37)
  %texel = call {} @_Z11read_imagei14ocl_image2d_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, <2 x i32> zeroinitializer) ; error: cannot run a sample
  ret void
}

define spir_kernel void @count(ptr addrspace(1) %counter) {
  %old = call float @_Z10atomic_incPU3AS1Vj(ptr addrspace(1) %counter) ; error: cannot run add on float
  ret void
}

declare float @_Z10atomic_incPU3AS1Vj(ptr addrspace(1))
declare target("spirv.Sampler") @__translate_sampler_initializer(i32)
declare {} @_Z11read_imagei14ocl_image2d_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x i32>)
