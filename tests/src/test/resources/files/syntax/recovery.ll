; run: check
; Each mistake is reported once, and hides no other.
%broken = type { i32, void } ; error: void cannot be a member
@g = global i32 1.5 ; error: 1.5 is not a value of type i32
@short = global [2 x i8] [i8 1] ; error: has 2 elements, but the constant has 1

define float @f(float %x, i32 %n) {
  %a = fadd float %x, ; error: expected a value
  %b = fmull float %a, %a ; error: expected an instruction, found 'fmull'
  %c = fadd float %b, 0x3FB999999999999A ; error: 0x3FB999999999999A is not exact in type float
  %d = fadd float %c, 1 ; error: 1 is not a value of type float
  %e = fadd float %n, %missing ; error: %n has type i32, but is used as float
  %e = load float, ptr @g ; error: redefinition of %e
  %f = add exact i32 %n, 1 ; error: 'exact' does not apply to add
  %v = store i32 0, ptr @g ; error: this store has no result
  %s = alloca %unknown, align 3 ; error: alignment must be a power of two
  br label %nowhere ; error: use of undefined label %nowhere
}

define void @bad_header(i32 %a,, i32 %b) { ; error: expected a type, found ','
  %lost = add i32 %a, %b
  ret void
}

define void @unclosed() { ; error: has no closing '}'
  %5 = call i32 @bad_header()
  %2 = call i32 @undeclared() ; error: %2 is out of order
  ret void, !dbg !9 ; error: use of undefined metadata !9

declare void @last(ptr*) ; error: ptr* is no type
