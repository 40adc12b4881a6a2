; run: check
declare internal void @hidden() ; error: a declaration cannot have internal linkage

define i32 @types(float %x, i32 %n, <2 x i32> %v, ptr %p) {
  %a = add float %x, %x ; error: add takes integers, not float
  %b = zext i32 %n to i8 ; error: cannot zext from i32 to i8
  %c = select i32 %n, i32 0, i32 1 ; error: the condition must have type i1
  %d = shufflevector <2 x i32> %v, <2 x i32> %v, <1 x i32> <i32 4> ; error: may select only lanes 0 to 3
  %e = getelementptr { i32 }, ptr %p, i32 0, i32 %n ; error: the indices name no member
  %f = load i32, i32 %n ; error: the address must be a pointer
  %g = call i32 (i32) %p(float %x) ; error: argument 1 must have type i32
  ret float %x ; error: the function returns i32, not float
}

define void @intrinsics(float %x, i32 %n, i1 %b) {
  %a = call float @llvm.bitreverse.f32(float %x) ; error: llvm.bitreverse cannot have type float (float)
  %c = call i32 @llvm.abs.i32(i32 %n, i1 %b) ; error: argument 2 of llvm.abs must be a literal constant
  %d = call float @llvm.dx.dot2(float %x, float %x) ; error: llvm.dx.dot2 cannot have type
  ret void
}

define i32 @flow(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  %only = add i32 %self, 1 ; error: %self is not defined on every path
  %self = add i32 %self, 1 ; error: only a phi may use its own result
  br i1 %c, label %join, label %entry ; error: nothing may branch to the entry block
join:
  %few = phi i32 [ 0, %entry ] ; error: one value for each edge from %then
  %use = add i32 %only, 1 ; error: %only is not defined on every path
  %late = phi i32 [ 0, %entry ], [ 1, %then ] ; error: phi must be at the top
  switch i32 0, label %end [ i32 1, label %end  i32 1, label %end ] ; error: case 1 appears twice
end:
  ret i32 0
}

define void @open() {
  %last = add i32 1, 2 ; error: does not end in a terminator
}

@zeroed = common global [2 x i32] [i32 0, i32 0]
@blank = common global [2 x i8] c"\00\00"
@wide = common global fp128 0xL00000000000000000000000000000000
@one = common global i32 1 ; error: only a writable variable that starts as zero
@fixed = common constant i32 0 ; error: only a writable variable that starts as zero
declare float @method(ptr, ptr sret(i32)) ; error: an sret parameter must return void
