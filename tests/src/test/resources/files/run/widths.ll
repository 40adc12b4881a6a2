; run: run --print --inputs src/test/resources/files/run/widths.yaml
; Each type rounds to its own precision, and a tie goes to the even number: 2049 as half, and 2^24 + 1 as float.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @main(ptr addrspace(1) %halves, ptr addrspace(1) %floats, ptr addrspace(1) %doubles) {
  %h = load half, ptr addrspace(1) %halves
  %h1 = fadd half %h, 1.0
  store half %h1, ptr addrspace(1) %halves
  %f = load float, ptr addrspace(1) %floats
  %f1 = fadd float %f, 1.0
  store float %f1, ptr addrspace(1) %floats
  %d = load double, ptr addrspace(1) %doubles
  %d1 = fadd double %d, 1.0
  store double %d1, ptr addrspace(1) %doubles
  ret void
}
