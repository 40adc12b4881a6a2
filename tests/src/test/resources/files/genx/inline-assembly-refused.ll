; run: lower --platform DG2
target triple = "genx64-unknown-unknown"

define dllexport spir_kernel void @k(i32 %n) {
  call void asm sideeffect "mov $1", "r"(i32 %n) ; error: has no operand $1
  call void asm sideeffect "mov $0", "m"(i32 %n) ; error: has the constraint m
  call void asm sideeffect "mov $0", "n"(i32 %n) ; error: needs a constant integer
  call void asm sideeffect "mov $0", "@2cr"(i32 %n) ; error: cr is for predicates alone
  ret void
}
