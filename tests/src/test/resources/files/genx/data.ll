; run: lower --platform DG2
; The loader fills what a kernel or the host can name, and what that names.
target triple = "genx64-unknown-unknown"

@add = addrspace(1) global [3 x i16] [i16 1, i16 0, i16 -2]
@"no name for vISA" = internal addrspace(2) constant <2 x float> <float 1.0, float 0.0>
@for.the.host = addrspace(1) global { i32, ptr addrspace(4) } { i32 ptrtoint (ptr addrspace(2) @"no name for vISA" to i32), ptr addrspace(4) addrspacecast (ptr addrspace(1) getelementptr (i16, ptr addrspace(1) @add, i64 2) to ptr addrspace(4)) }
@zeros = addrspace(1) global [100000000 x i8] zeroinitializer
@unnamed = internal addrspace(2) constant fp128 0xL00000000000000003FFF000000000000

define spir_kernel void @k(ptr addrspace(1) %out) {
  store ptr addrspace(1) @add, ptr addrspace(1) %out
  ret void
}
