; run: lower --target genx

define spir_kernel void @no_condition() {
  %goto = call { <32 x i1>, <8 x i1>, i1 } @llvm.genx.simdcf.goto.v32i1.v8i1(<32 x i1> splat (i1 true), <8 x i1> zeroinitializer) ; error: must have the type
  ret void
}
