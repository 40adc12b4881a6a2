; Shaders that move data about. Each takes a number from 0 to 3, and changes some buffer.
target datalayout = "e-i64:64"
target triple = "dxil-pc-shadermodel6.6-library"

%Item = type { i16, <3 x float>, [2 x double], <2 x i32> }
%Slot = type <{ <2 x float>, target("dx.Padding", 8) }>
%Constants = type <{ i32, <3 x float>, [4 x %Slot], <3 x double> }>

@tiles = internal global [2 x [3 x <3 x i32>]] zeroinitializer
@primes = internal constant [2 x <2 x i32>] [<2 x i32> <i32 2, i32 3>, <2 x i32> <i32 5, i32 7>]

define void @structs(i32 %n) {
  %copy = alloca %Item
  %from = call target("dx.RawBuffer", %Item, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call target("dx.RawBuffer", %Item, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %source = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %Item, 0, 0) %from, i32 %n)
  %target = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %Item, 1, 0) %to, i32 %n)
  %whole = load %Item, ptr %source
  %changed = insertvalue %Item %whole, i16 77, 0
  store %Item %changed, ptr %target
  %half = and i32 %n, 1
  %mass = getelementptr %Item, ptr %source, i32 0, i32 2, i32 %half
  %bits = load i64, ptr %mass
  %pair = getelementptr inbounds i8, ptr %target, i32 48
  store i64 %bits, ptr %pair
  %far = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %Item, 1, 0) %to, i32 7)
  %tail = getelementptr inbounds i8, ptr %source, i32 32
  %kept = getelementptr inbounds i8, ptr %copy, i32 32
  %far.tail = getelementptr inbounds i8, ptr %far, i32 32
  call void @llvm.memcpy.p0.p0.i32(ptr %kept, ptr %tail, i32 20, i1 false)
  call void @llvm.memmove.p0.p0.i32(ptr %far.tail, ptr %kept, i32 20, i1 false)
  ret void
}

define void @typed(i32 %n) {
  %floats = call target("dx.TypedBuffer", <4 x float>, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %doubles = call target("dx.TypedBuffer", <2 x double>, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %element = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", <4 x float>, 1, 0, 0) %floats, i32 %n)
  %middle = getelementptr inbounds i8, ptr %element, i32 4
  %yz = load <2 x i32>, ptr %middle, align 4
  %more = add <2 x i32> %yz, <i32 1, i32 2>
  store <2 x i32> %more, ptr %element
  %lane = getelementptr float, ptr %element, i32 %n
  store float 9.0, ptr %lane
  %wide = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", <2 x double>, 1, 0, 0) %doubles, i32 %n)
  %both = load <2 x double>, ptr %wide
  %scaled = fmul <2 x double> %both, <double 3.0, double 5.0>
  store <2 x double> %scaled, ptr %wide
  ret void
}

define void @constants(i32 %n) {
  %cb = call target("dx.CBuffer", %Constants) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %bytes = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr null)
  %start = mul i32 %n, 64
  %out = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %bytes, i32 %start)
  %slots = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", %Constants) %cb, i32 32)
  %slot = getelementptr %Slot, ptr addrspace(2) %slots, i32 %n
  %pair = load <2 x float>, ptr addrspace(2) %slot
  store <2 x float> %pair, ptr %out
  %component = getelementptr float, ptr addrspace(2) %slots, i32 %n
  %one = load float, ptr addrspace(2) %component
  %out.8 = getelementptr i8, ptr %out, i32 8
  store float %one, ptr %out.8
  %origin = call ptr addrspace(2) @llvm.dx.resource.getpointer(target("dx.CBuffer", %Constants) %cb, i32 96)
  %three = load <3 x double>, ptr addrspace(2) %origin, align 8
  %six = bitcast <3 x double> %three to <6 x i32>
  %out.16 = getelementptr i8, ptr %out, i32 16
  store <6 x i32> %six, ptr %out.16, align 4
  %second = getelementptr i8, ptr addrspace(2) %origin, i32 1
  %byte = load i8, ptr addrspace(2) %second
  %word = zext i8 %byte to i32
  %out.40 = getelementptr i8, ptr %out, i32 40
  store i32 %word, ptr %out.40
  ret void
}

define void @merged(i32 %n) {
entry:
  %first = call target("dx.RawBuffer", %Item, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %a = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %Item, 1, 0) %first, i32 %n)
  %b = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %Item, 1, 0) %first, i32 5)
  %b.pair = getelementptr inbounds i8, ptr %b, i32 48
  %low = icmp ult i32 %n, 2
  %either = select i1 %low, ptr %a, ptr %b.pair
  %odd = trunc i32 %n to i1
  br i1 %odd, label %other, label %join
other:
  %second = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr null)
  %c = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %second, i32 400)
  br label %join
join:
  %place = phi ptr [ %either, %entry ], [ %c, %other ]
  %old = load i32, ptr %place
  %new = add i32 %old, 11
  store i32 %new, ptr %place
  ret void
}

define void @arrays(i32 %n) {
  %local = alloca [2 x [2 x i32]]
  call void @llvm.memset.p0.i32(ptr %local, i8 1, i32 16, i1 false)
  %row = lshr i32 %n, 1
  %column = and i32 %n, 1
  %prime.at = getelementptr [2 x <2 x i32>], ptr @primes, i32 0, i32 %row, i32 %column
  %prime = load i32, ptr %prime.at
  %local.row = getelementptr [2 x i32], ptr %local, i32 %column
  store i32 %prime, ptr %local.row
  %all = load <3 x i32>, ptr %local, align 4
  %tile.row = getelementptr [3 x <3 x i32>], ptr @tiles, i32 %row
  %tile = getelementptr <3 x i32>, ptr %tile.row, i32 %column
  store <3 x i32> %all, ptr %tile
  %seen = load i32, ptr getelementptr inbounds (i8, ptr @tiles, i32 24)
  %first = load i32, ptr %tile
  %sum = add i32 %seen, %first
  %bytes = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr null)
  %out = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %bytes, i32 500)
  store i32 %sum, ptr %out
  ret void
}

; The optimizer moves two 16-bit values as one word, wherever they lie.
define void @words_of_shorts(i32 %n) {
  %triples = call target("dx.RawBuffer", [3 x i16], 1, 0) @llvm.dx.resource.handlefrombinding(i32 1, i32 0, i32 1, i32 0, ptr null)
  %rows = call target("dx.RawBuffer", [8 x i16], 1, 0) @llvm.dx.resource.handlefrombinding(i32 1, i32 1, i32 1, i32 0, ptr null)
  %bytes = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 1, i32 2, i32 1, i32 0, ptr null)
  %triple = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [3 x i16], 1, 0) %triples, i32 %n)
  %row = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", [8 x i16], 1, 0) %rows, i32 1)
  %even = shl i32 %n, 1
  %raw = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 0, 0) %bytes, i32 %even)
  %cell = getelementptr i16, ptr %row, i32 %n
  %x = load i32, ptr %triple, align 1
  %y = load i32, ptr %cell, align 2
  %z = load i32, ptr %raw, align 2
  %sum = add i32 %y, %z
  store i32 %x, ptr %cell, align 1
  store i32 %sum, ptr %triple, align 2
  ret void
}
