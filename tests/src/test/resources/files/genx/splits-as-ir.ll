; run: lower --platform DG2 --passes genx-legalize
target triple = "genx64-unknown-unknown"

define dllexport spir_kernel void @splits_as_ir(i32 %in, i32 %out) #0 {
entry:
  %a = call <32 x i32> @llvm.genx.oword.ld.v32i32(i32 0, i32 %in, i32 0)
  %b = call <32 x i32> @llvm.genx.oword.ld.v32i32(i32 0, i32 %in, i32 8)
  %w = call <64 x i16> @llvm.genx.oword.ld.v64i16(i32 0, i32 %in, i32 16)
  %sum = add <32 x i32> %a, %b
  %x = call <7 x i32> @llvm.genx.rdregioni.v7i32.v32i32.i16(<32 x i32> %a, i32 0, i32 7, i32 1, i16 4, i32 undef)
  %field = call <7 x i32> @llvm.genx.ubfe.v7i32(<7 x i32> %x, <7 x i32> %x, <7 x i32> %x)
  %r = call <32 x i32> @llvm.genx.wrregioni.v32i32.v7i32.i16.i1(<32 x i32> %sum, <7 x i32> %field, i32 0, i32 7, i32 1, i16 0, i32 undef, i1 true)
  call void @llvm.genx.oword.st.v32i32(i32 %out, i32 24, <32 x i32> %r)
  %p = icmp slt <64 x i16> %w, zeroinitializer
  %s = select <64 x i1> %p, <64 x i16> splat (i16 1), <64 x i16> %w
  call void @llvm.genx.oword.st.v64i16(i32 %out, i32 32, <64 x i16> %s)
  %third = call <2 x i32> @llvm.genx.rdregioni.v2i32.v32i32.i16(<32 x i32> %b, i32 0, i32 2, i32 3, i16 0, i32 undef)
  %t = call <32 x i32> @llvm.genx.wrregioni.v32i32.v2i32.i16.i1(<32 x i32> %b, <2 x i32> %third, i32 0, i32 2, i32 1, i16 4, i32 undef, i1 true)
  call void @llvm.genx.oword.st.v32i32(i32 %out, i32 40, <32 x i32> %t)
  ret void
}

declare <32 x i32> @llvm.genx.oword.ld.v32i32(i32, i32, i32)
declare <64 x i16> @llvm.genx.oword.ld.v64i16(i32, i32, i32)
declare <7 x i32> @llvm.genx.rdregioni.v7i32.v32i32.i16(<32 x i32>, i32, i32, i32, i16, i32)
declare <7 x i32> @llvm.genx.ubfe.v7i32(<7 x i32>, <7 x i32>, <7 x i32>)
declare <32 x i32> @llvm.genx.wrregioni.v32i32.v7i32.i16.i1(<32 x i32>, <7 x i32>, i32, i32, i32, i16, i32, i1)
declare void @llvm.genx.oword.st.v32i32(i32, i32, <32 x i32>)
declare void @llvm.genx.oword.st.v64i16(i32, i32, <64 x i16>)
declare <2 x i32> @llvm.genx.rdregioni.v2i32.v32i32.i16(<32 x i32>, i32, i32, i32, i16, i32)
declare <32 x i32> @llvm.genx.wrregioni.v32i32.v2i32.i16.i1(<32 x i32>, <2 x i32>, i32, i32, i32, i16, i32, i1)

attributes #0 = { "CMGenxMain" }

!genx.kernels = !{!0}
!0 = !{void (i32, i32)* @splits_as_ir, !"splits_as_ir", !1, i32 0, i32 0, !2, !3, i32 0}
!1 = !{i32 2, i32 2}
!2 = !{i32 0, i32 0}
!3 = !{!"buffer_t read_write", !"buffer_t read_write"}
