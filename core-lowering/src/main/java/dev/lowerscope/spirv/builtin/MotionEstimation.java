package dev.lowerscope.spirv.builtin;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Words;
import dev.lowerscope.spirv.calls.Handles;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Spv;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Intel's functions for motion estimation. Each has the name of its instruction, or wraps one that all three stages share. */
record MotionEstimation(BuiltinCall site) {
    private static final Pattern NAME = Pattern.compile("intel_sub_group_(?:avc_|(?=ime_))([a-z]{3})_(\\w+)");

    private static final Map<String, String> RESPELLED = Map.of(
            "get_best_inter_distortion", "get_best_inter_distortions",
            "get_inter_minor_shapes", "get_inter_minor_shape",
            "set_skc_bilinear_filter_enable", "set_bilinear_filter_enable");

    static @Nullable Value lower(BuiltinCall site) {
        Matcher name = NAME.matcher(site.name());
        if (!name.matches()) return null;
        Value result =
                new MotionEstimation(site).lower(name.group(1), RESPELLED.getOrDefault(name.group(2), name.group(2)));
        return result == null ? null : site.calls().retype(result, site.type());
    }

    private @Nullable Value lower(String stage, String operation) {
        Type type = site.type() instanceof PointerType pointer
                ? requireNonNullElse(Handles.behind(pointer), pointer)
                : site.type();
        Entry own = find(stage, overloaded(operation));
        if (own != null) return site.calls().call(own, type, withSampledImages());

        Entry shared = find("mce", operation);
        String carrier = operation.startsWith("set_") ? "payload" : "result";
        Entry toShared = find(stage, "convert_to_mce_" + carrier);
        if (shared == null || toShared == null || site.count() == 0) return null;
        List<Value> arguments = new ArrayList<>(site.arguments());
        Type common = requireNonNull(Handles.named("intel_sub_group_avc_mce_" + carrier + "_t"));
        int last = arguments.size() - 1;
        arguments.set(last, site.calls().call(toShared, common, List.of(arguments.get(last))));
        if (carrier.equals("result")) return site.calls().call(shared, type, arguments);
        Entry back = requireNonNull(find("mce", "convert_to_" + stage + "_payload"));
        return site.calls().call(back, type, List.of(site.calls().call(shared, common, arguments)));
    }

    private @Nullable Entry find(String stage, String operation) {
        return site.environment().grammar().findOp("SubgroupAvc" + Words.camelCase(stage + "_" + operation) + "INTEL");
    }

    /** One function stands for two instructions, which its number of arguments tells apart. */
    private String overloaded(String operation) {
        if (operation.startsWith("get_streamout_major_"))
            return operation.replace(
                    "_major_", site.count() == 2 ? "_single_reference_major_" : "_dual_reference_major_");
        return switch (operation) {
            case "configure_ipe" -> operation + (site.count() == 8 ? "_luma" : "_luma_chroma");
            case "evaluate_with_multi_reference" -> operation + (site.count() == 5 ? "_interlaced" : "");
            default -> operation;
        };
    }

    /** An instruction takes no sampler; each of its images has that built in. */
    private List<Value> withSampledImages() {
        List<Value> arguments = new ArrayList<>(site.arguments());
        Value sampler = arguments.stream()
                .filter(each -> each.type().equals(Handles.SAMPLER))
                .findFirst()
                .orElse(null);
        if (sampler == null) return arguments;
        arguments.remove(sampler);
        arguments.replaceAll(each ->
                each.type() instanceof TargetType image && image.name().equals("spirv.Image")
                        ? site.calls()
                                .op(
                                        Spv.OpVmeImageINTEL,
                                        new TargetType(Handles.VME_IMAGE, image.parts(), image.numbers()),
                                        each,
                                        sampler)
                        : each);
        return arguments;
    }
}
