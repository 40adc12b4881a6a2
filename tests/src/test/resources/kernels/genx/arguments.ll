; platforms: DG2 PVC
; Surfaces of each kind between pointers and small values, and named barriers.
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"
target triple = "genx64-unknown-unknown"

define dllexport spir_kernel void @arguments(i32 %first, i8 %step, <4 x i8> %bytes, i64 %far, i32 %canvas, i16 %row, i32 %photo, <8 x i32> %bias, i32 %last) #0 {
  %y = zext i16 %row to i32
  %x = zext i8 %step to i32
  %a = call <8 x i32> @llvm.genx.oword.ld.v8i32(i32 0, i32 %first, i32 0)
  call void @llvm.genx.media.st.v8i32(i32 0, i32 %canvas, i32 0, i32 32, i32 %x, i32 %y, <8 x i32> %a)
  %b = call <8 x i32> @llvm.genx.media.ld.v8i32(i32 0, i32 %photo, i32 0, i32 32, i32 0, i32 0)
  %c = add <8 x i32> %b, %bias
  call void @llvm.genx.oword.st.v8i32(i32 %last, i32 0, <8 x i32> %c)
  %d = zext <4 x i8> %bytes to <4 x i32>
  call void @llvm.genx.svm.block.st.i64.v4i32(i64 %far, <4 x i32> %d)
  ret void
}

declare <8 x i32> @llvm.genx.oword.ld.v8i32(i32, i32, i32)
declare void @llvm.genx.oword.st.v8i32(i32, i32, <8 x i32>)
declare <8 x i32> @llvm.genx.media.ld.v8i32(i32, i32, i32, i32, i32, i32)
declare void @llvm.genx.media.st.v8i32(i32, i32, i32, i32, i32, i32, <8 x i32>)
declare void @llvm.genx.svm.block.st.i64.v4i32(i64, <4 x i32>)

attributes #0 = { "CMGenxMain" "oclrt"="1" }

!genx.kernels = !{!0}
!genx.kernel.internal = !{!4}
!0 = !{void (i32, i8, <4 x i8>, i64, i32, i16, i32, <8 x i32>, i32)* @arguments, !"arguments", !1, i32 3000, i32 0, !2, !3, i32 5}
!1 = !{i32 2, i32 0, i32 0, i32 0, i32 2, i32 0, i32 2, i32 0, i32 2}
!2 = !{i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0}
!3 = !{!"buffer_t", !"", !"", !"svmptr_t", !"image2d_media_block_t", !"", !"image2d_t read_only", !"", !"buffer_t read_write"}
!4 = !{void (i32, i8, <4 x i8>, i64, i32, i16, i32, <8 x i32>, i32)* @arguments, null, null, null, null}
