; run: print
define i32 @f(i32 %x) !dbg !7 {
  #dbg_value(i32 %x, !20, !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value), !30)
  %y = add i32 %x, 1, !dbg !30
  #dbg_value(!DIArgList(i32 %x, i32 %y), !20, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus), !30)
  ret i32 %y, !dbg !DILocation(line: 3, scope: !7)
}

!llvm.dbg.cu = !{!5}
!llvm.module.flags = !{!9}
!30 = !DILocation(line: 2, column: 3, scope: !7)
!20 = !DILocalVariable(name: "x", arg: 1, scope: !7, file: !6, line: 1, type: !8)
!9 = !{i32 2, !"Debug Info Version", i32 3}
!8 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = distinct !DISubprogram(name: "f", scope: !6, file: !6, line: 1, type: !DISubroutineType(types: !{!8, !8}), flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition, unit: !5)
!6 = !DIFile(filename: "f.c", directory: "/")
!5 = distinct !DICompileUnit(language: DW_LANG_C11, file: !6, emissionKind: FullDebug)

!plain = !{!9000}
!9000 = distinct !DIExpression(DW_OP_deref)
