; run: lower
target triple = "spirv64v1.2"

define spir_kernel void @refused(ptr addrspace(1) %p, i32 %n, float %x, ptr %f) {
  %sum = atomicrmw fadd ptr addrspace(1) %p, float %x monotonic ; error: needs the extension SPV_EXT_shader_atomic_float_add
  %huge = atomicrmw xchg ptr addrspace(1) %p, fp128 poison monotonic ; error: no atomic access of fp128
  %first = call i32 @_Z15sub_group_electv() ; error: needs SPIR-V 1.3, but the target is 1.2
  %slot = alloca i32, i32 %n ; error: needs the extension SPV_INTEL_variable_length_array
  %wide = zext i32 %n to i2048 ; error: more than 1024 bits
  %clock = call i64 @llvm.readcyclecounter() ; error: needs the extension SPV_KHR_shader_clock
  call void %f() ; error: needs the extension SPV_INTEL_function_pointers
  call void @__spirv_Frobnicate()
  call void @__spirv_MemoryBarrier(i32 2) ; error: lacks its operand Semantics
  call void @_Z7barrierj() ; error: lacks its argument 1
  %odd = fadd float %x, %x, !spirv.Decorations !1 ; error: no Decoration with the number 9999
  %slope = call float @llvm.spv.ddx.f32(float %x) ; error: has no lowering
  %dot = call i32 @_Z3dotff(i32 %n, i32 %n) ; error: takes floating-point values
  ret void
}

declare i32 @_Z15sub_group_electv()
declare void @__spirv_Frobnicate()
declare void @__spirv_MemoryBarrier(i32)
declare void @_Z7barrierj()
declare i32 @_Z3dotff(i32, i32)

!spirv.ExecutionMode = !{!0}
!0 = !{ptr @refused, i32 5620, i32 32} ; error: RoundingModeRTPINTEL needs the extension SPV_INTEL_float_controls2
!1 = !{!2}
!2 = !{i32 9999}
