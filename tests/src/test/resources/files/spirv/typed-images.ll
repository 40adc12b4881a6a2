; run: lower
target triple = "spir-unknown-unknown"

%opencl.image2d_ro_t = type opaque
%opencl.sampler_t = type opaque

define spir_kernel void @sample(%opencl.image2d_ro_t addrspace(1)* %image, <4 x i32> addrspace(1)* %out) {
  %sampler = call %opencl.sampler_t addrspace(2)* @__translate_sampler_initializer(i32 37)
  %size = call <2 x i32> @_Z13get_image_dim14ocl_image2d_ro(%opencl.image2d_ro_t addrspace(1)* %image)
  %texel = call <4 x i32> @_Z11read_imagei14ocl_image2d_ro11ocl_samplerDv2_i(%opencl.image2d_ro_t addrspace(1)* %image, %opencl.sampler_t addrspace(2)* %sampler, <2 x i32> %size)
  store <4 x i32> %texel, <4 x i32> addrspace(1)* %out
  ret void
}

declare %opencl.sampler_t addrspace(2)* @__translate_sampler_initializer(i32)
declare <2 x i32> @_Z13get_image_dim14ocl_image2d_ro(%opencl.image2d_ro_t addrspace(1)*)
declare <4 x i32> @_Z11read_imagei14ocl_image2d_ro11ocl_samplerDv2_i(%opencl.image2d_ro_t addrspace(1)*, %opencl.sampler_t addrspace(2)*, <2 x i32>)
