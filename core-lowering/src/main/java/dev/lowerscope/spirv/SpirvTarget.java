package dev.lowerscope.spirv;

import dev.lowerscope.hlsl.Shader;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.pass.Pass;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.run.llvm.Dialect;
import dev.lowerscope.run.machine.Program;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import dev.lowerscope.spirv.emit.ModuleEmitter;
import dev.lowerscope.spirv.module.BinaryReader;
import dev.lowerscope.spirv.module.BinaryWriter;
import dev.lowerscope.spirv.module.SpirvModule;
import dev.lowerscope.spirv.module.TextReader;
import dev.lowerscope.spirv.module.TextWriter;
import dev.lowerscope.spirv.run.BinaryProgram;
import dev.lowerscope.spirv.run.KernelDialect;
import dev.lowerscope.spirv.run.VulkanDialect;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.Extensions;
import dev.lowerscope.spirv.table.Grammar;
import dev.lowerscope.spirv.table.Needs;
import dev.lowerscope.spirv.table.OpBrowser;
import dev.lowerscope.spirv.vulkan.EntrySetup;
import dev.lowerscope.syntax.Language;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.target.Assembler;
import dev.lowerscope.target.Disassembly;
import dev.lowerscope.target.Emitter;
import dev.lowerscope.target.ExternalTools;
import dev.lowerscope.target.ExternalTools.ShaderCompiler;
import dev.lowerscope.target.Option;
import dev.lowerscope.target.Target;
import dev.lowerscope.target.Tool;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Khronos's intermediate language, as LLVM 22 makes it. */
public record SpirvTarget(Supplier<Grammar> table) implements Target {
    static final String ENVIRONMENT = "environment";
    private static final String VERSION = "spirv-version";

    /** HLSL asks for these by using what they add, and nothing else can stand in for it. */
    private static final List<String> WITHOUT_ALTERNATIVE =
            List.of("SPV_EXT_shader_image_int64", "SPV_KHR_compute_shader_derivatives");

    /** Read on first use, so that commands that need no table don't wait for it. */
    private static final class BundledTable {
        static final Grammar GRAMMAR = Grammar.bundled();
    }

    public SpirvTarget() {
        this(() -> BundledTable.GRAMMAR);
    }

    @Override
    public String id() {
        return "spirv";
    }

    @Override
    public String label() {
        return "SPIR-V";
    }

    @Override
    public boolean claims(String triple) {
        return Triple.parse(triple).isPresent();
    }

    @Override
    public String intrinsicPrefix() {
        return "llvm.spv.";
    }

    @Override
    public Set<String> litFeatures(Predicate<Tool> found) {
        return Words.set("spirv-registered-target spirv-backend"
                + (found.test(new SpirvValidator().program()) ? " spirv-tools" : ""));
    }

    @Override
    public String dataLayout() {
        return "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024";
    }

    @Override
    public List<Option> options() {
        List<String> versions = new ArrayList<>(List.of(Triple.LOWEST));
        for (int minor = 0; minor <= Needs.NEWEST; minor++) versions.add("1." + minor);
        Option.Flag flag = new Option.Flag("spirv-ext", "+A,+B|all", "The SPIR-V extensions that may be used.");
        return List.of(
                new Option(ENVIRONMENT, "Environment", Triple.ENVIRONMENTS),
                new Option(VERSION, "Version", versions),
                new Option(
                        Environment.EXTENSIONS,
                        "Extensions",
                        () -> table.get().extensions(),
                        Option.Form.SEVERAL,
                        flag));
    }

    /** A triple that names neither a width nor Vulkan is Vulkan's only if the module has a shader. */
    private static Triple tripleOf(IrModule module) {
        String written = module.get(IrModule.Header.TRIPLE);
        Triple triple = Triple.parse(written).orElse(Triple.DEFAULT);
        if (!triple.isVulkan()
                || written.contains("-vulkan")
                || !Shader.entries(module).isEmpty()) return triple;
        return new Triple(
                module.get(IrModule.Header.DATA_LAYOUT).matches("(.*-)?p0?:32:.*") ? "spirv32" : "spirv64",
                triple.version(),
                "");
    }

    @Override
    public List<String> offered(Option option, Map<String, String> values) {
        if (!option.key().equals(Environment.EXTENSIONS)) return option.choices();
        Triple triple = new Triple(
                values.getOrDefault(ENVIRONMENT, Triple.DEFAULT.environment()),
                values.getOrDefault(VERSION, Triple.LOWEST),
                "");
        return Extensions.ofUseIn(triple.toEnvironment(table.get(), Set.of())).stream()
                .filter(each -> !(triple.isVulkan() && WITHOUT_ALTERNATIVE.contains(each)))
                .toList();
    }

    @Override
    public Map<String, String> presets(IrModule module) {
        Triple triple = tripleOf(module);
        return Map.of(ENVIRONMENT, triple.environment(), VERSION, triple.version(), Environment.EXTENSIONS, "");
    }

    @Override
    public void configure(PassContext context, Map<String, String> chosen) {
        IrModule module = context.module();
        String written = module.get(IrModule.Header.TRIPLE);
        Span span = module.spanOf(IrModule.Header.TRIPLE);
        String stage = tripleOf(module).stage();
        Triple triple = new Triple(context.option(ENVIRONMENT), context.option(VERSION), stage);
        if (!claims(written) && !chosen.containsKey(ENVIRONMENT)) {
            String assumed = ", so " + triple.environment() + " is assumed";
            if (written.isEmpty()) context.diagnostics().assume(span, "there is no target triple" + assumed);
            else context.diagnostics().warn(Kind.ASSUMED, span, "the triple is not SPIR-V's" + assumed, null);
        }
        if (!triple.equals(tripleOf(module)) || (!written.isEmpty() && !claims(written)))
            context.set(IrModule.Header.TRIPLE, triple.toString(), "chosen options");
        if (triple.environment().equals("spirv32")
                && module.get(IrModule.Header.DATA_LAYOUT).isEmpty())
            context.setLayout(dataLayout().replace("e-", "e-p:32:32-"), "32-bit pointers");
    }

    private Environment environment(PassContext context) {
        Set<String> extensions = new HashSet<>(Option.split(context.option(Environment.EXTENSIONS)));
        if (context.module().functions().stream().anyMatch(EntrySetup::asksForReconvergence))
            extensions.add(EntrySetup.RECONVERGENCE);
        extensions.add(Extensions.NON_SEMANTIC);
        if (tripleOf(context.module()).isVulkan()) extensions.addAll(WITHOUT_ALTERNATIVE);
        return tripleOf(context.module()).toEnvironment(table.get(), extensions);
    }

    @Override
    public List<Pass> passes() {
        return SpirvPipeline.of(this::environment);
    }

    @Override
    public Optional<Emitter> emitter() {
        return Optional.of(new Emitter(
                "spirv-emit",
                "Deduces pointee types and writes the SPIR-V module",
                context -> ModuleEmitter.run(context, environment(context), SpirvTarget::program)));
    }

    /** An instruction means what it does whatever a user's rows call it, so a run takes the bundled table. */
    @Override
    public Dialect dialect(IrModule module) {
        return tripleOf(module).isVulkan()
                ? new VulkanDialect(module, layout(module), BundledTable.GRAMMAR)
                : new KernelDialect(module, layout(module), BundledTable.GRAMMAR);
    }

    /** What is run is the binary, as a driver would get it. */
    private static Program program(SpirvModule made) {
        return BinaryProgram.of(BinaryReader.read(BinaryWriter.write(made), BundledTable.GRAMMAR), made.spans());
    }

    @Override
    public Optional<Disassembly> disassemble(String name, byte[] bytes) {
        if (!BinaryReader.claims(bytes)) return Optional.empty();
        SpirvModule module = BinaryReader.read(bytes, table.get());
        Listing listing = TextWriter.write(module, Listing.Writer.withStatements());
        SourceText text = new SourceText(name, listing.text());
        return Optional.of(new Disassembly(
                text,
                listing,
                () -> BinaryProgram.of(
                        module,
                        listing.instructions().stream()
                                .map(each -> new Span(text, each.start(), each.end()))
                                .toList())));
    }

    @Override
    public Optional<Assembler> assembler() {
        return Optional.of(new Assembler(TextWriter.NOTATION, "spv", TextReader::claims, this::assemble));
    }

    private Optional<Emitter.Emission> assemble(SourceText source, Diagnostics diagnostics) {
        SpirvModule module = TextReader.read(source, table.get(), diagnostics);
        if (diagnostics.hasErrors()) return Optional.empty();
        return Optional.of(new Emitter.Emission(
                () -> TextWriter.write(module, Listing.Writer.withStatements()),
                new Emitter.Binary("spv", () -> BinaryWriter.write(module)),
                List.of(),
                () -> program(module)));
    }

    @Override
    public OpTable opTable() {
        return new OpBrowser(table.get());
    }

    @Override
    public Target withRows(SourceText rows, Diagnostics diagnostics) {
        Grammar extended = table.get().withUserRows(rows, diagnostics);
        return new SpirvTarget(() -> extended);
    }

    @Override
    public ExternalTools tools() {
        return new ExternalTools(
                "spirv64",
                Map.of(
                        Language.OPENCL,
                        options -> "spirv32".equals(options.get(ENVIRONMENT)) ? "spirv32" : "spirv64",
                        // clang knows no early Vulkan, and its IR is the same for all.
                        Language.HLSL,
                        options -> "spirv-unknown-vulkan1.3-%s"),
                new SpirvValidator(),
                true,
                null,
                new ShaderCompiler(
                        ShaderCompiler.DXC,
                        (stage, options) -> List.of(
                                "-spirv",
                                "-fspv-target-env=" + options.getOrDefault(ENVIRONMENT, "vulkan1.3"),
                                "-fvk-use-dx-layout",
                                "-T",
                                ShaderCompiler.profile(stage, "6.6"))));
    }
}
