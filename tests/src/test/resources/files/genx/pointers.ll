; run: lower --platform SKL
target triple = "genx64-unknown-unknown"

define dllexport spir_kernel void @pointers(i32 %in, i32 %out, i64 %p) #0 {
entry:
  %ids = call <3 x i32> @llvm.genx.local.id.v3i32()
  %id = extractelement <3 x i32> %ids, i32 0
  %base = inttoptr i64 %p to ptr addrspace(1)
  %row = getelementptr <16 x float>, ptr addrspace(1) %base, i32 %id
  %v = load <12 x float>, ptr addrspace(1) %row, align 16
  %w = fmul <12 x float> %v, %v
  store <12 x float> %w, ptr addrspace(1) %row, align 16
  %flag = getelementptr i8, ptr addrspace(1) %row, i64 49
  %h = load i16, ptr addrspace(1) %flag, align 1
  %i = add i16 %h, 1
  store i16 %i, ptr addrspace(1) %flag, align 1
  ret void
}

declare <3 x i32> @llvm.genx.local.id.v3i32()

attributes #0 = { "CMGenxMain" }

!genx.kernels = !{!0}
!0 = !{void (i32, i32, i64)* @pointers, !"pointers", !1, i32 0, i32 0, !2, !3, i32 0}
!1 = !{i32 2, i32 2, i32 0}
!2 = !{i32 0, i32 0, i32 0}
!3 = !{!"buffer_t read_write", !"buffer_t read_write", !"svmptr_t"}
