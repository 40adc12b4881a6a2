; run: lower --platform DG2
target triple = "genx64-unknown-unknown"

define dllexport spir_kernel void @k(i32 %buffer, i32 %n) {
  call void @llvm.genx.slm.init(i32 3000)
  %v = call <8 x i32> @llvm.genx.oword.ld.v8i32(i32 0, i32 %buffer, i32 0)
  %sum = call <8 x i32> asm "add (M1, $3) $0 $1 ${2}", "=r,r,i,n"(<8 x i32> %v, i32 5, i32 8)
  %less = call <8 x i1> asm "cmp.lt (M1, 8) $0 $1 $2", "=@2cr,r,r"(<8 x i32> %sum, i32 %n)
  %kept = call <8 x i32> asm "$1 mov (M1, 8) $0 $2", "=r,@2cr,r,0"(<8 x i1> %less, <8 x i32> %v, <8 x i32> %sum)
  %pair = call { <8 x i32>, <8 x i32> } asm "{\0A\09not (M1, 8) $0 $2\0A\09mov (M1, 8) $1(0,0)<1> $2\0A}", "=r,=^rw,r,~{memory}"(<8 x i32> %kept)
  %first = extractvalue { <8 x i32>, <8 x i32> } %pair, 0
  %second = extractvalue { <8 x i32>, <8 x i32> } %pair, 1
  %r = xor <8 x i32> %first, %second
  call void @llvm.genx.oword.st.v8i32(i32 %buffer, i32 0, <8 x i32> %r)
  ret void
}

!genx.kernels = !{!0}
!0 = !{ptr @k, !"k", !{i32 2, i32 0}, i32 0, i32 0, !{i32 0, i32 0}, !{!"buffer_t", !""}, i32 0}
