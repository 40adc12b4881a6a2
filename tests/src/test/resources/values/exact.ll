; Functions whose lowering must compute exactly the same, whatever the arguments.
target triple = "dxil-pc-shadermodel6.6-library"

define i32 @absolute(i32 %a) {
  %r = call i32 @llvm.abs.i32(i32 %a, i1 false)
  ret i32 %r
}

define i32 @swap_bytes(i32 %a) {
  %r = call i32 @llvm.bswap.i32(i32 %a)
  ret i32 %r
}

define i32 @ctlz(i32 %a) {
  %r = call i32 @llvm.ctlz.i32(i32 %a, i1 false)
  ret i32 %r
}

define i32 @cttz(i32 %a) {
  %r = call i32 @llvm.cttz.i32(i32 %a, i1 false)
  ret i32 %r
}

define i32 @count_wide(i32 %a) {
  %wide = sext i32 %a to i64
  %count = call i64 @llvm.ctpop.i64(i64 %wide)
  %r = trunc i64 %count to i32
  ret i32 %r
}

define i32 @uadd_sat(i32 %a, i32 %b) {
  %r = call i32 @llvm.uadd.sat(i32 %a, i32 %b)
  ret i32 %r
}

define i32 @usub_sat(i32 %a, i32 %b) {
  %r = call i32 @llvm.usub.sat(i32 %a, i32 %b)
  ret i32 %r
}

define i32 @sadd_sat(i32 %a, i32 %b) {
  %r = call i32 @llvm.sadd.sat(i32 %a, i32 %b)
  ret i32 %r
}

define i32 @ssub_sat(i32 %a, i32 %b) {
  %r = call i32 @llvm.ssub.sat(i32 %a, i32 %b)
  ret i32 %r
}

define i32 @scmp(i32 %a, i32 %b) {
  %r = call i32 @llvm.scmp(i32 %a, i32 %b)
  ret i32 %r
}

define i32 @ucmp(i32 %a, i32 %b) {
  %r = call i32 @llvm.ucmp(i32 %a, i32 %b)
  ret i32 %r
}

define i32 @fshl(i32 %a, i32 %b, i32 %c) {
  %r = call i32 @llvm.fshl.i32(i32 %a, i32 %b, i32 %c)
  ret i32 %r
}

define i32 @fshr(i32 %a, i32 %b, i32 %c) {
  %r = call i32 @llvm.fshr.i32(i32 %a, i32 %b, i32 %c)
  ret i32 %r
}

define i32 @reduce_mul(i32 %a, i32 %b) {
  %v0 = insertelement <2 x i32> poison, i32 %a, i32 0
  %v = insertelement <2 x i32> %v0, i32 %b, i32 1
  %r = call i32 @llvm.vector.reduce.mul(<2 x i32> %v)
  ret i32 %r
}

define i32 @reduce_smin(i32 %a, i32 %b) {
  %v0 = insertelement <2 x i32> poison, i32 %a, i32 0
  %v = insertelement <2 x i32> %v0, i32 %b, i32 1
  %r = call i32 @llvm.vector.reduce.smin(<2 x i32> %v)
  ret i32 %r
}

define i32 @bytes(i32 %a, i32 %b) {
  %x = trunc i32 %a to i8
  %y = trunc i32 %b to i8
  %product = mul i8 %x, %y
  %third = udiv i8 %product, 3
  %rest = srem i8 %x, 7
  %half = ashr i8 %y, 1
  %less = icmp slt i8 %third, %half
  %picked = select i1 %less, i8 %rest, i8 %product
  %least = call i8 @llvm.umin.i8(i8 %picked, i8 %half)
  %r = sext i8 %least to i32
  ret i32 %r
}

define i32 @byte_flow(i32 %a, i32 %b) {
entry:
  %x = trunc i32 %a to i8
  switch i8 %x, label %join [ i8 -56, label %hit ]
hit:
  %y = trunc i32 %b to i8
  br label %join
join:
  %p = phi i8 [ %x, %entry ], [ %y, %hit ]
  %shifted = lshr i8 %p, 1
  %r = zext i8 %shifted to i32
  ret i32 %r
}

define i32 @lane_mask(i32 %a, i32 %b) {
  %v0 = insertelement <2 x i32> poison, i32 %a, i32 0
  %v = insertelement <2 x i32> %v0, i32 %b, i32 1
  %signs = icmp slt <2 x i32> %v, zeroinitializer
  %mask = bitcast <2 x i1> %signs to i2
  %r = sext i2 %mask to i32
  ret i32 %r
}

define i32 @regroup(i32 %a, i32 %b, i32 %c) {
  %v0 = insertelement <2 x i32> poison, i32 %a, i32 0
  %v = insertelement <2 x i32> %v0, i32 %b, i32 1
  %halves = bitcast <2 x i32> %v to <4 x i16>
  %lane = and i32 %c, 3
  %changed = insertelement <4 x i16> %halves, i16 7, i32 %lane
  %turned = shufflevector <4 x i16> %changed, <4 x i16> %halves, <4 x i32> <i32 3, i32 2, i32 5, i32 0>
  %whole = bitcast <4 x i16> %turned to i64
  %middle = lshr i64 %whole, 8
  %r = trunc i64 %middle to i32
  ret i32 %r
}

define i32 @vector_loop(i32 %a, i32 %b) {
entry:
  %v0 = insertelement <2 x i32> poison, i32 %a, i32 0
  %v = insertelement <2 x i32> %v0, i32 %b, i32 1
  br label %loop
loop:
  %p = phi <2 x i32> [ %v, %entry ], [ %sum, %loop ]
  %n = phi i32 [ 0, %entry ], [ %next, %loop ]
  %swapped = shufflevector <2 x i32> %p, <2 x i32> poison, <2 x i32> <i32 1, i32 0>
  %sum = mul <2 x i32> %swapped, <i32 3, i32 5>
  %next = add i32 %n, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %done
done:
  %lane = and i32 %b, 1
  %r = extractelement <2 x i32> %p, i32 %lane
  ret i32 %r
}

define float @round_away(float %x) {
  %r = call float @llvm.round.f32(float %x)
  ret float %r
}

define float @negate(float %x) {
  %r = fneg float %x
  ret float %r
}

define float @copy_sign(float %x, float %y) {
  %r = call float @llvm.copysign.f32(float %x, float %y)
  ret float %r
}

define i32 @classes(float %x) {
  %c0 = call i1 @llvm.is.fpclass(float %x, i32 3)
  %c1 = call i1 @llvm.is.fpclass(float %x, i32 516)
  %c2 = call i1 @llvm.is.fpclass(float %x, i32 504)
  %c3 = call i1 @llvm.is.fpclass(float %x, i32 264)
  %c4 = call i1 @llvm.is.fpclass(float %x, i32 32)
  %c5 = call i1 @llvm.is.fpclass(float %x, i32 144)
  %c6 = call i1 @llvm.is.fpclass(float %x, i32 66)
  %c7 = call i1 @llvm.is.fpclass(float %x, i32 12)
  %m0 = insertelement <8 x i1> poison, i1 %c0, i32 0
  %m1 = insertelement <8 x i1> %m0, i1 %c1, i32 1
  %m2 = insertelement <8 x i1> %m1, i1 %c2, i32 2
  %m3 = insertelement <8 x i1> %m2, i1 %c3, i32 3
  %m4 = insertelement <8 x i1> %m3, i1 %c4, i32 4
  %m5 = insertelement <8 x i1> %m4, i1 %c5, i32 5
  %m6 = insertelement <8 x i1> %m5, i1 %c6, i32 6
  %m7 = insertelement <8 x i1> %m6, i1 %c7, i32 7
  %bits = bitcast <8 x i1> %m7 to i8
  %r = zext i8 %bits to i32
  ret i32 %r
}

define i32 @half_classes(float %x) {
  %h = fptrunc float %x to half
  %c0 = call i1 @llvm.is.fpclass(half %h, i32 3)
  %c1 = call i1 @llvm.is.fpclass(half %h, i32 516)
  %c2 = call i1 @llvm.is.fpclass(half %h, i32 504)
  %c3 = call i1 @llvm.is.fpclass(half %h, i32 264)
  %c4 = call i1 @llvm.is.fpclass(half %h, i32 32)
  %c5 = call i1 @llvm.is.fpclass(half %h, i32 144)
  %c6 = call i1 @llvm.is.fpclass(half %h, i32 66)
  %c7 = call i1 @llvm.is.fpclass(half %h, i32 12)
  %m0 = insertelement <8 x i1> poison, i1 %c0, i32 0
  %m1 = insertelement <8 x i1> %m0, i1 %c1, i32 1
  %m2 = insertelement <8 x i1> %m1, i1 %c2, i32 2
  %m3 = insertelement <8 x i1> %m2, i1 %c3, i32 3
  %m4 = insertelement <8 x i1> %m3, i1 %c4, i32 4
  %m5 = insertelement <8 x i1> %m4, i1 %c5, i32 5
  %m6 = insertelement <8 x i1> %m5, i1 %c6, i32 6
  %m7 = insertelement <8 x i1> %m6, i1 %c7, i32 7
  %bits = bitcast <8 x i1> %m7 to i8
  %r = zext i8 %bits to i32
  ret i32 %r
}

define i32 @sign(float %x) {
  %r = call i32 @llvm.dx.sign(float %x)
  ret i32 %r
}

define i32 @sign.reference(float %x) {
  %below = fcmp olt float %x, 0.0
  %above = fcmp ogt float %x, 0.0
  %up = zext i1 %above to i32
  %r = select i1 %below, i32 -1, i32 %up
  ret i32 %r
}

define float @step(float %x, float %y) {
  %r = call float @llvm.dx.step(float %x, float %y)
  ret float %r
}

define float @step.reference(float %x, float %y) {
  %reached = fcmp uge float %y, %x
  %r = uitofp i1 %reached to float
  ret float %r
}

define i32 @any(i32 %a, i32 %b) {
  %v0 = insertelement <2 x i32> poison, i32 %a, i32 0
  %v = insertelement <2 x i32> %v0, i32 %b, i32 1
  %some = call i1 @llvm.dx.any(<2 x i32> %v)
  %r = zext i1 %some to i32
  ret i32 %r
}

define i32 @any.reference(i32 %a, i32 %b) {
  %both = or i32 %a, %b
  %some = icmp ne i32 %both, 0
  %r = zext i1 %some to i32
  ret i32 %r
}

define i32 @integer_dot(i32 %a, i32 %b) {
  %v0 = insertelement <2 x i32> poison, i32 %a, i32 0
  %v = insertelement <2 x i32> %v0, i32 %b, i32 1
  %r = call i32 @llvm.dx.sdot(<2 x i32> %v, <2 x i32> <i32 3, i32 -5>)
  ret i32 %r
}

define i32 @integer_dot.reference(i32 %a, i32 %b) {
  %x = mul i32 %a, 3
  %y = mul i32 %b, 5
  %r = sub i32 %x, %y
  ret i32 %r
}

define i32 @clamp(i32 %a) {
  %r = call i32 @llvm.dx.sclamp(i32 %a, i32 -2, i32 31)
  ret i32 %r
}

define i32 @clamp.reference(i32 %a) {
  %low = icmp slt i32 %a, -2
  %high = icmp sgt i32 %a, 31
  %raised = select i1 %low, i32 -2, i32 %a
  %r = select i1 %high, i32 31, i32 %raised
  ret i32 %r
}

define i32 @all(float %a, float %b) {
  %v0 = insertelement <2 x float> poison, float %a, i32 0
  %v = insertelement <2 x float> %v0, float %b, i32 1
  %every = call i1 @llvm.dx.all(<2 x float> %v)
  %r = zext i1 %every to i32
  ret i32 %r
}

define i32 @all.reference(float %a, float %b) {
  %x = fcmp une float %a, 0.0
  %y = fcmp une float %b, 0.0
  %every = and i1 %x, %y
  %r = zext i1 %every to i32
  ret i32 %r
}

define i32 @unsigned_dot(i32 %a, i32 %b) {
  %v0 = insertelement <3 x i32> splat (i32 7), i32 %a, i32 0
  %v = insertelement <3 x i32> %v0, i32 %b, i32 2
  %r = call i32 @llvm.dx.udot(<3 x i32> %v, <3 x i32> <i32 3, i32 2, i32 5>)
  ret i32 %r
}

define i32 @unsigned_dot.reference(i32 %a, i32 %b) {
  %x = mul i32 %a, 3
  %y = mul i32 %b, 5
  %sum = add i32 %x, %y
  %r = add i32 %sum, 14
  ret i32 %r
}

define i32 @unsigned_clamp(i32 %a) {
  %r = call i32 @llvm.dx.uclamp(i32 %a, i32 2, i32 200)
  ret i32 %r
}

define i32 @unsigned_clamp.reference(i32 %a) {
  %low = icmp ult i32 %a, 2
  %high = icmp ugt i32 %a, 200
  %raised = select i1 %low, i32 2, i32 %a
  %r = select i1 %high, i32 200, i32 %raised
  ret i32 %r
}

define float @float_clamp(float %a) {
  %r = call float @llvm.dx.nclamp(float %a, float -2.0, float 1.5)
  ret float %r
}

define float @float_clamp.reference(float %a) {
  %low = fcmp ult float %a, -2.0
  %high = fcmp ogt float %a, 1.5
  %raised = select i1 %low, float -2.0, float %a
  %r = select i1 %high, float 1.5, float %raised
  ret float %r
}

define i32 @special_half(float %a) {
  %h = fptrunc float %a to half
  %infinite = call i1 @llvm.dx.isinf(half %h)
  %nan = call i1 @llvm.dx.isnan(half %h)
  %two = select i1 %nan, i32 2, i32 0
  %r = select i1 %infinite, i32 1, i32 %two
  ret i32 %r
}

define i32 @special_half.reference(float %a) {
  %size = call float @llvm.fabs(float %a)
  %infinite = fcmp oge float %size, 65520.0
  %nan = fcmp uno float %a, 0.0
  %two = select i1 %nan, i32 2, i32 0
  %r = select i1 %infinite, i32 1, i32 %two
  ret i32 %r
}

define i32 @hinted(i32 %a) {
  %r = call i32 @llvm.expect(i32 %a, i32 1)
  ret i32 %r
}
