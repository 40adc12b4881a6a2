; run: lower --spirv-ext +SPV_KHR_shader_clock,+SPV_EXT_relaxed_printf_string_address_space
; What a driver on a CPU cannot tell from something weaker: orders, volatile, null, and builtins that it lacks.
target triple = "spirv64"

define spir_func i1 @f(ptr addrspace(1) %p, ptr addrspace(3) %local, ptr %wrapped, i64 %n) {
  %acquired = cmpxchg ptr addrspace(1) %p, i32 0, i32 1 release acquire
  call void @llvm.memset.p1.i64(ptr addrspace(1) %p, i8 0, i64 %n, i1 true)
  store volatile <1 x i24> zeroinitializer, ptr addrspace(1) %p
  %clock = call spir_func i64 @_Z20clock_read_sub_groupv()
  %printed = call spir_func i32 (ptr addrspace(1), ...) @printf(ptr addrspace(1) %p, i64 %clock)
  call spir_func void @__spirv_GroupNonUniformShuffleXor(ptr sret({ i16 }) %wrapped, i32 3, ptr byval({ i16 }) %wrapped, i32 1)
  %none = icmp eq ptr addrspace(3) %local, null
  ret i1 %none
}

declare spir_func i64 @_Z20clock_read_sub_groupv()
declare spir_func i32 @printf(ptr addrspace(1), ...)
declare spir_func void @__spirv_GroupNonUniformShuffleXor(ptr, i32, ptr, i32)
