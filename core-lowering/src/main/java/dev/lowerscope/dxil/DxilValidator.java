package dev.lowerscope.dxil;

import dev.lowerscope.target.Tool;
import dev.lowerscope.target.Validator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Microsoft's validator. */
final class DxilValidator implements Validator {
    private static final Pattern REMARK =
            Pattern.compile("(?m)^(?:.*?: )?(?:error|warning): (.*)(?:\\Rnote: at '(.*)' in block .*)?");

    @Override
    public Tool program() {
        return new Tool("dxv", "validate our DXIL containers");
    }

    @Override
    public List<String> arguments(String file, Map<String, String> options) {
        return List.of(file);
    }

    /** It quotes an instruction as we print it, but for the numbers of metadata. */
    @Override
    public List<Remark> remarks(String report, List<String> listing) {
        List<String> lines = listing.stream().map(DxilValidator::bare).toList();
        return REMARK.matcher(report)
                .results()
                .map(found ->
                        new Remark(found.group(2) == null ? -1 : lines.indexOf(bare(found.group(2))), found.group(1)))
                .toList();
    }

    private static String bare(String instruction) {
        return instruction.replaceFirst(", !.*", "").strip();
    }
}
