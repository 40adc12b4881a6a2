; run: print
source_filename = "all.c"
target datalayout = "e-i64:64"
module asm "nop"

%pair = type { i32, <2 x float> }
%0 = type <{ i8, [2 x %pair] }>
%"odd name" = type opaque
$group = comdat any

@0 = private unnamed_addr constant [4 x i8] c"a\22\5C\00", align 1
@table = weak_odr dso_local thread_local(initialexec) addrspace(1) global %0 zeroinitializer, section "s", comdat($group), align 16, !note !0
@where = global { ptr, i64 } { ptr getelementptr inbounds (i8, ptr @0, i64 1), i64 sub (i64 ptrtoint (ptr @later to i64), i64 1) }
@later = external hidden constant target("spirv.Event")
@label = global ptr blockaddress(@control, %two)
@reals = global { half, bfloat, float, float, double, double, x86_fp80, fp128 } { half 1.5, bfloat 0xR3F80, float 0.5, float 0x7FF4000000000000, double 0.1, double -1.0e300, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000003FFF000000000000 }
@wide = global { i128, i8, i32 } { i128 -170141183460469231731687303715884105728, i8 255, i32 u0xFF }
@other = internal alias i8, ptr @0

declare i32 @printf(ptr noundef captures(none), ...) nounwind
declare i32 @personality(...)

define internal fastcc noundef range(i32 0, 9) i32 @compute(i32 signext %a, <4 x float> %v, ptr byval(%pair) align 8 %p) unnamed_addr #1 section "t" align 4 !note !0 {
  %sum = add nsw nuw i32 %a, 1
  %bits = or disjoint i32 %sum, 2
  %less = icmp samesign ult i32 %a, %bits
  %wide = zext nneg i32 %a to i64
  %neg = fneg nsz nnan <4 x float> %v
  %mix = shufflevector <4 x float> %neg, <4 x float> splat (float 1.0), <2 x i32> <i32 7, i32 poison>
  %one = extractelement <2 x float> %mix, i64 %wide
  %two = insertelement <2 x float> undef, float %one, i8 1
  %agg = insertvalue %pair poison, <2 x float> %two, 1
  %int = extractvalue %pair %agg, 0
  %ord = fcmp fast ord float %one, 0.0
  %sel = select i1 %ord, i32 %int, i32 0
  %cold = freeze i32 %sel
  %slot = alloca i32, i64 %wide, align 4
  %at = getelementptr nusw nuw %pair, ptr %p, i64 0, i32 0
  %old = load atomic volatile i32, ptr %at syncscope("agent") acquire, align 4, !note !0
  store i32 %old, ptr %slot, align 4
  %swap = cmpxchg weak ptr %at, i32 0, i32 1 acq_rel monotonic, align 4
  %max = atomicrmw umax ptr %at, i32 %cold seq_cst, align 4
  fence release
  %arg = va_arg ptr %slot, double
  %n = notail call i32 (ptr, ...) @printf(ptr @0, double %arg) [ "tag"(i32 1), "empty"() ]
  call void asm sideeffect "nop", "~{memory}"()
  ret i32 %n
}

define void @control(i32 %n, ptr %to) personality ptr @personality {
entry:
  switch i32 %n, label %one [ i32 -1, label %two  i32 1, label %two ]
one:
  indirectbr ptr %to, [label %two]
two:
  %p = phi i32 [ 0, %entry ], [ 0, %entry ], [ %n, %one ]
  invoke void %to() to label %"3 4" unwind label %pad
"3 4":
  callbr void asm "", "!i"() to label %end [label %end]
pad:
  %e = landingpad { ptr, i32 } cleanup catch ptr null filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %e
end:
  unreachable
}

define void @funclets(ptr %f) personality ptr @personality {
  invoke void %f() to label %done unwind label %dispatch
dispatch:
  %s = catchswitch within none [label %handler] unwind label %clean
handler:
  %c = catchpad within %s [ptr null, i32 64]
  catchret from %c to label %done
clean:
  %k = cleanuppad within none []
  cleanupret from %k unwind to caller
done:
  ret void
}

attributes #1 = { alignstack=8 memory(argmem: readwrite) "key"="value" "flag" }
!named = !{!0}
!0 = distinct !{!0, null, !"text", i32 1, !{ptr @0}}
