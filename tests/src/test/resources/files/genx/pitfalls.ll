; run: lower --platform SKL
target triple = "genx64-unknown-unknown"

define dllexport spir_kernel void @pitfalls(i32 %in, i32 %out, i32 %n) #0 {
entry:
  %a = call <16 x i8> @llvm.genx.oword.ld.v16i8(i32 0, i32 %in, i32 0)
  %b = call <16 x i8> @llvm.genx.oword.ld.v16i8(i32 0, i32 %in, i32 8)
  %q = call <4 x i64> @llvm.genx.oword.ld.v4i64(i32 0, i32 %in, i32 16)

  ; The bytes are widened with their sign.
  %rem = srem <16 x i8> %a, %b
  call void @llvm.genx.oword.st.v16i8(i32 %out, i32 24, <16 x i8> %rem)

  ; One move cannot extend twice in different ways.
  %word = sext <16 x i8> %a to <16 x i16>
  %wide = zext <16 x i16> %word to <16 x i32>
  call void @llvm.genx.oword.st.v16i32(i32 %out, i32 32, <16 x i32> %wide)

  ; The bit instructions have 32 bits.
  %set = call <4 x i64> @llvm.ctpop.v4i64(<4 x i64> %q)
  %zeros = call <4 x i64> @llvm.cttz.v4i64(<4 x i64> %q, i1 false)
  call void @llvm.genx.oword.st.v4i64(i32 %out, i32 40, <4 x i64> %set)
  call void @llvm.genx.oword.st.v4i64(i32 %out, i32 48, <4 x i64> %zeros)
  %small = icmp ult i32 %n, 4
  br i1 %small, label %then, label %join
then:
  br label %join
join:
  ; The expression is computed at the end of its own block.
  %at = phi i32 [ extractelement (<2 x i32> bitcast (<1 x i64> <i64 12884901889> to <2 x i32>), i32 1), %then ], [ %n, %entry ]
  call void @llvm.genx.oword.st.v16i8(i32 %out, i32 %at, <16 x i8> %a)
  ret void
}

declare <16 x i8> @llvm.genx.oword.ld.v16i8(i32, i32, i32)
declare <4 x i64> @llvm.genx.oword.ld.v4i64(i32, i32, i32)
declare void @llvm.genx.oword.st.v16i8(i32, i32, <16 x i8>)
declare void @llvm.genx.oword.st.v16i32(i32, i32, <16 x i32>)
declare <4 x i64> @llvm.ctpop.v4i64(<4 x i64>)
declare <4 x i64> @llvm.cttz.v4i64(<4 x i64>, i1)
declare void @llvm.genx.oword.st.v4i64(i32, i32, <4 x i64>)

attributes #0 = { "CMGenxMain" }

!genx.kernels = !{!0}
!0 = !{void (i32, i32, i32)* @pitfalls, !"pitfalls", !1, i32 0, i32 0, !2, !3, i32 0}
!1 = !{i32 2, i32 2, i32 0}
!2 = !{i32 0, i32 0, i32 0}
!3 = !{!"buffer_t read_write", !"buffer_t read_write", !""}
