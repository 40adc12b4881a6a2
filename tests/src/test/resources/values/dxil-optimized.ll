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
