; run: opt -S -spirv-emit-intrinsics
target triple = "spirv64"

define spir_func i8 @stage(i32 %n) strictfp {
  %x = call float @llvm.experimental.constrained.sitofp.f32.i32(i32 %n, metadata !"round.upward", metadata !"fpexcept.strict")
  %byte = call i8 @_Z20convert_char_sat_rtzf(float %x)
  ret i8 %byte
}

declare i8 @_Z20convert_char_sat_rtzf(float)
