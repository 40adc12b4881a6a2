package dev.lowerscope.dxil.run;

import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.run.machine.RootBindings;
import dev.lowerscope.run.pipeline.Place;
import dev.lowerscope.run.pipeline.Sampler;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads from a source's root signature what a run needs. The lowering reports what is wrong with it. */
final class RootReader {
    private static final Map<String, Character> FILES =
            Map.of("RootConstants", 'b', "RootCBV", 'b', "RootSRV", 't', "RootUAV", 'u');

    private RootReader() {}

    static RootBindings of(IrModule module) {
        Map<Place, Integer> parameters = new HashMap<>();
        Map<Place, Sampler> samplers = new HashMap<>();
        int count = 0;
        for (MetadataNode element : module.metadata("dx.rootsignatures").stream()
                .limit(1)
                .flatMap(root -> Stream.ofNullable(root.node(1)))
                .flatMap(list -> list.nodes().stream())
                .toList()) {
            Character file = FILES.get(element.text(0));
            if (file != null) parameters.put(new Place(file, element.number(3, 0), element.number(2, 0)), count);
            if (file != null || element.text(0).equals("DescriptorTable")) count++;
            if (element.text(0).equals("StaticSampler"))
                samplers.put(new Place('s', element.number(12, 0), element.number(11, 0)), sampler(element));
        }
        return new RootBindings(parameters, samplers);
    }

    /** A filter has two bits each for levels, magnifying and minifying, and from bit 7 on how it joins the texels. */
    private static Sampler sampler(MetadataNode fields) {
        long filter = fields.number(1, 0);
        return new Sampler(
                "the static sampler s" + fields.number(11, 0),
                pick(Sampler.Filter.values(), filter >> 4 & 1),
                pick(Sampler.Filter.values(), filter >> 2 & 1),
                pick(Sampler.Filter.values(), filter & 1),
                pick(Sampler.Reduction.values(), (filter >> 7) - 1),
                IntStream.rangeClosed(2, 4)
                        .mapToObj(axis -> pick(Sampler.Address.values(), fields.number(axis, 1) - 1))
                        .toList(),
                pick(Sampler.Border.values(), fields.number(8, 0)),
                real(fields, 9),
                real(fields, 10),
                real(fields, 5),
                pick(Sampler.Comparison.values(), fields.number(7, 1) - 1));
    }

    /** Our constants stand in Direct3D's order. */
    private static <E> E pick(E[] constants, long index) {
        return constants[index < 0 || index >= constants.length ? 0 : (int) index];
    }

    private static double real(MetadataNode fields, int index) {
        return fields.value(index) instanceof ConstantFloat real ? real.value() : 0;
    }
}
