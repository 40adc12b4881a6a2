package dev.lowerscope.dxil.table;

import dev.lowerscope.dxil.profile.ShaderStage;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.ir.Intrinsic;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.type.Type;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One operation. Types are written as {@code docs/op-tables.md} describes.
 *
 * @param name LLVM's spelling
 * @param overloads the types that T may be; several lists for an operation with several type parameters
 * @param stages where it may be used; everywhere if empty
 * @param serves the intrinsics that need more than a {@link Mapping} to become this operation
 */
public record DxilOp(
        long opcode,
        String name,
        String dxcName,
        String about,
        String opClass,
        String category,
        Signature signature,
        List<List<String>> overloads,
        Set<Effect> attributes,
        Set<Property> properties,
        Set<ShaderStage> stages,
        Version since,
        List<Mapping> mappings,
        List<String> serves,
        boolean fromUser) {

    public static final String FUNCTION_PREFIX = "dx.op.";

    /** What the IR is told about the operation. */
    public enum Effect {
        READNONE("ReadNone", "memory(none)"),
        READONLY("ReadOnly", "memory(read)"),
        ARGMEMONLY("ArgMemOnly", "memory(argmem: readwrite)"),
        NODUPLICATE("NoDuplicate", "noduplicate"),
        NORETURN("NoReturn", "noreturn");

        final String identifier;
        final String llvm;

        Effect(String identifier, String llvm) {
            this.identifier = identifier;
            this.llvm = llvm;
        }

        boolean isAboutMemory() {
            return llvm.startsWith("memory");
        }

        @Override
        public String toString() {
            return Spelling.keyword(this);
        }
    }

    /** What can be asked about the operation, and never reaches the IR. */
    public enum Property {
        WAVE("IsWave"),
        BARRIER("IsBarrier"),
        DERIVATIVE("IsDerivative"),
        GRADIENT("IsGradient"),
        FEEDBACK("IsFeedback"),
        UNIFORM_INPUTS("RequiresUniformInputs");

        final String identifier;

        Property(String identifier) {
            this.identifier = identifier;
        }

        @Override
        public String toString() {
            return Spelling.keyword(this).replace('_', '-');
        }
    }

    /** The result, and the parameters after the opcode. */
    public record Signature(String result, List<Parameter> parameters) {
        @Override
        public String toString() {
            return result + " (" + Spelling.list(parameters) + ")";
        }
    }

    public record Parameter(
            String name,
            String type,
            boolean constant,
            @Nullable Enumeration values) {
        @Override
        public String toString() {
            return (constant ? "const " : "") + type + " " + name + (values == null ? "" : ": " + values.name());
        }
    }

    public record Enumeration(String name, Map<String, Long> members) {}

    /** An intrinsic that becomes this operation. Without {@code arguments}, its own are passed as they are. */
    public record Mapping(String intrinsic, @Nullable List<Source> arguments) {}

    /** An argument of the intrinsic, by its place, or a literal number. */
    public record Source(boolean literal, long number) {}

    /** The function attributes of a call, in LLVM's order. */
    public AttributeSet callAttributes() {
        return attributeSet(Stream.empty());
    }

    public AttributeSet declarationAttributes() {
        return attributeSet(Stream.of("nounwind"));
    }

    private AttributeSet attributeSet(Stream<String> more) {
        return AttributeSet.of(Stream.concat(attributes.stream().map(effect -> effect.llvm), more)
                .sorted(Comparator.comparing((String text) -> text.contains("("))
                        .thenComparing(text -> text))
                .toList());
    }

    /** The function that an overload is called through, such as {@code dx.op.unary.f32}. */
    String functionName(Type overload) {
        return FUNCTION_PREFIX + opClass + (overload.isVoid() ? "" : "." + Intrinsic.mangle(overload));
    }

    /** The types of an overload's parameters after the opcode. */
    List<Type> parameterTypes(IrModule module, Type overload) {
        return signature.parameters().stream()
                .map(parameter -> OpTypes.resolve(module, parameter.type(), overload))
                .toList();
    }

    boolean allows(@Nullable ShaderStage stage) {
        return stages.isEmpty() || stages.contains(stage);
    }

    public List<String> intrinsics() {
        return Stream.concat(mappings.stream().map(Mapping::intrinsic), serves.stream())
                .toList();
    }

    /** The overloads that are no vectors; {@code void} for an operation that has none. */
    public List<String> scalarOverloads() {
        return overloads.get(0).stream()
                .filter(overload -> !overload.startsWith("<"))
                .toList();
    }

    public boolean takes(Type overload) {
        return overloads.get(0).contains(overload.isVector() ? "<" + overload.scalar() + ">" : overload.toString());
    }

    DxilOp without(List<String> intrinsics) {
        List<Mapping> kept = mappings.stream()
                .filter(mapping -> !intrinsics.contains(mapping.intrinsic()))
                .toList();
        return new DxilOp(
                opcode,
                name,
                dxcName,
                about,
                opClass,
                category,
                signature,
                overloads,
                attributes,
                properties,
                stages,
                since,
                kept,
                serves,
                fromUser);
    }

    /** "Trunc (opcode 29)". */
    public String title() {
        return name + " (opcode " + opcode + ")";
    }

    public boolean takesDerivatives() {
        return properties.contains(Property.DERIVATIVE) || properties.contains(Property.GRADIENT);
    }
}
