; platforms: TGLLP DG2 PVC
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"
target triple = "genx64-unknown-unknown"

declare <32 x i8> @llvm.genx.oword.ld.v32i8(i32, i32, i32)
declare <32 x i16> @llvm.genx.oword.ld.v32i16(i32, i32, i32)
declare <32 x i8> @llvm.genx.fptoui.sat.v32i8.v32f32(<32 x float>)
declare void @llvm.genx.oword.st.v32i8(i32, i32, <32 x i8>)
declare <32 x i16> @llvm.genx.ssadd.sat.v32i16.v32i16(<32 x i16>, <32 x i16>)
declare <32 x i16> @llvm.genx.smin.v32i16.v32i16(<32 x i16>, <32 x i16>)
declare void @llvm.genx.oword.st.v32i16(i32, i32, <32 x i16>)

define dllexport spir_kernel void @pixels(i32 %in, i32 %out) #0 {
entry:
  %a = call <32 x i8> @llvm.genx.oword.ld.v32i8(i32 0, i32 %in, i32 0)
  %b = call <32 x i8> @llvm.genx.oword.ld.v32i8(i32 0, i32 %in, i32 8)
  %gain = call <32 x i16> @llvm.genx.oword.ld.v32i16(i32 0, i32 %in, i32 16)
  %x = zext <32 x i8> %a to <32 x i16>
  %y = zext <32 x i8> %b to <32 x i16>
  %d = sub <32 x i16> %x, %y
  %f = sitofp <32 x i16> %gain to <32 x float>
  %g = sitofp <32 x i16> %d to <32 x float>
  %m = fmul <32 x float> %f, %g
  %p = call <32 x i8> @llvm.genx.fptoui.sat.v32i8.v32f32(<32 x float> %m)
  %sum = add <32 x i8> %p, %a
  call void @llvm.genx.oword.st.v32i8(i32 %out, i32 24, <32 x i8> %sum)
  %clamped = call <32 x i16> @llvm.genx.ssadd.sat.v32i16.v32i16(<32 x i16> %d, <32 x i16> %gain)
  %least = call <32 x i16> @llvm.genx.smin.v32i16.v32i16(<32 x i16> %clamped, <32 x i16> <i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000, i16 1000>)
  call void @llvm.genx.oword.st.v32i16(i32 %out, i32 32, <32 x i16> %least)
  ret void
}

attributes #0 = { "CMGenxMain" }

!genx.kernels = !{!0}
!0 = !{void (i32, i32)* @pixels, !"pixels", !1, i32 0, i32 0, !2, !3, i32 0}
!1 = !{i32 2, i32 2}
!2 = !{i32 0, i32 0}
!3 = !{!"buffer_t read_write", !"buffer_t read_write"}
