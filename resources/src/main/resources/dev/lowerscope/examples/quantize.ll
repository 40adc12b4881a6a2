; An OpenCL kernel that turns floats into bytes. Look at how the suffixes of convert_uchar4_sat_rte become
; decorations in spirv-emit-intrinsics, and at the Module panel for the line that needs each capability.
;
;   kernel void quantize(global const float4 *in, global uchar4 *out, global uint *clipped, float scale) {
;     size_t i = get_global_id(0);
;     float4 v = in[i] * scale;
;     out[i] = convert_uchar4_sat_rte(v);
;     if (any(v > 255.0f)) atomic_inc(clipped);
;   }
target triple = "spirv64-unknown-unknown"

define spir_kernel void @quantize(ptr addrspace(1) %in, ptr addrspace(1) %out, ptr addrspace(1) %clipped, float %scale) {
entry:
  %i = call spir_func i64 @_Z13get_global_idj(i32 0)
  %source = getelementptr inbounds <4 x float>, ptr addrspace(1) %in, i64 %i
  %pixel = load <4 x float>, ptr addrspace(1) %source, align 16
  %first = insertelement <4 x float> poison, float %scale, i64 0
  %scales = shufflevector <4 x float> %first, <4 x float> poison, <4 x i32> zeroinitializer
  %v = fmul <4 x float> %pixel, %scales
  %bytes = call spir_func <4 x i8> @_Z22convert_uchar4_sat_rteDv4_f(<4 x float> %v)
  %target = getelementptr inbounds <4 x i8>, ptr addrspace(1) %out, i64 %i
  store <4 x i8> %bytes, ptr addrspace(1) %target, align 4
  %above = fcmp ogt <4 x float> %v, splat (float 2.550000e+02)
  %mask = sext <4 x i1> %above to <4 x i32>
  %some = call spir_func i32 @_Z3anyDv4_i(<4 x i32> %mask)
  %fits = icmp eq i32 %some, 0
  br i1 %fits, label %done, label %count

count:
  %before = call spir_func i32 @_Z10atomic_incPU3AS1Vj(ptr addrspace(1) %clipped)
  br label %done

done:
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func <4 x i8> @_Z22convert_uchar4_sat_rteDv4_f(<4 x float>)
declare spir_func i32 @_Z3anyDv4_i(<4 x i32>)
declare spir_func i32 @_Z10atomic_incPU3AS1Vj(ptr addrspace(1))
