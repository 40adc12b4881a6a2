package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Kernel;
import dev.lowerscope.genx.table.GenxOps;
import dev.lowerscope.genx.table.OpBrowser;
import dev.lowerscope.genx.visa.DataType;
import dev.lowerscope.genx.visa.Operand;
import dev.lowerscope.genx.visa.Operand.Destination;
import dev.lowerscope.genx.visa.Operand.Direct;
import dev.lowerscope.genx.visa.Operand.Encoded;
import dev.lowerscope.genx.visa.Operand.ExecutionSize;
import dev.lowerscope.genx.visa.Operand.Strides;
import dev.lowerscope.genx.visa.Operand.Variable;
import dev.lowerscope.genx.visa.VisaInstruction;
import dev.lowerscope.genx.visa.VisaKernel;
import dev.lowerscope.genx.visa.VisaOpcode;
import dev.lowerscope.genx.visa.VisaPrinter;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.pass.Omissions;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Parser;
import dev.lowerscope.syntax.Statement;
import dev.lowerscope.syntax.Statement.Role;
import dev.lowerscope.syntax.Statements;
import dev.lowerscope.table.OpTable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the objects say, which the text cannot show. */
class KernelEmitterTest {
    private static final GenxOps OPS = GenxOps.bundled();

    private static final String MAXIMUM = """
            define spir_kernel <8 x float> @k(<8 x float> %a) {
              %n = fneg <8 x float> %a
              %i = call <8 x float> @llvm.genx.fmax.v8f32(<8 x float> %n, <8 x float> zeroinitializer)
              %r = call <8 x float> @llvm.genx.sat.v8f32(<8 x float> %i)
              ret <8 x float> %r
            }
            """;

    private static VisaKernel emit(String text, GenxOps ops) {
        Diagnostics diagnostics = new Diagnostics();
        IrModule module = Parser.parse(new SourceText("k.ll", text), diagnostics);
        PassContext pass = new PassContext(
                module,
                diagnostics,
                "emit",
                new DataLayout("e"),
                Map.of("platform", "DG2"),
                new HashSet<>(),
                new Omissions(),
                false);
        GenxContext context = GenxContext.of(pass, ops);
        Kernel first = Kernel.of(module).get(0);
        Symbols symbols = new Symbols(module);
        VisaKernel kernel = new KernelEmitter(
                        context,
                        first.function(),
                        first,
                        symbols,
                        new DataSection(symbols, pass.layout()),
                        new RegisterPressure(context.platform(), symbols),
                        false)
                .emit();
        assertThat(diagnostics.list()).isEmpty();
        return requireNonNull(kernel);
    }

    private static VisaInstruction madeFrom(String intrinsic, VisaKernel kernel) {
        return kernel.functions().get(0).blocks().get(0).instructions().stream()
                .filter(instruction -> instruction.intrinsic().equals(intrinsic))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aBaleIsOneInstructionWithTypedOperands() {
        VisaKernel kernel = emit(MAXIMUM, OPS);
        VisaInstruction max = madeFrom("llvm.genx.fmax", kernel);
        Variable argument = kernel.inputs().get(0).variable();
        Variable result = new Variable(Variable.Kind.GENERAL, "V34", DataType.F, 8, null);
        assertThat(max.opcode()).isEqualTo(new VisaOpcode("max"));
        assertThat(max.suffixes()).containsExactly(VisaInstruction.SATURATE);
        assertThat(max.size()).isEqualTo(ExecutionSize.of(8));
        assertThat(max.operands())
                .containsExactly(
                        new Destination(new Direct(result, 0, 0, Strides.every(1))),
                        new Operand.Modified(new Direct(argument, 0, 0, Strides.every(1)), true, false, false),
                        DataType.F.immediate(0));
    }

    @Test
    void aMessageHasItsAddressAndItsDataAsNumbers() {
        VisaKernel kernel = emit("""
                define spir_kernel <8 x i32> @k(<8 x i32> %at) {
                  %r = call <8 x i32> @llvm.genx.lsc.load.bti.v8i32(<8 x i1> splat (i1 true), i8 0, i8 2, i8 1, i16 4, i32 -16, i8 3, i8 1, i8 1, i8 0, <8 x i32> %at, i32 5)
                  ret <8 x i32> %r
                }
                """, OPS);
        VisaInstruction load = madeFrom("llvm.genx.lsc.load.bti", kernel);
        assertThat(load.opcode()).isEqualTo(new VisaOpcode("lsc_load"));
        assertThat(load.suffixes()).extracting(Encoded::name).containsExactly("ugm", "ca", "uc");
        assertThat(((Operand.Group) load.operands().get(0)).parts())
                .hasExactlyElementsOfTypes(Destination.class, Encoded.class, Encoded.class, Encoded.class)
                .contains(new Encoded(3, "d32"));
        Operand.MessageAddress address =
                (Operand.MessageAddress) load.operands().get(1);
        assertThat(address.surface()).isEqualTo(new Operand.Immediate(5, null));
        assertThat(List.of(address.scale(), address.offset(), address.bits()))
                .extracting(Encoded::number)
                .containsExactly(4L, -16L, 32L);
        assertThat(((Variable) address.address()).aliased())
                .isEqualTo(kernel.inputs().get(0).variable());
    }

    /** A word without a hole could be an operand that is only text. */
    @Test
    void ourRowsSpellOutNoOperandButPredefinedRegisters() {
        assertThat(OPS.all().stream()
                        .flatMap(op -> op.syntaxes().stream())
                        .flatMap(syntax -> Template.words(syntax, hole -> Variable.NULL).stream()
                                .skip(syntax.template().startsWith("(") ? 2 : 1))
                        .filter(word -> word.parts().isEmpty())
                        .map(Template::operand))
                .contains(
                        new Direct(Variable.predefined(Variable.Kind.GENERAL, "%r0"), 0, 0, Strides.every(1)),
                        new Destination(new Direct(Variable.NULL, 0, 0, Strides.every(1))))
                .hasOnlyElementsOfTypes(Direct.class, Destination.class);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "max{sat}.x {size} {dst} [{src0}+4]  0x1:ud | max.sat.x (M1, 8) V34(0,0)<1> [(-)V32(0,0)<1;1,0>+4]  0x1:ud",
                "max{sat}{size} {dst} {src0}                | max.sat(M1, 8) V34(0,0)<1> (-)V32(0,0)<1;1,0>",
                "{dst} = max{sat} {src0} {size}             | V34(0,0)<1> = max.sat (-)V32(0,0)<1;1,0> (M1, 8)"
            })
    void aUsersSyntaxIsPrintedAsItIsWritten(String syntax, String line) {
        GenxOps ops = OPS.withUserRows(new SourceText("my.ops", """
                format 1
                target genx
                op llvm.genx.fmax ISA_FMINMAX
                  field exec_size EXECSIZE
                  field dst GENERAL result
                  field src0 GENERAL arg0 MODIFIER_ARITH
                  syntax\s""" + syntax), new Diagnostics());
        assertThat(VisaPrinter.print(List.of(emit(MAXIMUM, ops)), List.of(), new Listing.Writer())
                        .text())
                .contains("\n    " + line + "  ");
    }

    @Test
    void eachLineSaysWhatItShows() {
        Listing listing = VisaPrinter.print(List.of(emit(MAXIMUM, OPS)), List.of(), Listing.Writer.withStatements());
        Statements statements = requireNonNull(listing.statements());
        String text = listing.text();
        int at = text.indexOf("max.sat");
        Statement max = statements
                .within(at, at + 1, Role.INSTRUCTION::equals)
                .findFirst()
                .orElseThrow();
        assertThat(max.opcode()).isEqualTo("max");
        assertThat(max.operands()).extracting(Statement.Operand::text).containsExactly("V34", "V32", "0x0");
        assertThat(new OpBrowser(OPS).rowOf(max).map(OpTable.Row::opcode)).hasValue(0x45L);
        assertThat(statements.definitions("V32", 0, text.length()).map(Statement.Operand::offset))
                .containsExactly(text.indexOf("V32 v_type"));
        assertThat(statements.definitions("k_BB_0", 0, text.length()).map(Statement.Operand::offset))
                .containsExactly(text.indexOf("k_BB_0:"));
    }
}
