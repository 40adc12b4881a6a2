; run: lower --platform DG2
target triple = "genx64-unknown-unknown"

define dllexport spir_kernel void @indirect(i32 %in, i32 %out, i32 %n, i16 %at) #0 {
entry:
  %a = call <16 x i32> @llvm.genx.oword.ld.v16i32(i32 0, i32 %in, i32 0)
  %b = call <16 x i32> @llvm.genx.oword.ld.v16i32(i32 0, i32 %in, i32 8)
  %offsets = call <16 x i16> @llvm.genx.oword.ld.v16i16(i32 0, i32 %in, i32 16)
  %e = extractelement <16 x i32> %a, i32 %n
  %i = insertelement <16 x i32> %b, i32 %e, i32 %n
  call void @llvm.genx.oword.st.v16i32(i32 %out, i32 24, <16 x i32> %i)
  %g = call <16 x i32> @llvm.genx.rdregioni.v16i32.v16i32.v16i16(<16 x i32> %a, i32 0, i32 1, i32 0, <16 x i16> %offsets, i32 undef)
  call void @llvm.genx.oword.st.v16i32(i32 %out, i32 32, <16 x i32> %g)
  %later = add i16 %at, 8
  %u = call <8 x i32> @llvm.genx.rdregioni.v8i32.v16i32.i16(<16 x i32> %a, i32 0, i32 8, i32 1, i16 %later, i32 undef)
  %v = add <8 x i32> %u, <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  call void @llvm.genx.oword.st.v8i32(i32 %out, i32 40, <8 x i32> %v)
  %s = shufflevector <16 x i32> %a, <16 x i32> %g, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 17, i32 17, i32 17, i32 3>
  call void @llvm.genx.oword.st.v8i32(i32 %out, i32 48, <8 x i32> %s)
  ret void
}

declare <16 x i32> @llvm.genx.oword.ld.v16i32(i32, i32, i32)
declare <16 x i16> @llvm.genx.oword.ld.v16i16(i32, i32, i32)
declare void @llvm.genx.oword.st.v16i32(i32, i32, <16 x i32>)
declare <16 x i32> @llvm.genx.rdregioni.v16i32.v16i32.v16i16(<16 x i32>, i32, i32, i32, <16 x i16>, i32)
declare <8 x i32> @llvm.genx.rdregioni.v8i32.v16i32.i16(<16 x i32>, i32, i32, i32, i16, i32)
declare void @llvm.genx.oword.st.v8i32(i32, i32, <8 x i32>)

attributes #0 = { "CMGenxMain" }

!genx.kernels = !{!0}
!0 = !{void (i32, i32, i32, i16)* @indirect, !"indirect", !1, i32 0, i32 0, !2, !3, i32 0}
!1 = !{i32 2, i32 2, i32 0, i32 0}
!2 = !{i32 0, i32 0, i32 0, i32 0}
!3 = !{!"buffer_t read_write", !"buffer_t read_write", !"", !""}
