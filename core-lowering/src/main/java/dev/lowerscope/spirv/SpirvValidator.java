package dev.lowerscope.spirv;

import dev.lowerscope.target.Tool;
import dev.lowerscope.target.Validator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Khronos's validator. */
final class SpirvValidator implements Validator {
    private static final Pattern REMARK =
            Pattern.compile("(?m)^(?:error|warning): (?:line (\\d+): )?(.*)(?:\\R  (\\S.*))?");

    @Override
    public Tool program() {
        return new Tool("spirv-val", "validate our SPIR-V");
    }

    /** HLSL packs structured buffers more tightly than Vulkan's default rules allow. */
    @Override
    public List<String> arguments(String file, Map<String, String> options) {
        String environment = options.getOrDefault(SpirvTarget.ENVIRONMENT, "");
        return environment.startsWith("vulkan")
                ? List.of("--target-env", environment, "--scalar-block-layout", file)
                : List.of(file);
    }

    @Override
    public List<Remark> remarks(String report, List<String> listing) {
        return REMARK.matcher(report)
                .results()
                .map(found -> new Remark(line(found, listing), found.group(2)))
                .toList();
    }

    /** The "line" of a binary counts its instructions from 1, and is 0 where only the quoted instruction tells. */
    private static int line(MatchResult remark, List<String> listing) {
        int number = remark.group(1) == null ? 0 : Integer.parseInt(remark.group(1));
        if (number == 0)
            return listing.stream().map(String::strip).toList().indexOf(Objects.toString(remark.group(3), "?"));
        int line =
                (int) listing.stream().takeWhile(each -> each.startsWith(";")).count() + number - 1;
        return line < listing.size() ? line : -1;
    }
}
