; run: lower
; What is valid LLVM IR, and has no right DXIL.
target triple = "dxil-pc-shadermodel6.5-library"

@count = internal addrspace(3) global i64 undef
@seeded = internal addrspace(3) global i32 7 ; error: cannot have an initializer
@huge = internal addrspace(3) global [9000 x float] undef
@cursor = global ptr null
@own = global i32 0

define void @pixel(float %x) "hlsl.shader"="pixel" {
  call void @llvm.dx.all.memory.barrier() ; error: a pixel shader does not have
  call void @llvm.dx.device.memory.barrier()
  store volatile float %x, ptr addrspace(3) @huge ; error: groupshared memory needs a thread group
  ret void
}

define void @compute(float %x) "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %slope = call float @llvm.dx.ddx.fine(float %x) ; error: Shader model 6.5 is too low
  %wide = atomicrmw add ptr addrspace(3) @count, i64 1 seq_cst ; error: needs shader model 6.6
  %short = atomicrmw add ptr addrspace(3) @seeded, i16 1 seq_cst ; error: an atomic access to i16
  %private = atomicrmw add ptr @own, i32 1 seq_cst ; error: only on groupshared memory
  ret void
}

define void @resources() {
  %words = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %texels = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null) ; error: overlaps
  %word = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %words, i32 0)
  store volatile i32 1, ptr %word ; error: no volatile store
  store i8 1, ptr %word ; error: single bytes
  ret void
}

define float @constants() {
  %cb = call target("dx.CBuffer", <{ float }>) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %beyond = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", <{ float }>) %cb, i32 64)
  %r = load float, ptr addrspace(2) %beyond ; error: outside this cbuffer of 4 bytes
  ret float %r
}

define void @exported(i32 %n, bfloat %x, ptr %callback) {
  %cells = alloca i32, i32 %n ; error: variable size
  store ptr %cells, ptr @cursor ; error: cannot keep a pointer in memory
  %twice = fadd bfloat %x, %x ; error: but half, float and double
  call void %callback() ; error: only a function that it names
  call void @llvm.trap() ; error: only an entry point can end its thread
  unreachable
}

define i32 @endless(i32 %n) {
  %r = call i32 @endless(i32 %n) ; error: recursive
  ret i32 %r
}

define double @flushing(double %x) "denormal-fp-math"="preserve-sign" { ; error: cannot flush
  %r = fadd double %x, %x
  ret double %r
}
