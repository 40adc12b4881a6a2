; run: lower
target triple = "spirv64"

define spir_func i8 @reverse(i8 %x) {
  %r = call i8 @llvm.bitreverse.i8(i8 %x)
  ret i8 %r
}

define spir_func i32 @signs(<4 x i32> %v) {
  %some = call i32 @_Z3anyDv4_i(<4 x i32> %v)
  ret i32 %some
}

define spir_func i1 @logic(i1 %a, i1 %b) {
  %and = and i1 %a, %b
  %or = or i1 %and, %b
  %xor = xor i1 %or, %a
  ret i1 %xor
}

define spir_func i32 @edges(i64 %x, i1 %c) {
entry:
  switch i64 %x, label %other [ i64 -1, label %join
                                i64 7, label %join ]
join:
  %p = phi i32 [ 1, %entry ], [ 1, %entry ], [ 2, %other ], [ 2, %other ]
  ret i32 %p
other:
  br i1 %c, label %join, label %join
}

define spir_func <2 x half> @lanes(<2 x half> %v) {
  %s = shufflevector <2 x half> %v, <2 x half> <half -1.5, half 0xH0001>, <2 x i32> <i32 2, i32 poison>
  ret <2 x half> %s
}

define spir_func i32 @defined_further_down() {
entry:
  br label %define
use:
  ret i32 %late
define:
  %late = call i32 @signs(<4 x i32> zeroinitializer)
  br label %use
}

declare i32 @_Z3anyDv4_i(<4 x i32>)
