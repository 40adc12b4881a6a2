; Variables and stack slots in the forms that DXIL lacks. The layout is the CPU's too, so that the source can run.
target datalayout = "e-i64:64-i128:128"
target triple = "dxil-pc-shadermodel6.6-library"

%Ray = type { i8, <3 x float>, [0 x i32], i16, [2 x [2 x i32]] }
%Pairs = type { [4 x i32], [4 x i32] }

@text = private constant [7 x i8] c"\01\80lower"
@shorts = internal constant [3 x i16] [i16 -2, i16 300, i16 7]
@mixed = internal constant { i8, float, <3 x i16>, double } { i8 -3, float 2.5, <3 x i16> <i16 1, i16 -1, i16 9>, double -7.0 }
@flags = internal constant [4 x i1] [i1 true, i1 false, i1 false, i1 true]
@odd = internal constant [2 x i24] [i24 -5, i24 70000]
@seen = internal global i1 false
@tile = internal addrspace(3) global [2 x <3 x i32>] undef
@shared.bytes = internal addrspace(3) global [8 x i8] undef, align 4
@left = internal global [2 x i32] [i32 10, i32 11]
@right = internal global [2 x i32] [i32 20, i32 21]

define i32 @tables(i32 %a) {
  %i = urem i32 %a, 3
  %j = and i32 %a, 1
  %letter.at = getelementptr [7 x i8], ptr @text, i32 0, i32 %i
  %letter = load i8, ptr %letter.at
  %word = load i32, ptr %letter.at, align 1
  %short.at = getelementptr i16, ptr @shorts, i32 %i
  %short = load i16, ptr %short.at
  %flag.at = getelementptr i1, ptr @flags, i32 %i
  %flag = load i1, ptr %flag.at
  %odd.at = getelementptr i24, ptr @odd, i32 %j
  %odd = load i24, ptr %odd.at
  %1 = sext i8 %letter to i32
  %2 = sext i16 %short to i32
  %3 = sext i24 %odd to i32
  %4 = mul i32 %1, %2
  %5 = select i1 %flag, i32 %3, i32 %4
  %6 = add i32 %5, %word
  ret i32 %6
}

define i32 @initializer_of_mixed_types(i32 %a) {
  %i = urem i32 %a, 3
  %lane.at = getelementptr i16, ptr getelementptr (i8, ptr @mixed, i32 8), i32 %i
  %lane = load i16, ptr %lane.at
  %byte = load i8, ptr @mixed
  %bits = load i32, ptr getelementptr (i8, ptr @mixed, i32 4)
  %real = load double, ptr getelementptr (i8, ptr @mixed, i32 16)
  %1 = sext i16 %lane to i32
  %2 = sext i8 %byte to i32
  %3 = fptosi double %real to i32
  %4 = mul i32 %1, %2
  %5 = mul i32 %4, %3
  %6 = add i32 %5, %bits
  ret i32 %6
}

define i32 @static_bool(i32 %a) {
  %before = load i1, ptr @seen
  %now = icmp slt i32 %a, 1
  store i1 %now, ptr @seen
  %r = select i1 %before, i32 5, i32 6
  ret i32 %r
}

define i32 @neighbouring_bytes(i32 %a, i32 %b) {
  %bytes = alloca [8 x i8], align 4
  store i64 72623859790382856, ptr %bytes, align 4
  %i = urem i32 %a, 7
  %at = getelementptr i8, ptr %bytes, i32 %i
  %two = trunc i32 %b to i16
  store volatile i16 %two, ptr %at, align 1
  %all = load <2 x i32>, ptr %bytes, align 4
  %r = call i32 @llvm.vector.reduce.add(<2 x i32> %all)
  ret i32 %r
}

define i32 @shared_bytes(i32 %a, i32 %b) {
  store <2 x i32> <i32 -1, i32 16909060>, ptr addrspace(3) @shared.bytes, align 4
  %i = and i32 %a, 7
  %at = getelementptr i8, ptr addrspace(3) @shared.bytes, i32 %i
  %byte = trunc i32 %b to i8
  store i8 %byte, ptr addrspace(3) %at
  fence syncscope("singlethread") seq_cst
  %old = atomicrmw add ptr addrspace(3) @shared.bytes, i32 3 seq_cst
  %all = load <2 x i32>, ptr addrspace(3) @shared.bytes, align 4
  %sum = call i32 @llvm.vector.reduce.xor(<2 x i32> %all)
  %r = add i32 %sum, %old
  ret i32 %r
}

define i32 @three_lanes(i32 %a, i32 %b) {
  store [2 x <3 x i32>] [<3 x i32> <i32 1, i32 2, i32 3>, <3 x i32> <i32 4, i32 5, i32 6>], ptr addrspace(3) @tile
  %i = and i32 %a, 1
  %j = urem i32 %b, 3
  %generic = addrspacecast ptr addrspace(3) @tile to ptr
  %at = getelementptr <3 x i32>, ptr %generic, i32 %i, i32 %j
  store i32 %a, ptr %at
  %second = load <3 x i32>, ptr addrspace(3) getelementptr (<3 x i32>, ptr addrspace(3) @tile, i32 1)
  %r = call i32 @llvm.vector.reduce.mul(<3 x i32> %second)
  ret i32 %r
}

define i32 @packed_lanes(i32 %a, i32 %b) {
  %slot = alloca i32
  store i32 %a, ptr %slot
  %low = trunc i32 %b to i8
  %bits = bitcast i8 %low to <8 x i1>
  %i = and i32 %a, 7
  %set = insertelement <8 x i1> %bits, i1 true, i32 %i
  store <8 x i1> %set, ptr %slot
  %nibbles = load <4 x i4>, ptr %slot
  %j = and i32 %b, 3
  %nibble = extractelement <4 x i4> %nibbles, i32 %j
  %wide = sext i4 %nibble to i32
  %word = load i32, ptr %slot
  %r = add i32 %wide, %word
  ret i32 %r
}

define i32 @lane_of_bytes(i32 %a, i32 %b) {
  %bytes = bitcast i32 %a to <4 x i8>
  %i = and i32 %b, 3
  %changed = insertelement <4 x i8> %bytes, i8 -9, i32 %i
  %r = bitcast <4 x i8> %changed to i32
  ret i32 %r
}

define i32 @guarded_lane(i32 %a) {
  %lane = extractelement <3 x i32> <i32 7, i32 8, i32 9>, i32 %a
  %inside = icmp ult i32 %a, 3
  %r = select i1 %inside, i32 %lane, i32 0
  ret i32 %r
}

define i32 @array_of_structs(i32 %a, i32 %b) {
  %rays = alloca [3 x %Ray]
  call void @llvm.memset.p0.i32(ptr align 16 %rays, i8 1, i32 192, i1 false)
  %i = urem i32 %a, 3
  %j = and i32 %b, 3
  %ray = getelementptr %Ray, ptr %rays, i32 %i
  %cell = getelementptr %Ray, ptr %ray, i32 0, i32 4, i32 0, i32 %j
  store i32 %b, ptr %cell
  %short = getelementptr %Ray, ptr %ray, i32 0, i32 3
  store i16 -4, ptr %short
  %whole = load %Ray, ptr %ray
  %last = getelementptr %Ray, ptr %rays, i32 2
  store %Ray %whole, ptr %last
  %corner = getelementptr %Ray, ptr %last, i32 0, i32 4, i32 1, i32 1
  %empty = getelementptr %Ray, ptr %last, i32 0, i32 2
  %x = load i32, ptr %corner
  %y = load i16, ptr %empty
  %z = sext i16 %y to i32
  %r = mul i32 %x, %z
  ret i32 %r
}

define i32 @index_past_its_member(i32 %a) {
  %s = alloca %Pairs
  store %Pairs { [4 x i32] [i32 1, i32 2, i32 3, i32 4], [4 x i32] [i32 5, i32 6, i32 7, i32 8] }, ptr %s
  %i = and i32 %a, 7
  %at = getelementptr [4 x i32], ptr %s, i32 0, i32 %i
  %back = sub i32 0, %i
  %end = getelementptr i8, ptr %s, i32 28
  %from.end = getelementptr i32, ptr %end, i32 %back
  %x = load i32, ptr %at
  %y = load i32, ptr %from.end
  %r = shl i32 %x, %y
  ret i32 %r
}

define i32 @punned(i32 %a, i32 %b) {
  %slot = alloca [2 x double]
  store <4 x float> <float 1.0, float 2.0, float 3.0, float 4.0>, ptr %slot, align 8
  %i = and i32 %a, 3
  %at = getelementptr i32, ptr %slot, i32 %i
  store i32 %b, ptr %at
  %wide = load i128, ptr %slot, align 8
  %middle = lshr i128 %wide, 48
  %r = trunc i128 %middle to i32
  ret i32 %r
}

define i32 @until_the_end(i32 %a) {
entry:
  %cells = alloca i32, i32 5
  %end = getelementptr i32, ptr %cells, i32 5
  br label %loop
loop:
  %at = phi ptr [ %cells, %entry ], [ %next, %loop ]
  %from = ptrtoint ptr %cells to i32
  %to = ptrtoint ptr %at to i32
  %distance = sub i32 %to, %from
  store i32 %distance, ptr %at
  %next = getelementptr i8, ptr %at, i32 4
  %more = icmp ult ptr %next, %end
  br i1 %more, label %loop, label %done
done:
  %i = urem i32 %a, 5
  %picked = getelementptr i32, ptr %cells, i32 %i
  %r = load i32, ptr %picked
  ret i32 %r
}

define i32 @one_of_three_objects(i32 %a, i32 %b) {
  %own = alloca [2 x i32]
  store [2 x i32] [i32 30, i32 31], ptr %own
  %negative = icmp slt i32 %a, 0
  %small = icmp ult i32 %b, 3
  %global = select i1 %negative, ptr @left, ptr getelementptr (i32, ptr @right, i32 1)
  %any = select i1 %small, ptr %own, ptr %global
  %old = load i32, ptr %any
  %new = add i32 %old, %b
  store i32 %new, ptr %any
  %is.left = icmp eq ptr %any, @left
  %first = load i32, ptr %own
  %r = select i1 %is.left, i32 %first, i32 %old
  ret i32 %r
}

define internal void @exchange(ptr %p, ptr %q, ptr byval([2 x i32]) %copy) {
  %x = load i32, ptr %p
  %y = load i32, ptr %copy
  store i32 %y, ptr %p
  store i32 %x, ptr %q
  store i32 0, ptr %copy
  ret void
}

define internal i8 @halve(i8 %x) {
  %r = ashr i8 %x, 1
  ret i8 %r
}

define i32 @through_calls(i32 %a, i32 %b) {
  %cells = alloca [2 x i32]
  %holder = alloca ptr
  store [2 x i32] [i32 1, i32 2], ptr %cells
  %i = and i32 %a, 1
  %at = getelementptr i32, ptr %cells, i32 %i
  store ptr %at, ptr %holder
  %held = load ptr, ptr %holder
  call void @exchange(ptr %held, ptr %cells, ptr byval([2 x i32]) %cells)
  %byte = trunc i32 %b to i8
  %half = call i8 @halve(i8 %byte)
  %both = load i64, ptr %cells, align 4
  %mixed = urem i64 %both, 1009
  %1 = trunc i64 %mixed to i32
  %2 = sext i8 %half to i32
  %r = add i32 %1, %2
  ret i32 %r
}

define i32 @copies(i32 %a, i32 %b) {
  %bytes = alloca [12 x i8], align 4
  call void @llvm.memset.p0.i32(ptr %bytes, i8 -1, i32 12, i1 true)
  %i = urem i32 %a, 5
  %at = getelementptr i8, ptr %bytes, i32 %i
  call void @llvm.memcpy.p0.p0.i32(ptr %at, ptr @text, i32 7, i1 false)
  %j = urem i32 %b, 6
  %other = getelementptr i8, ptr %bytes, i32 %j
  call void @llvm.memmove.p0.p0.i32(ptr %other, ptr %at, i32 6, i1 false)
  %all = load <3 x i32>, ptr %bytes, align 4
  %r = call i32 @llvm.vector.reduce.add(<3 x i32> %all)
  ret i32 %r
}

define i32 @fill_of_words_by_the_byte(i32 %a) {
  %words = alloca [3 x i32]
  store [3 x i32] [i32 -1, i32 -1, i32 -1], ptr %words
  %i = and i32 %a, 7
  %at = getelementptr i8, ptr %words, i32 %i
  call void @llvm.memset.p0.i32(ptr %at, i8 2, i32 4, i1 false)
  %all = load <3 x i32>, ptr %words, align 4
  %r = call i32 @llvm.vector.reduce.add(<3 x i32> %all)
  ret i32 %r
}

define i32 @masked(i32 %a, i32 %b) {
  %words = alloca [4 x i32]
  store <4 x i32> <i32 1, i32 2, i32 3, i32 4>, ptr %words, align 4
  %nibble = trunc i32 %a to i4
  %mask = bitcast i4 %nibble to <4 x i1>
  call void @llvm.masked.store(<4 x i32> splat (i32 100), ptr align 4 %words, <4 x i1> %mask)
  %all = load <4 x i32>, ptr %words, align 4
  %r = call i32 @llvm.vector.reduce.add(<4 x i32> %all)
  ret i32 %r
}

define i32 @variable_lengths(i32 %a, i32 %b) {
  %words = alloca [4 x i32]
  store <4 x i32> <i32 -1, i32 770, i32 123456789, i32 -99>, ptr %words, align 4
  %count = and i32 %a, 3
  %length = shl nuw i32 %count, 2
  %second = getelementptr i8, ptr %words, i32 4
  call void @llvm.memmove.p0.p0.i32(ptr align 4 %second, ptr align 4 %words, i32 %length, i1 false)
  %bytes = and i32 %b, 7
  call void @llvm.memset.p0.i32(ptr align 4 %words, i8 3, i32 %bytes, i1 false)
  call void @llvm.memcpy.p0.p0.i32(ptr %second, ptr @text, i32 %count, i1 false)
  %all = load <4 x i32>, ptr %words, align 4
  %r = call i32 @llvm.vector.reduce.add(<4 x i32> %all)
  ret i32 %r
}

@shared.real = internal addrspace(3) global float undef

define float @atomics_by_loops(i32 %a) {
  %x = sitofp i32 %a to float
  store float 0.5, ptr addrspace(3) @shared.real
  %1 = atomicrmw fadd ptr addrspace(3) @shared.real, float %x seq_cst
  %2 = atomicrmw nand ptr addrspace(3) @shared.real, i32 -3 seq_cst
  %r = atomicrmw xchg ptr addrspace(3) @shared.real, float %1 seq_cst
  ret float %r
}

; Clang 22 promises an element of three lanes the alignment of four.
define i32 @false_alignment(i32 %a) {
  %rows = alloca [3 x [3 x i16]], align 8
  store <9 x i16> <i16 1, i16 2, i16 3, i16 4, i16 5, i16 6, i16 7, i16 8, i16 9>, ptr %rows, align 8
  %i = urem i32 %a, 3
  %row = getelementptr [3 x i16], ptr %rows, i32 %i
  %r = load i32, ptr %row, align 8
  ret i32 %r
}
