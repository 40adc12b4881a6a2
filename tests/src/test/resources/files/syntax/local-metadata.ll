; run: check
; Metadata holds a local value only as an operand, or in a list of arguments that is one.
declare void @llvm.note(metadata)

define void @f(i32 %x) {
  call void @llvm.note(metadata i32 %x)
  call void @llvm.note(metadata !DIArgList(i32 %x, i32 1))
  call void @llvm.note(metadata !{i32 %x}) ; error: cannot contain the local value %x
  call void @llvm.note(metadata !DILocalVariable(i32 %x)) ; error: cannot contain the local value %x
  call void @llvm.note(metadata !{!DIArgList(i32 %x)}) ; error: cannot contain the local value %x
  %y = add i32 %x, 1, !note !{i32 %x} ; error: cannot contain the local value %x
  %z = add i32 %x, 1, !note !{i32 1}
  ret void
}
