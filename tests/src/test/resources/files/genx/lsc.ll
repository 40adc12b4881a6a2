; run: lower --platform PVC
target triple = "genx64-unknown-unknown"

define dllexport spir_kernel void @lsc(i32 %in, i32 %out, i64 %p, i32 %n) #0 {
entry:
  %a = call <16 x i32> @llvm.genx.oword.ld.v16i32(i32 0, i32 %in, i32 0)
  %b = call <16 x i32> @llvm.genx.oword.ld.v16i32(i32 0, i32 %in, i32 8)
  %on = icmp slt <16 x i32> %a, %b
  %x = call <32 x i32> @llvm.genx.lsc.load.bti.v32i32.v16i1.v16i32(<16 x i1> %on, i8 0, i8 2, i8 1, i16 1, i32 16, i8 3, i8 2, i8 1, i8 0, <16 x i32> %a, i32 %in)
  call void @llvm.genx.oword.st.v32i32(i32 %out, i32 16, <32 x i32> %x)
  %y = call <16 x i32> @llvm.genx.lsc.load.merge.slm.v16i32.v16i1.v16i32(<16 x i1> %on, i8 0, i8 0, i8 0, i16 1, i32 -16, i8 3, i8 1, i8 1, i8 0, <16 x i32> %a, i32 0, <16 x i32> %b)
  %old = call <16 x i32> @llvm.genx.lsc.xatomic.bti.v16i32.v16i1.v16i32(<16 x i1> %on, i8 12, i8 0, i8 0, i16 1, i32 0, i8 3, i8 1, i8 1, i8 0, <16 x i32> %a, <16 x i32> %y, <16 x i32> undef, i32 %out, <16 x i32> undef)
  call void @llvm.genx.lsc.prefetch.stateless.i1.i64(i1 true, i8 0, i8 2, i8 2, i16 1, i32 0, i8 4, i8 5, i8 2, i8 0, i64 %p, i32 0)
  %block = call <64 x i16> @llvm.genx.lsc.load2d.stateless.v64i16.i1.i64(i1 true, i8 0, i8 0, i8 2, i8 1, i8 2, i16 16, i16 2, i8 1, i64 %p, i32 63, i32 63, i32 127, i32 %n, i32 2)
  call void @llvm.genx.oword.st.v64i16(i32 %out, i32 24, <64 x i16> %block)
  call void @llvm.genx.lsc.fence.i1(i1 true, i8 0, i8 1, i8 2)
  ret void
}

declare <16 x i32> @llvm.genx.oword.ld.v16i32(i32, i32, i32)
declare <32 x i32> @llvm.genx.lsc.load.bti.v32i32.v16i1.v16i32(<16 x i1>, i8, i8, i8, i16, i32, i8, i8, i8, i8, <16 x i32>, i32)
declare void @llvm.genx.oword.st.v32i32(i32, i32, <32 x i32>)
declare <16 x i32> @llvm.genx.lsc.load.merge.slm.v16i32.v16i1.v16i32(<16 x i1>, i8, i8, i8, i16, i32, i8, i8, i8, i8, <16 x i32>, i32, <16 x i32>)
declare <16 x i32> @llvm.genx.lsc.xatomic.bti.v16i32.v16i1.v16i32(<16 x i1>, i8, i8, i8, i16, i32, i8, i8, i8, i8, <16 x i32>, <16 x i32>, <16 x i32>, i32, <16 x i32>)
declare void @llvm.genx.lsc.prefetch.stateless.i1.i64(i1, i8, i8, i8, i16, i32, i8, i8, i8, i8, i64, i32)
declare <64 x i16> @llvm.genx.lsc.load2d.stateless.v64i16.i1.i64(i1, i8, i8, i8, i8, i8, i16, i16, i8, i64, i32, i32, i32, i32, i32)
declare void @llvm.genx.oword.st.v64i16(i32, i32, <64 x i16>)
declare void @llvm.genx.lsc.fence.i1(i1, i8, i8, i8)

attributes #0 = { "CMGenxMain" }

!genx.kernels = !{!0}
!0 = !{void (i32, i32, i64, i32)* @lsc, !"lsc", !1, i32 0, i32 0, !2, !3, i32 0}
!1 = !{i32 2, i32 2, i32 0, i32 0}
!2 = !{i32 0, i32 0, i32 0, i32 0}
!3 = !{!"buffer_t read_write", !"buffer_t read_write", !"svmptr_t", !""}
