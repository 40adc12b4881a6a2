; run: lower --op-table src/test/resources/tables/spirv-format-1.ops
target triple = "spirv64"

define spir_func float @tried(float %x) {
  %root = call float @llvm.cube.root(float %x)
  %quick = call float @llvm.sin.f32(float %root)
  ret float %quick
}
