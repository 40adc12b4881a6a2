; Widths, intrinsics and control flow that the optimizer makes of ordinary source, and that DXIL lacks.
target triple = "dxil-pc-shadermodel6.6-library"

; The closed form of 1 + 2 + ... + n.
define i32 @sum_in_65_bits(i32 %a, i32 %b) {
  %wide = sext i32 %a to i64
  %n = zext i64 %wide to i65
  %next = add i65 %n, 1
  %product = mul i65 %n, %next
  %half = lshr i65 %product, 1
  %by = and i32 %b, 63
  %amount = zext i32 %by to i65
  %part = lshr i65 %half, %amount
  %r = trunc i65 %part to i32
  ret i32 %r
}

define i32 @sum_in_33_bits(i32 %a, i32 %b) {
  %x = zext i32 %a to i33
  %y = zext i32 %b to i33
  %product = mul i33 %x, %y
  %half = lshr i33 %product, 1
  %r = trunc i33 %half to i32
  ret i32 %r
}

define i32 @constant_bitcast(i32 %a) {
  %i = and i32 %a, 3
  %r = extractelement <4 x i32> bitcast (<2 x double> <double 1.0, double -0.1> to <4 x i32>), i32 %i
  ret i32 %r
}

define i32 @full_switch(i32 %a, i32 %b) {
entry:
  %k = trunc i32 %a to i2
  switch i2 %k, label %never [ i2 0, label %done
                               i2 1, label %one
                               i2 -2, label %one
                               i2 -1, label %three ]
one:
  br label %done
three:
  %possible = icmp ne i32 %b, 12345
  br i1 %possible, label %done, label %doomed
doomed:
  br label %never
never:
  unreachable
done:
  %r = phi i32 [ 7, %entry ], [ %b, %one ], [ 9, %three ]
  ret i32 %r
}

define i32 @carry_of_i8(i32 %a, i32 %b) {
  %x = trunc i32 %a to i8
  %y = trunc i32 %b to i8
  %sum = call { i8, i1 } @llvm.uadd.with.overflow(i8 %x, i8 %y)
  %carry = extractvalue { i8, i1 } %sum, 1
  %r = zext i1 %carry to i32
  ret i32 %r
}

define i32 @carry_of_i16(i32 %a, i32 %b) {
  %x = trunc i32 %a to i16
  %y = trunc i32 %b to i16
  %sum = call { i16, i1 } @llvm.uadd.with.overflow(i16 %x, i16 %y)
  %carry = extractvalue { i16, i1 } %sum, 1
  %r = zext i1 %carry to i32
  ret i32 %r
}

define i32 @carry_of_i64(i32 %a, i32 %b) {
  %x = sext i32 %a to i64
  %y = sext i32 %b to i64
  %sum = call { i64, i1 } @llvm.uadd.with.overflow(i64 %x, i64 %y)
  %carry = extractvalue { i64, i1 } %sum, 1
  %r = zext i1 %carry to i32
  ret i32 %r
}

define i32 @overflowing_products(i32 %a, i32 %b) {
  %unsigned = call { i32, i1 } @llvm.umul.with.overflow(i32 %a, i32 %b)
  %signed = call { i32, i1 } @llvm.smul.with.overflow(i32 %a, i32 %b)
  %product = extractvalue { i32, i1 } %unsigned, 0
  %first = extractvalue { i32, i1 } %unsigned, 1
  %second = extractvalue { i32, i1 } %signed, 1
  %partly = select i1 %first, i32 -7, i32 %product
  %r = select i1 %second, i32 -8, i32 %partly
  ret i32 %r
}

define float @scaled(float %x, i32 %n) {
  %r = call float @llvm.ldexp(float %x, i32 %n)
  ret float %r
}

define float @scaled_to_a_denormal(float %x, i32 %n) {
  %down = sub i32 -148, %n
  %r = call float @llvm.ldexp(float %x, i32 %down)
  ret float %r
}

define float @scaled_double(float %x, i32 %n) {
  %wide = fpext float %x to double
  %far = add i32 %n, -1073
  %tiny = call double @llvm.ldexp(double %wide, i32 %far)
  %back = call double @llvm.ldexp(double %tiny, i32 1050)
  %r = fptrunc double %back to float
  ret float %r
}

; exp2((float)n)
define float @power_of_two(i32 %n) {
  %r = call afn float @llvm.ldexp(float 1.0, i32 %n)
  ret float %r
}

define i32 @two_entries(i32 %a, i32 %b) {
entry:
  %odd = trunc i32 %a to i1
  br i1 %odd, label %triple, label %mix
triple:
  %x = phi i32 [ %b, %entry ], [ %mixed, %mix ]
  %i = phi i32 [ 0, %entry ], [ %next, %mix ]
  %tripled = mul i32 %x, 3
  br label %mix
mix:
  %y = phi i32 [ 1, %entry ], [ %tripled, %triple ]
  %j = phi i32 [ 2, %entry ], [ %i, %triple ]
  %mixed = xor i32 %y, %a
  %next = add i32 %j, 1
  %more = icmp ult i32 %next, 5
  br i1 %more, label %triple, label %done
done:
  ret i32 %mixed
}
