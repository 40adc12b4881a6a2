; run: lower --target genx
; The hardware cannot hold the masks of these kernels, so they become predicates. Only @enabled keeps its goto.

define spir_kernel void @enabled(ptr addrspace(1) %out, <8 x i32> %x) {
entry:
  %odd = trunc <8 x i32> %x to <8 x i1>
  %goto = call { <32 x i1>, <8 x i1>, i1 } @llvm.genx.simdcf.goto.v32i1.v8i1(<32 x i1> splat (i1 true), <8 x i1> zeroinitializer, <8 x i1> %odd)
  %em = extractvalue { <32 x i1>, <8 x i1>, i1 } %goto, 0
  %rm = extractvalue { <32 x i1>, <8 x i1>, i1 } %goto, 1
  %none = extractvalue { <32 x i1>, <8 x i1>, i1 } %goto, 2
  br i1 %none, label %join, label %then
then:
  %bits = call i32 @llvm.genx.simdcf.savemask.v32i1(<32 x i1> %em)
  store i32 %bits, ptr addrspace(1) %out
  br label %join
join:
  %all = call { <32 x i1>, i1 } @llvm.genx.simdcf.join.v32i1.v8i1(<32 x i1> %em, <8 x i1> %rm)
  ret void
}

define spir_kernel void @reads_an_old_mask(ptr addrspace(1) %out, <8 x i32> %x) {
entry:
  %odd = trunc <8 x i32> %x to <8 x i1>
  %goto = call { <32 x i1>, <8 x i1>, i1 } @llvm.genx.simdcf.goto.v32i1.v8i1(<32 x i1> splat (i1 true), <8 x i1> zeroinitializer, <8 x i1> %odd)
  %em = extractvalue { <32 x i1>, <8 x i1>, i1 } %goto, 0
  %rm = extractvalue { <32 x i1>, <8 x i1>, i1 } %goto, 1
  %none = extractvalue { <32 x i1>, <8 x i1>, i1 } %goto, 2
  br i1 %none, label %join, label %then
then:
  store i32 7, ptr addrspace(1) %out
  br label %join
join:
  %all = call { <32 x i1>, i1 } @llvm.genx.simdcf.join.v32i1.v8i1(<32 x i1> %em, <8 x i1> %rm)
  %bits = bitcast <32 x i1> %em to i32
  store i32 %bits, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @runs_without_lanes(ptr addrspace(1) %out, <8 x i32> %x) {
  %odd = trunc <8 x i32> %x to <8 x i1>
  %goto = call { <32 x i1>, <8 x i1>, i1 } @llvm.genx.simdcf.goto.v32i1.v8i1(<32 x i1> splat (i1 true), <8 x i1> zeroinitializer, <8 x i1> %odd)
  %em = extractvalue { <32 x i1>, <8 x i1>, i1 } %goto, 0
  %rm = extractvalue { <32 x i1>, <8 x i1>, i1 } %goto, 1
  br label %then
then:
  store i32 7, ptr addrspace(1) %out
  br label %join
join:
  %all = call { <32 x i1>, i1 } @llvm.genx.simdcf.join.v32i1.v8i1(<32 x i1> %em, <8 x i1> %rm)
  ret void
}
