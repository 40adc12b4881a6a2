; run: lower --platform PVC
target triple = "genx64-unknown-unknown"

; On 32-byte registers, 32 is the first place after the thread's header.
define dllexport spir_kernel void @k(i64 %p, i32 %n) {
  %to = inttoptr i64 %p to ptr addrspace(1)
  store i32 %n, ptr addrspace(1) %to
  ret void
}

!genx.kernels = !{!0}
!0 = !{ptr @k, !"k", !{i32 0, i32 0}, i32 0, !{i32 32, i32 40}, !{i32 0, i32 0}, !{!"svmptr_t", !""}, i32 0}
