; Functions that reach memory in ways that Vulkan has no pointers for. They must compute the same by typed paths.
target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

%row = type { i32, [3 x i32], i32, [2 x i32] }

@grid = internal constant [3 x [3 x i32]] [[3 x i32] [i32 1, i32 2, i32 3], [3 x i32] [i32 4, i32 5, i32 6], [3 x i32] [i32 7, i32 8, i32 9]]
@other = internal constant [4 x i32] [i32 -1, i32 -2, i32 -3, i32 -4]
@rows = internal constant [2 x %row] [%row { i32 10, [3 x i32] [i32 11, i32 12, i32 13], i32 14, [2 x i32] [i32 15, i32 16] },
                                      %row { i32 20, [3 x i32] [i32 21, i32 22, i32 23], i32 24, [2 x i32] [i32 25, i32 26] }]

define i32 @by_row_and_column(i32 %a, i32 %b) {
  %i = urem i32 %a, 3
  %j = urem i32 %b, 3
  %row = getelementptr [3 x i32], ptr @grid, i32 %i
  %at = getelementptr i32, ptr %row, i32 %j
  %r = load i32, ptr %at
  ret i32 %r
}

define i32 @as_one_row(i32 %a, i32 %b) {
  %i = urem i32 %a, 8
  %at = getelementptr i32, ptr getelementptr (i8, ptr @grid, i64 4), i32 %i
  %r = load i32, ptr %at
  ret i32 %r
}

; The optimizer turns rows[i].list[j - 1] into an offset that starts before the list.
define i32 @from_before_the_array(i32 %a, i32 %b) {
  %i = and i32 %a, 1
  %low = and i32 %b, 1
  %j = add i32 %low, 1
  %row = getelementptr %row, ptr @rows, i32 %i
  %start = getelementptr i8, ptr %row, i32 16
  %at = getelementptr i32, ptr %start, i32 %j
  %r = load i32, ptr %at
  ret i32 %r
}

define i32 @in_a_member(i32 %a, i32 %b) {
  %i = and i32 %a, 1
  %j = urem i32 %b, 3
  %at = getelementptr [2 x %row], ptr @rows, i32 0, i32 %i, i32 1, i32 %j
  %r = load i32, ptr %at
  ret i32 %r
}

define i32 @one_of_three(i32 %a, i32 %b) {
entry:
  %negative = icmp slt i32 %a, 0
  %member = select i1 %negative, ptr getelementptr (i8, ptr @rows, i64 16), ptr getelementptr (i8, ptr @rows, i64 36)
  %odd = trunc i32 %b to i1
  br i1 %odd, label %elsewhere, label %join
elsewhere:
  %i = and i32 %a, 3
  %element = getelementptr i32, ptr @other, i32 %i
  br label %join
join:
  %at = phi ptr [ %member, %entry ], [ %element, %elsewhere ]
  %r = load i32, ptr %at
  ret i32 %r
}

define i32 @walking(i32 %a, i32 %b) {
entry:
  %count = and i32 %a, 7
  br label %loop
loop:
  %at = phi ptr [ @grid, %entry ], [ %next, %loop ]
  %n = phi i32 [ 0, %entry ], [ %more, %loop ]
  %sum = phi i32 [ %b, %entry ], [ %r, %loop ]
  %x = load i32, ptr %at
  %scaled = mul i32 %sum, 10
  %r = add i32 %scaled, %x
  %next = getelementptr i8, ptr %at, i64 4
  %more = add i32 %n, 1
  %again = icmp ult i32 %n, %count
  br i1 %again, label %loop, label %done
done:
  ret i32 %r
}

define i32 @as_other_types(i32 %a, i32 %b) {
  %slot = alloca { float, [2 x i16], <2 x i32> }
  %v0 = insertelement <4 x i32> <i32 0, i32 0, i32 77, i32 -5>, i32 %a, i32 1
  %v = insertelement <4 x i32> %v0, i32 %b, i32 2
  store <4 x i32> %v, ptr %slot, align 4
  %inside = getelementptr i8, ptr %slot, i32 9
  store i8 -3, ptr %inside
  %middle = getelementptr i8, ptr %slot, i32 6
  %wide = load i64, ptr %middle, align 2
  %high = lshr i64 %wide, 24
  %mixed = xor i64 %wide, %high
  %r = trunc i64 %mixed to i32
  ret i32 %r
}

define i32 @three_lanes_as_four(i32 %a, i32 %b) {
  %slot = alloca [2 x <3 x i32>]
  store [2 x <3 x i32>] zeroinitializer, ptr %slot
  %i = and i32 %a, 1
  %at = getelementptr <3 x i32>, ptr %slot, i32 %i
  %v = insertelement <4 x i32> <i32 1, i32 2, i32 3, i32 4>, i32 %b, i32 2
  store <4 x i32> %v, ptr %at
  %lane = getelementptr i8, ptr %slot, i32 24
  %r = load i32, ptr %lane
  ret i32 %r
}
