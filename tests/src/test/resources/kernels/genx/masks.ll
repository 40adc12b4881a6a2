; platforms: SKL DG2 PVC
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"
target triple = "genx64-unknown-unknown"

declare <32 x i32> @llvm.genx.oword.ld.v32i32(i32, i32, i32)
declare <32 x i16> @llvm.genx.oword.ld.v32i16(i32, i32, i32)
declare <16 x float> @llvm.genx.oword.ld.v16f32(i32, i32, i32)
declare void @llvm.genx.oword.st.v32i16(i32, i32, <32 x i16>)
declare void @llvm.genx.oword.st.v32i32(i32, i32, <32 x i32>)
declare <16 x float> @llvm.genx.sqrt.v16f32(<16 x float>)
declare void @llvm.genx.oword.st.v16f32(i32, i32, <16 x float>)
declare i1 @llvm.genx.all.v32i1(<32 x i1>)

define dllexport spir_kernel void @masks(i32 %in, i32 %out) #0 {
entry:
  %a = call <32 x i32> @llvm.genx.oword.ld.v32i32(i32 0, i32 %in, i32 0)
  %b = call <32 x i32> @llvm.genx.oword.ld.v32i32(i32 0, i32 %in, i32 8)
  %s = call <32 x i16> @llvm.genx.oword.ld.v32i16(i32 0, i32 %in, i32 16)
  %t = call <32 x i16> @llvm.genx.oword.ld.v32i16(i32 0, i32 %in, i32 24)
  %f = call <16 x float> @llvm.genx.oword.ld.v16f32(i32 0, i32 %in, i32 32)
  %g = call <16 x float> @llvm.genx.oword.ld.v16f32(i32 0, i32 %in, i32 40)
  %h = call <16 x float> @llvm.genx.oword.ld.v16f32(i32 0, i32 %in, i32 48)
  %equal = icmp eq <32 x i32> %a, %b
  %r = select <32 x i1> %equal, <32 x i16> %s, <32 x i16> %t
  call void @llvm.genx.oword.st.v32i16(i32 %out, i32 56, <32 x i16> %r)
  %below = icmp ult <32 x i16> %s, %t
  %e = select <32 x i1> %below, <32 x i32> %a, <32 x i32> %b
  call void @llvm.genx.oword.st.v32i32(i32 %out, i32 64, <32 x i32> %e)
  %less = fcmp olt <16 x float> %f, %g
  %root = call <16 x float> @llvm.genx.sqrt.v16f32(<16 x float> %f)
  %c = select <16 x i1> %less, <16 x float> %h, <16 x float> %root
  call void @llvm.genx.oword.st.v16f32(i32 %out, i32 72, <16 x float> %c)
  %both = xor <32 x i1> %equal, %below
  %all = call i1 @llvm.genx.all.v32i1(<32 x i1> %both)
  br i1 %all, label %then, label %end
then:
  call void @llvm.genx.oword.st.v32i32(i32 %out, i32 80, <32 x i32> %b)
  br label %end
end:
  ret void
}

attributes #0 = { "CMGenxMain" }

!genx.kernels = !{!0}
!0 = !{void (i32, i32)* @masks, !"masks", !1, i32 0, i32 0, !2, !3, i32 0}
!1 = !{i32 2, i32 2}
!2 = !{i32 0, i32 0}
!3 = !{!"buffer_t read_write", !"buffer_t read_write"}
