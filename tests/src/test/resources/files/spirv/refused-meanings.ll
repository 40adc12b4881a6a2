; run: lower --spirv-ext +SPV_KHR_bfloat16,+SPV_KHR_untyped_pointers
; What has a meaning that SPIR-V cannot keep.
target triple = "spirv64"

@names = private constant [2 x i8] c"ab"
@text = addrspace(2) constant [2 x i8] c"a\00"
@mine = thread_local addrspace(1) global i32 0 ; error: is thread_local
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @construct, ptr null }]

define internal spir_func void @construct() { ; error: only OpenCL 2.2 runs
  ret void
}

define spir_func void @rounding(float %x, i64 %n, bfloat %b) strictfp {
  %wide = zext i64 %n to i100
  %away = call float @llvm.experimental.constrained.fadd.f32(float %x, float %x, metadata !"round.tonearestaway", metadata !"fpexcept.strict") ; error: no rounding mode for round.tonearestaway
  %power = call float @llvm.experimental.constrained.pow.f32(float %x, float %x, metadata !"round.upward", metadata !"fpexcept.strict") ; error: cannot be given the rounding mode
  %real = call float @llvm.experimental.constrained.uitofp.f32.i100(i100 %wide, metadata !"round.upward", metadata !"fpexcept.strict") ; error: cannot be given the rounding mode
  %whole = call float @llvm.experimental.constrained.rint.f32(float %x, metadata !"round.dynamic", metadata !"fpexcept.strict") ; error: whatever the kernel's execution mode
  %fused = call bfloat @llvm.fma.bf16(bfloat %b, bfloat %b, bfloat %b) ; error: cannot round an fma once
  %sine = call spir_func bfloat @_Z3sinDF16b(bfloat %b) ; error: cannot compute with bfloat
  ret void
}

define spir_func ptr @name(i64 %i) {
  %at = getelementptr i8, ptr @names, i64 %i
  ret ptr %at ; error: cannot leave @name
}

define spir_func void @pointers(ptr %p, ptr addrspace(1) %format) {
entry:
  %generic = addrspacecast ptr addrspace(2) @text to ptr addrspace(4) ; error: UniformConstant memory cannot become
  %untyped = call spir_func ptr @__spirv_UntypedAccessChainKHR(ptr %p, i32 1) ; error: cannot be called
  %printed = call spir_func i32 (ptr addrspace(1), ...) @printf(ptr addrspace(1) %format) ; error: SPV_EXT_relaxed_printf_string_address_space
  call spir_func void @__spirv_GroupNonUniformShuffle(ptr sret({ i8, i8 }) %p, i32 3, ptr byval({ i8, i8 }) %p, i32 1) ; error: takes a number or a vector
  br label %loop
loop:
  %last = phi ptr [ %p, %entry ], [ %node, %loop ]
  %node = alloca ptr ; error: all rounds of a loop share a stack slot
  store ptr %last, ptr %node
  br label %loop
}

define spir_func void @recursive() {
  call spir_func void @recursive()
  call void @llvm.trap()
  ret void
}

define spir_kernel void @calls() {
  call spir_func void @recursive() ; error: its trap cannot end the thread
  ret void
}

define spir_kernel void @traps() {
  call void @llvm.trap()
  ret void
}

define spir_func void @exported() {
  call spir_kernel void @traps() ; error: only another entry point can call it
  ret void
}

define spir_kernel void @takes({ i8, <5 x i8> } %odd) { ; error: lays out in another way
  ret void
}

define spir_kernel void @"caf\E9"() { ; error: must be UTF-8
  ret void
}

define spir_kernel void @flushes() "denormal-fp-math"="positive-zero" { ; error: no denormal mode
  ret void
}

declare spir_func bfloat @_Z3sinDF16b(bfloat)
declare spir_func ptr @__spirv_UntypedAccessChainKHR(ptr, i32)
declare spir_func i32 @printf(ptr addrspace(1), ...)
declare spir_func void @__spirv_GroupNonUniformShuffle(ptr, i32, ptr, i32)

!spirv.ExecutionMode = !{!0}
!0 = !{ptr @calls, i32 4463, i32 32}
