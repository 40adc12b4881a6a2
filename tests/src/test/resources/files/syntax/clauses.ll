; run: check
$early = comdat any
@early = global i32 0, comdat
@guest = global i32 0, comdat($"late")
@alone = global i32 0, comdat ; error: use of undefined comdat $alone
@lost = global i32 0, comdat($nowhere) ; error: use of undefined comdat $nowhere
@wrong = global i32 0, comdat(@early) ; error: expected the name of a comdat
$late = comdat any

declare void @twice(i32 %x, i32 %x) ; error: redefinition of %x
declare void @known(ptr byval(%Late), ptr byref([2 x { i8 }]))
declare void @unknown(ptr byval(%Missing)) ; error: use of undefined type %Missing
declare void @number(ptr sret(4)) ; error: expected a type
%Late = type { i32 }

define void @scopes() {
  fence syncscope("workgroup") acquire
  fence syncscope(workgroup) acquire ; error: expected a string
  fence syncscope acquire ; error: expected '('
  ret void
}
