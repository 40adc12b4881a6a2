; run: lower
target triple = "spirv64"

define spir_kernel void @twice(ptr addrspace(1) %p) !dbg !4 {
  %x = load i32, ptr addrspace(1) %p, !dbg !10
    #dbg_value(i32 %x, !9, !DIExpression(), !10)
  %sum = add i32 %x, %x, !dbg !11
  store i32 %sum, ptr addrspace(1) %p, !dbg !12
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "twice.cl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "double_of", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!4 = distinct !DISubprogram(name: "twice", scope: !1, file: !1, line: 3, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DISubroutineType(types: !6)
!6 = !{null, !7}
!7 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64, dwarfAddressSpace: 1)
!8 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!9 = !DILocalVariable(name: "x", scope: !4, file: !1, line: 4, type: !8)
!10 = !DILocation(line: 4, column: 11, scope: !4)
!11 = !DILocation(line: 1, column: 33, scope: !3, inlinedAt: !12)
!12 = !DILocation(line: 5, column: 6, scope: !4)
