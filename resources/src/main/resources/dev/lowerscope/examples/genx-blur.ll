; A blur of three taps over 96 bytes, with a threshold. Regions, extensions and saturation cost nothing:
; put the caret on a line to see the instruction that took it in. Choose PVC to see fewer splits.

target triple = "genx64-unknown-unknown"

define dllexport spir_kernel void @blur(i32 %in, i32 %out) #0 {
entry:
  %tile = call i32 @llvm.genx.group.id.x()
  %at = mul i32 %tile, 8
  %row = call <128 x i8> @llvm.genx.oword.ld.v128i8(i32 0, i32 %in, i32 %at)

  ; Three views of one row, each a byte further on.
  %left = call <96 x i8> @llvm.genx.rdregioni.v96i8.v128i8.i16(<128 x i8> %row, i32 0, i32 96, i32 1, i16 0, i32 undef)
  %centre = call <96 x i8> @llvm.genx.rdregioni.v96i8.v128i8.i16(<128 x i8> %row, i32 0, i32 96, i32 1, i16 1, i32 undef)
  %right = call <96 x i8> @llvm.genx.rdregioni.v96i8.v128i8.i16(<128 x i8> %row, i32 0, i32 96, i32 1, i16 2, i32 undef)
  %l = zext <96 x i8> %left to <96 x i16>
  %c = zext <96 x i8> %centre to <96 x i16>
  %r = zext <96 x i8> %right to <96 x i16>

  ; No instruction has 96 lanes, so each of these is split.
  %sides = add <96 x i16> %l, %r
  %twice = shl <96 x i16> %c, splat (i16 1)
  %sum = add <96 x i16> %sides, %twice
  %mean = uitofp <96 x i16> %sum to <96 x float>
  %gained = fmul <96 x float> %mean, splat (float 0.3125)
  %pixels = call <96 x i8> @llvm.genx.fptoui.sat.v96i8.v96f32(<96 x float> %gained)

  ; Dark pixels stay as they are.
  %bright = icmp ugt <96 x i16> %sum, splat (i16 64)
  %result = call <128 x i8> @llvm.genx.wrregioni.v128i8.v96i8.i16.v96i1(<128 x i8> %row, <96 x i8> %pixels, i32 0, i32 96, i32 1, i16 1, i32 undef, <96 x i1> %bright)
  call void @llvm.genx.oword.st.v128i8(i32 %out, i32 %at, <128 x i8> %result)
  ret void
}

declare i32 @llvm.genx.group.id.x()
declare <128 x i8> @llvm.genx.oword.ld.v128i8(i32, i32, i32)
declare <96 x i8> @llvm.genx.rdregioni.v96i8.v128i8.i16(<128 x i8>, i32, i32, i32, i16, i32)
declare <96 x i8> @llvm.genx.fptoui.sat.v96i8.v96f32(<96 x float>)
declare <128 x i8> @llvm.genx.wrregioni.v128i8.v96i8.i16.v96i1(<128 x i8>, <96 x i8>, i32, i32, i32, i16, i32, <96 x i1>)
declare void @llvm.genx.oword.st.v128i8(i32, i32, <128 x i8>)

attributes #0 = { "CMGenxMain" "target-cpu"="DG2" }

!genx.kernels = !{!0}
!0 = !{void (i32, i32)* @blur, !"blur", !1, i32 0, i32 0, !2, !3, i32 0}
!1 = !{i32 2, i32 2}
!2 = !{i32 0, i32 0}
!3 = !{!"buffer_t read_write", !"buffer_t read_write"}
