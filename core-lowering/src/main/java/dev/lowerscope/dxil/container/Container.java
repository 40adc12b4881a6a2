package dev.lowerscope.dxil.container;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.dxil.bitcode.ModuleWriter;
import dev.lowerscope.dxil.metadata.EntryState;
import dev.lowerscope.dxil.metadata.ShaderFlag;
import dev.lowerscope.dxil.profile.EntryPoint;
import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.dxil.signature.Signatures;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.constant.ConstantString;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.run.machine.Program;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import dev.lowerscope.syntax.Printer;
import dev.lowerscope.target.Emitter;
import dev.lowerscope.target.ModuleTable;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The step {@code dxil-container}: writes the module as bitcode, among the parts that describe it. */
public final class Container {
    private static final int HEADER_BYTES = 32;
    private static final int PROGRAM_HEADER_BYTES = 24;
    private static final int BITCODE_OFFSET = 16;

    private Container() {}

    /** Its listing is the module in DXC's dialect. */
    public static Emitter.Emission emit(PassContext context, Supplier<Program> program) {
        IrModule module = context.module();
        List<Part> parts = new ArrayList<>();
        context.attempt(module.spanOf(IrModule.Header.TRIPLE), () -> {
            EntryPoint entry = SingleShader.entryOf(module);
            if (!module.get(IrModule.Header.TRIPLE).equals(Profile.DXC_TRIPLE)
                    || module.metadata("dx.entryPoints").isEmpty())
                throw Rejection.unsupported("the module is not ready for a container", "run the whole pipeline");
            module.definitions().forEach(Container::dropNames);
            module.setLabelsAsComments();
            parts.addAll(parts(context, entry));
        });
        // The checksum vouches for the code, and only what we have lowered is checked in full.
        boolean signed = module.metadata("dx.shaderModel").stream()
                .noneMatch(node -> node.origin().isWritten());
        boolean whole = !context.diagnostics().hasErrors();
        if (whole && !signed)
            context.diagnostics()
                    .assume(Span.NONE, "this was DXIL already, so its container is left for dxv to check and sign");
        return new Emitter.Emission(
                () -> Printer.print(module, context.listingWriter()),
                whole ? new Emitter.Binary("dxil", () -> join(parts, signed)) : null,
                whole ? List.of(table(parts)) : List.of(),
                program);
    }

    private static void dropNames(Function function) {
        Stream.of(function.arguments(), function.blocks(), function.instructions())
                .flatMap(List::stream)
                .forEach(local -> local.setName(""));
    }

    private static List<Part> parts(PassContext context, EntryPoint entry) {
        IrModule module = context.module();
        Signatures signatures = Signatures.of(module);
        long features = ShaderFlag.featureMask(EntryState.flagsOf(module));
        boolean exactShorts = EntryState.hasExactShorts(module);
        byte[] bitcode = ModuleWriter.write(
                context,
                module.namedMetadata().values().stream()
                        .filter(named -> !named.name().equals(RootSignature.SERIALIZED))
                        .toList());
        List<Part> parts = new ArrayList<>(List.of(
                new Part(
                        "SFI0", "the features that the device needs", new ByteWriter().words(features, features >> 32)),
                new Part("ISG1", "the inputs", SignaturePart.of(signatures, true, exactShorts)),
                new Part("OSG1", "the outputs", SignaturePart.of(signatures, false, exactShorts)),
                new Part("PSV0", "the pipeline state", new PipelineState(context, signatures).write(entry))));
        for (MetadataNode node : module.metadata(RootSignature.SERIALIZED)) {
            if (node.value(0) instanceof ConstantString bytes)
                parts.add(new Part("RTS0", "the root signature", new ByteWriter().text(bytes.bytes())));
        }
        // The first word says that the hash leaves the source out.
        parts.add(new Part(
                "HASH", "a hash of the bitcode", new ByteWriter().words(0).append(md5(bitcode))));
        parts.add(new Part("DXIL", "the bitcode", program(Profile.of(module), bitcode)));
        return parts;
    }

    private static ByteWriter program(Profile profile, byte[] bitcode) {
        Version model = profile.model();
        Version dxil = profile.dxilVersion();
        return new ByteWriter()
                .bytes(
                        model.major() << 4 | model.minor(),
                        0,
                        requireNonNull(profile.stage()).kind(),
                        0)
                .words((PROGRAM_HEADER_BYTES + bitcode.length) / Integer.BYTES)
                .text("DXIL")
                .bytes(dxil.minor(), dxil.major(), 0, 0)
                .words(BITCODE_OFFSET, bitcode.length)
                .append(bitcode);
    }

    private static byte[] md5(byte[] bytes) {
        try {
            return MessageDigest.getInstance("MD5").digest(bytes);
        } catch (NoSuchAlgorithmException absent) {
            throw new IllegalStateException(absent);
        }
    }

    private static byte[] join(List<Part> parts, boolean signed) {
        ByteWriter offsets = new ByteWriter();
        ByteWriter contents = new ByteWriter();
        int start = HEADER_BYTES + parts.size() * Integer.BYTES;
        for (Part part : parts) {
            offsets.words(start + contents.size());
            contents.text(part.name())
                    .words(part.content().size())
                    .append(part.content().toBytes());
        }
        // The format's version is 1.0.
        byte[] digested = new ByteWriter()
                .words(1, start + contents.size(), parts.size())
                .append(offsets.toBytes())
                .append(contents.toBytes())
                .toBytes();
        return new ByteWriter()
                .text("DXBC")
                .append(signed ? Checksum.of(digested) : new byte[Checksum.BYTES])
                .append(digested)
                .toBytes();
    }

    private static ModuleTable table(List<Part> parts) {
        return new ModuleTable(
                "Container",
                List.of("Part", "Bytes", "Holds"),
                parts.stream()
                        .map(part -> List.of(
                                part.name(), Integer.toString(part.content().size()), part.about()))
                        .toList());
    }
}
