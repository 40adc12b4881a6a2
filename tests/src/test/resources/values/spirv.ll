; Functions whose SPIR-V must compute exactly the same, whatever the arguments.
target triple = "spirv64"

%pair = type { i8, i32 }
%packed = type <{ i8, i32 }>

@table = internal addrspace(2) constant [4 x %pair] [%pair { i8 1, i32 10 }, %pair { i8 2, i32 20 }, %pair zeroinitializer, %pair { i8 -4, i32 -40 }]
@private = private constant [2 x i32] [i32 7, i32 -9]

define float @signed_bool(i32 %a) {
  %b = trunc i32 %a to i1
  %r = sitofp i1 %b to float
  ret float %r
}

define float @unsigned_bool(i32 %a) {
  %b = trunc i32 %a to i1
  %r = uitofp i1 %b to float
  ret float %r
}

define i32 @narrow_switch(i32 %a) {
entry:
  %x = trunc i32 %a to i4
  switch i4 %x, label %join [ i4 -1, label %high
                              i4 -3, label %high ]
high:
  br label %join
join:
  %r = phi i32 [ 1, %entry ], [ 2, %high ]
  ret i32 %r
}

define i32 @wide_switch(i32 %a) {
entry:
  %x = sext i32 %a to i64
  switch i64 %x, label %no [ i64 -1, label %yes
                             i64 4294967293, label %yes ]
yes:
  ret i32 1
no:
  ret i32 0
}

; A store of i24 leaves the fourth byte alone.
define i32 @three_bytes(i32 %a, i32 %b) {
  %slot = alloca i32
  store i32 %a, ptr %slot
  %x = trunc i32 %b to i24
  store i24 %x, ptr %slot
  %back = load i24, ptr %slot
  %wide = sext i24 %back to i32
  %whole = load i32, ptr %slot
  %r = sub i32 %whole, %wide
  ret i32 %r
}

define internal i12 @twice(i12 %x) {
  %r = add i12 %x, %x
  ret i12 %r
}

define i32 @odd_call(i32 %a) {
  %x = trunc i32 %a to i12
  %y = call i12 @twice(i12 %x)
  %signed = sext i12 %y to i32
  %unsigned = zext i12 %y to i32
  %r = mul i32 %signed, %unsigned
  ret i32 %r
}

define i32 @five_lanes(i32 %a, i32 %b) {
  %v = insertelement <5 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5>, i32 %a, i32 4
  %w = call <5 x i32> @llvm.smax(<5 x i32> %v, <5 x i32> splat (i32 3))
  %lane = urem i32 %b, 5
  %r = extractelement <5 x i32> %w, i32 %lane
  ret i32 %r
}

define i32 @tables(i32 %a) {
  %i = and i32 %a, 3
  %at = getelementptr [4 x %pair], ptr addrspace(2) @table, i32 0, i32 %i, i32 1
  %x = load i32, ptr addrspace(2) %at
  %y = load i32, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @table, i64 12)
  %j = and i32 %a, 1
  %near = getelementptr i32, ptr @private, i32 %j
  %z = load i32, ptr %near
  %sum = add i32 %x, %y
  %r = mul i32 %sum, %z
  ret i32 %r
}

define i32 @packed_layout(i32 %a) {
  %slot = alloca %packed
  store %packed zeroinitializer, ptr %slot, align 1
  %at = getelementptr %packed, ptr %slot, i32 0, i32 1
  store i32 %a, ptr %at, align 1
  %r = load i32, ptr %slot, align 1
  ret i32 %r
}

define i32 @move_and_fill(i32 %a, i32 %b) {
  %slot = alloca [4 x i32]
  store <4 x i32> <i32 50462976, i32 117835012, i32 185207048, i32 252579084>, ptr %slot, align 4
  %from = and i32 %a, 3
  %length = and i32 %b, 7
  %source = getelementptr i8, ptr %slot, i32 %from
  %middle = getelementptr i8, ptr %slot, i32 2
  call void @llvm.memmove(ptr %middle, ptr %source, i32 %length, i1 false)
  call void @llvm.memmove(ptr %source, ptr %middle, i32 3, i1 false)
  %byte = trunc i32 %b to i8
  call void @llvm.memset(ptr %slot, i8 %byte, i32 %from, i1 false)
  call void @llvm.memset(ptr %source, i8 9, i32 1, i1 false)
  %low = load i32, ptr %slot
  %next = getelementptr i32, ptr %slot, i32 1
  %high = load i32, ptr %next
  %scaled = mul i32 %high, 31
  %r = add i32 %low, %scaled
  ret i32 %r
}

define float @maximum(float %x, float %y) {
  %r = call float @llvm.maximum(float %x, float %y)
  ret float %r
}

define float @minimum(float %x, float %y) {
  %r = call float @llvm.minimum(float %x, float %y)
  ret float %r
}

define float @fraction(float %x) {
  %both = call { float, float } @llvm.modf(float %x)
  %r = extractvalue { float, float } %both, 0
  ret float %r
}

define float @remainder(float %x, float %y) {
  %r = frem float %x, %y
  ret float %r
}

define i32 @saturate_odd(float %x) {
  %signed = call i3 @llvm.fptosi.sat(float %x)
  %unsigned = call i1 @llvm.fptoui.sat(float %x)
  %high = sext i3 %signed to i32
  %r = select i1 %unsigned, i32 %high, i32 100
  %s = add i32 %r, %high
  ret i32 %s
}

define i32 @any_sign(i32 %a, i32 %b) {
  %v0 = insertelement <2 x i32> poison, i32 %a, i32 0
  %v = insertelement <2 x i32> %v0, i32 %b, i32 1
  %some = call i32 @_Z3anyDv2_i(<2 x i32> %v)
  %every = call i32 @_Z3allDv2_i(<2 x i32> %v)
  %r = add i32 %some, %every
  ret i32 %r
}

define i32 @any_sign.reference(i32 %a, i32 %b) {
  %x = lshr i32 %a, 31
  %y = lshr i32 %b, 31
  %r = add i32 %x, %y
  ret i32 %r
}

define i32 @saturate_signed(i32 %a) {
  %x = call i8 @_Z16convert_char_sati(i32 %a)
  %r = sext i8 %x to i32
  ret i32 %r
}

define i32 @saturate_signed.reference(i32 %a) {
  %low = call i32 @llvm.smin(i32 %a, i32 127)
  %r = call i32 @llvm.smax(i32 %low, i32 -128)
  ret i32 %r
}

define i32 @saturate_unsigned(i32 %a) {
  %x = call i8 @_Z17convert_uchar_satj(i32 %a)
  %r = zext i8 %x to i32
  ret i32 %r
}

define i32 @saturate_unsigned.reference(i32 %a) {
  %r = call i32 @llvm.umin(i32 %a, i32 255)
  ret i32 %r
}

declare i32 @_Z3anyDv2_i(<2 x i32>)
declare i32 @_Z3allDv2_i(<2 x i32>)
declare i8 @_Z16convert_char_sati(i32)
declare i8 @_Z17convert_uchar_satj(i32)
