; run: lower --spirv-ext +SPV_INTEL_float_controls2
target triple = "spirv64"

define spir_kernel void @controlled() !reqd_work_group_size !0 {
  call spir_func void @helper()
  ret void
}

define internal spir_func void @helper() !spirv.Decorations !5 {
  ret void
}

!spirv.ExecutionMode = !{!1, !2, !3, !4}
!0 = !{i32 8, i32 4, i32 1}
!1 = !{ptr @controlled, i32 5620, i32 32}
!2 = !{ptr @controlled, i32 5621, i32 64}
!3 = !{ptr @controlled, i32 5622, i32 32}
!4 = !{ptr @controlled, i32 4459, i32 16}
!5 = !{!6, !7, !8}
!6 = !{i32 5822, i32 32, i32 2}
!7 = !{i32 5823, i32 32, i32 1}
!8 = !{i32 6080, i32 32, i32 0}
