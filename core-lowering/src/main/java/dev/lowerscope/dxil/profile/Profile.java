package dev.lowerscope.dxil.profile;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.source.Fix;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The shader model and the stage of a module.
 *
 * @param stage null if the module names none; then no operation is refused for its stage
 * @param assumed whether the shader model is the default because the module names none
 */
public record Profile(Version model, @Nullable ShaderStage stage, boolean assumed) {
    public static final String MODEL_OPTION = "shader-model";
    public static final Kind TOO_OLD = Kind.invalid("dxil-shader-model");

    /** It names neither a model nor a stage. */
    public static final String DXC_TRIPLE = "dxil-ms-dx";

    /** The module flag that lets vectors stay whole. */
    public static final String NATIVE_VECTORS = "dx.nativevectors";

    public static final int MOST_LANES = 1024;
    public static final Version DEFAULT_MODEL = new Version(6, 6);
    public static final List<Version> MODELS = IntStream.rangeClosed(0, 10)
            .mapToObj(minor -> new Version(6, minor))
            .toList();

    private static final Pattern TRIPLE = Pattern.compile("dxil[^-]*-[^-]*-shadermodel([^-]*)(?:-(.*))?");

    /** From {@code !dx.shaderModel} in a module that is DXIL already, else from the triple. */
    public static Profile of(IrModule module) {
        for (MetadataNode node : module.metadata("dx.shaderModel")) {
            // Our own says "library" for a module without a stage, which must not become a reason to refuse anything.
            boolean binding = node.origin().isWritten()
                    || module.get(IrModule.Header.TRIPLE).equals(DXC_TRIPLE);
            if (binding && node.operands().size() == 3)
                return new Profile(
                        Version.of(node, 1),
                        ShaderStage.first(stage -> stage.profile().equals(node.text(0))),
                        false);
        }
        Matcher triple = TRIPLE.matcher(module.get(IrModule.Header.TRIPLE));
        if (!triple.matches()) return new Profile(DEFAULT_MODEL, null, true);
        Optional<Version> model = Version.parse(triple.group(1));
        ShaderStage stage = ShaderStage.named(requireNonNullElse(triple.group(2), ""));
        return new Profile(model.orElse(DEFAULT_MODEL), stage, model.isEmpty());
    }

    /** What is wrong with a DXIL triple, if anything is. */
    public static Optional<String> faultIn(String triple) {
        Matcher parts = TRIPLE.matcher(triple);
        if (!parts.matches()) return Optional.empty();
        if (!parts.group(1).isEmpty()
                && Version.parse(parts.group(1)).filter(MODELS::contains).isEmpty())
            return Optional.of("there is no DXIL for shader model " + parts.group(1));
        return Optional.ofNullable(parts.group(2))
                .filter(stage -> !stage.equals("unknown") && ShaderStage.named(stage) == null)
                .map(stage -> "there is no stage named " + stage);
    }

    /** Writes it where a module that is DXIL already says it. False if the module does not. */
    public boolean restate(IrModule module) {
        if (module.metadata("dx.shaderModel").isEmpty()) return false;
        String kind = stage == null ? "lib" : stage.profile();
        replace(
                module,
                "dx.shaderModel",
                List.of(new Metadata.Text(kind), Metadata.i32(model.major()), Metadata.i32(model.minor())));
        List<Metadata> version = List.of(
                Metadata.i32(dxilVersion().major()), Metadata.i32(dxilVersion().minor()));
        replace(module, "dx.version", version);
        if (validator(module)
                .filter(own -> own.major() > 0 && own.compareTo(dxilVersion()) < 0)
                .isPresent()) replace(module, "dx.valver", version);
        return true;
    }

    /** A node may be shared, so a new one takes its place. */
    private static void replace(IrModule module, String name, List<Metadata> operands) {
        module.namedMetadata()
                .computeIfPresent(
                        name,
                        (same, old) -> new Metadata.Named(
                                name, List.of(MetadataNode.tuple(operands, old.origin())), old.origin()));
    }

    /** For something that the chosen shader model does not have. */
    public static Rejection needs(String what, Version model) {
        return new Rejection(TOO_OLD, what + " needs shader model " + model).fixedBy(choice(model));
    }

    public static Fix choice(Version model) {
        return new Fix.Choice("Choose shader model " + model, MODEL_OPTION, model.toString());
    }

    public String triple() {
        return "dxilv" + dxilVersion() + "-pc-shadermodel" + model + (stage == null ? "" : "-" + stage);
    }

    public Version dxilVersion() {
        return new Version(1, model.minor());
    }

    /** A module without a stage is written as a library, the one kind that may hold any functions. */
    public boolean isLibrary() {
        return stage == null || stage.profile().equals("lib");
    }

    /** Whether a module flag, such as {@code dx.nativelowprec}, is set. */
    public static boolean hasFlag(IrModule module, String name) {
        return module.metadata("llvm.module.flags").stream()
                .anyMatch(flag -> flag.text(1).equals(name) && flag.number(2, 0) != 0);
    }

    public static void setFlag(IrModule module, String name, Origin origin) {
        List<MetadataNode> flags = new ArrayList<>(module.metadata("llvm.module.flags"));
        flags.removeIf(flag -> flag.text(1).equals(name));
        flags.add(MetadataNode.tuple(List.of(Metadata.i32(1), new Metadata.Text(name), Metadata.i32(1)), origin));
        module.setMetadata("llvm.module.flags", flags, origin);
    }

    public static Optional<Version> validator(IrModule module) {
        return module.metadata("dx.valver").stream().findFirst().map(node -> Version.of(node, 0));
    }
}
