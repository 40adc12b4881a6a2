; run: lower --platform Xe2
; What has a meaning that vISA cannot give is an error, and is never left out.
target triple = "genx64-unknown-unknown"

@counter = addrspace(1) global i32 5
@narrow = addrspace(1) global [2 x i16] [i16 ptrtoint (ptr addrspace(1) @counter to i16), i16 0] ; error: the loader cannot compute
@"host data" = external addrspace(1) global i32
@replaceable = weak addrspace(1) constant i32 5
@linked = external addrspace(1) global i32
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 0, ptr @setup, ptr null }] ; error: nothing on GenX runs

define void @setup() {
  ret void
}

define spir_kernel void @globals(ptr addrspace(1) %out) {
  %a = load i32, ptr addrspace(1) @narrow
  %b = load i32, ptr addrspace(1) @"host data" ; error: cannot take the address of
  %c = load i32, ptr addrspace(1) @linked
  %ab = add i32 %a, %b
  %abc = add i32 %ab, %c
  %d = load i32, ptr addrspace(1) @replaceable
  %all = add i32 %abc, %d
  store i32 %all, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @spaces(i32 %offset, ptr addrspace(1) %out) {
  %local = inttoptr i32 %offset to ptr addrspace(3)
  %global = addrspacecast ptr addrspace(3) %local to ptr addrspace(1) ; error: cannot cast
  store i32 1, ptr addrspace(1) %global
  store atomic i16 1, ptr addrspace(1) %out release, align 1 ; error: must be aligned to its size
  %old = atomicrmw add ptr addrspace(3) %local, i64 1 seq_cst ; error: cannot access i64 atomically
  store i32 1, ptr addrspace(7) null ; error: in address space 7
  ret void
}

define spir_kernel void @denormals(float %x, ptr addrspace(1) %out) "denormal-fp-math"="positive-zero" { ; error: no denormal mode
  store float %x, ptr addrspace(1) %out
  ret void
}

define spir_kernel <16 x i32> @messages(<16 x i64> %from, <16 x i32> %at) {
  %a = call <16 x i32> @llvm.genx.gather.scaled2.v16i32.v16i32(i32 2, i16 0, i32 1, i32 0, <16 x i32> %at) ; error: needs the data port
  %b = call <16 x i32> @llvm.vc.internal.lsc.load.ugm.v16i32(<16 x i1> splat (i1 true), i8 3, i8 3, i8 1, <3 x i8> <i8 2, i8 1, i8 2>, i64 0, <16 x i64> %from, i16 1, i32 0, <16 x i32> %a) ; error: needs three levels of cache
  ret <16 x i32> %b
}
