; platforms: SKL DG2
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"
target triple = "genx64-unknown-unknown"

declare <4 x i64> @llvm.genx.oword.ld.v4i64(i32, i32, i32)
declare <8 x i32> @llvm.genx.oword.ld.v8i32(i32, i32, i32)
declare void @llvm.genx.oword.st.v4i64(i32, i32, <4 x i64>)
declare void @llvm.genx.oword.st.v8i32(i32, i32, <8 x i32>)

define dllexport spir_kernel void @integers(i32 %in, i32 %out) #0 {
entry:
  %a = call <4 x i64> @llvm.genx.oword.ld.v4i64(i32 0, i32 %in, i32 0)
  %b = call <4 x i64> @llvm.genx.oword.ld.v4i64(i32 0, i32 %in, i32 8)
  %x = call <8 x i32> @llvm.genx.oword.ld.v8i32(i32 0, i32 %in, i32 16)
  %y = call <8 x i32> @llvm.genx.oword.ld.v8i32(i32 0, i32 %in, i32 24)
  %z = call <8 x i32> @llvm.genx.oword.ld.v8i32(i32 0, i32 %in, i32 32)
  %sum = add <4 x i64> %a, %b
  %difference = sub <4 x i64> %a, %b
  %product = mul <4 x i64> %a, %b
  %less = icmp slt <4 x i64> %a, %b
  %choice = select <4 x i1> %less, <4 x i64> %sum, <4 x i64> %product
  call void @llvm.genx.oword.st.v4i64(i32 %out, i32 40, <4 x i64> %sum)
  call void @llvm.genx.oword.st.v4i64(i32 %out, i32 48, <4 x i64> %difference)
  call void @llvm.genx.oword.st.v4i64(i32 %out, i32 56, <4 x i64> %product)
  call void @llvm.genx.oword.st.v4i64(i32 %out, i32 64, <4 x i64> %choice)
  %xy = add <8 x i32> %x, %y
  %xyz = add <8 x i32> %xy, %z
  %and = and <8 x i32> %x, %z
  %mixed = xor <8 x i32> %and, %y
  %seventh = udiv <8 x i32> %x, <i32 7, i32 7, i32 7, i32 7, i32 7, i32 7, i32 7, i32 7>
  %eighth = sdiv <8 x i32> %y, <i32 8, i32 8, i32 8, i32 8, i32 8, i32 8, i32 8, i32 8>
  call void @llvm.genx.oword.st.v8i32(i32 %out, i32 72, <8 x i32> %xyz)
  call void @llvm.genx.oword.st.v8i32(i32 %out, i32 80, <8 x i32> %mixed)
  call void @llvm.genx.oword.st.v8i32(i32 %out, i32 88, <8 x i32> %seventh)
  call void @llvm.genx.oword.st.v8i32(i32 %out, i32 96, <8 x i32> %eighth)
  ret void
}

attributes #0 = { "CMGenxMain" }

!genx.kernels = !{!0}
!0 = !{void (i32, i32)* @integers, !"integers", !1, i32 0, i32 0, !2, !3, i32 0}
!1 = !{i32 2, i32 2}
!2 = !{i32 0, i32 0}
!3 = !{!"buffer_t read_write", !"buffer_t read_write"}
