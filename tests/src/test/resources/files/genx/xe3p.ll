; run: lower --target genx --platform Xe3P
; The assembler of our tests does not know these instructions.
target triple = "genx64-unknown-unknown"

define dllexport spir_kernel <16 x i8> @eight_bits(<16 x half> %h, <16 x bfloat> %b, <16 x i8> %random) {
  %plain = call <16 x i8> @llvm.genx.hf8.cvt.v16i8.v16f16(<16 x half> %h)
  %bf8 = call <16 x i8> @llvm.genx.qf.cvt.v16i8.v16f16(<16 x half> %h)
  %finite = call <16 x i8> @llvm.genx.uutrunc.sat.v16i8.v16i8(<16 x i8> %bf8)
  %rounded = call <16 x i8> @llvm.vc.internal.stochastic.round.to.hf8.v16i8.v16bf16.v16i8(<16 x bfloat> %b, <16 x i8> %random)
  %clamped = call <16 x i8> @llvm.genx.sstrunc.sat.v16i8.v16i8(<16 x i8> %rounded)
  %some = xor <16 x i8> %plain, %finite
  %all = xor <16 x i8> %some, %clamped
  ret <16 x i8> %all
}

define dllexport spir_kernel <16 x i32> @four_bits(<16 x i32> %table, <16 x i8> %packed) {
  %up = call <16 x i32> @llvm.vc.internal.packed.4bit.upconvert.lut.v16i32.v16i8(<16 x i32> %table, <16 x i8> %packed)
  %down = call <16 x i32> @llvm.genx.4bit.downconvert.v16i32(<16 x i32> %up, <16 x i32> %table, <16 x i32> undef, i8 2, i8 3, i8 1)
  ret <16 x i32> %down
}

define dllexport spir_kernel <128 x float> @scaled_product(<128 x i32> %b, <64 x i32> %a, <32 x i8> %scales) {
  %r = call <128 x float> @llvm.genx.bdpas.v128f32(<128 x float> undef, <128 x i32> %b, <64 x i32> %a, <32 x i8> %scales, <16 x i8> undef, i32 15, i32 15, i32 8, i32 8)
  ret <128 x float> %r
}

define dllexport spir_kernel <8 x double> @first_step(<8 x double> %x, <8 x double> %y) {
  %pair = call { <8 x double>, <8 x i1> } @llvm.vc.internal.invm.v8f64.v8i1(<8 x double> %x, <8 x double> %y)
  %guess = extractvalue { <8 x double>, <8 x i1> } %pair, 0
  %final = extractvalue { <8 x double>, <8 x i1> } %pair, 1
  %r = select <8 x i1> %final, <8 x double> %guess, <8 x double> %x
  ret <8 x double> %r
}

define dllexport spir_kernel void @surface_states(i64 %state, <16 x i32> %u, <16 x i32> %descriptor, i32 %x) {
  %v = call <16 x i32> @llvm.vc.internal.lsc.load.surf.v16i32(<16 x i1> splat (i1 true), i8 4, i8 3, i8 1, <2 x i8> zeroinitializer, i64 %state, i8 3, <16 x i32> %u, i16 4, i32 16, <16 x i32> undef)
  call void @llvm.vc.internal.lsc.store.quad.tgm.surf.v16i1(<16 x i1> splat (i1 true), <2 x i8> zeroinitializer, i8 1, i64 %state, i8 0, <16 x i32> %u, <16 x i32> undef, <16 x i32> %u, <16 x i32> undef, <16 x i32> %v)
  %block = call <32 x i16> @llvm.vc.internal.lsc.load.2d.tgm.surf.v32i16.v2i8(<2 x i8> zeroinitializer, i64 %state, i8 0, i32 2, i32 16, i32 %x, i32 4)
  call void @llvm.vc.internal.lsc.store.2d.ugm.desc.v2i8.v32i16(i1 true, <2 x i8> zeroinitializer, i8 1, i16 16, i16 2, <16 x i32> %descriptor, i32 8, i32 -2, <32 x i16> %block)
  %answer = call <16 x i32> @llvm.vc.internal.raw.sendg.v16i32(i16 0, i1 false, i1 true, i8 3, i1 true, <16 x i32> %u, i16 64, <16 x i32> undef, i16 0, i64 %state, i64 undef, i64 4294967297, <16 x i32> undef)
  ret void
}

; Both halves of 32 lanes look into one table. Two cache policies become three.
define dllexport spir_kernel void @wide_table(<16 x i32> %table, <32 x i8> %packed, i64 %out) {
  %twice = call <32 x i32> @llvm.genx.rdregioni.v32i32.v16i32.i16(<16 x i32> %table, i32 0, i32 16, i32 1, i16 0, i32 undef)
  %wide = call <32 x i32> @llvm.vc.internal.packed.4bit.upconvert.lut.v32i32.v32i8(<32 x i32> %twice, <32 x i8> %packed)
  call void @llvm.vc.internal.lsc.store.ugm.v1i1.v2i8.i64.v32i32(<1 x i1> <i1 true>, i8 3, i8 3, i8 7, <2 x i8> <i8 1, i8 3>, i64 0, i64 %out, i16 1, i32 0, <32 x i32> %wide)
  ret void
}
