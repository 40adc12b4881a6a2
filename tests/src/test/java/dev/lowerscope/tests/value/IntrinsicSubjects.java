package dev.lowerscope.tests.value;

import dev.lowerscope.ir.Intrinsic;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.source.Bundled;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A function from two {@code i32}s to one for each intrinsic of {@code intrinsics.table} that computes with numbers. Floats
 * are small multiples of a half, and a float result is cut to eight binary places, so approximations agree too.
 */
public final class IntrinsicSubjects {
    private final Intrinsic intrinsic;
    private final String real;
    private final String integer;
    private final int lanes;
    private final StringBuilder body = new StringBuilder();
    private int values;

    private IntrinsicSubjects(Intrinsic intrinsic, String real, String integer, int lanes) {
        this.intrinsic = intrinsic;
        this.real = real;
        this.integer = intrinsic.name().matches(".*llr(int|ound)") ? "i64" : integer;
        int least = intrinsic.name().contains(".reduce.") ? 2 : 1;
        if (isMatrix()) this.lanes = 4;
        else this.lanes = intrinsic.name().matches(".*constrained.ll?rint") ? 1 : Math.max(least, lanes);
    }

    /** The intrinsics that belong to no target, each with today's signature. No target lowers pdep or pext. */
    public static List<Intrinsic> neutral() {
        return Bundled.rows("intrinsics.table").stream()
                .flatMap(row -> Words.split(row.substring(0, row.indexOf(':')), " ").stream())
                .filter(name -> !name.matches("(dx|spv)\\..*|pdep|pext"))
                .distinct()
                .flatMap(name -> Intrinsics.signatures("llvm." + name).stream().limit(1))
                .toList();
    }

    static boolean isArithmetic(Intrinsic intrinsic) {
        return !intrinsic.result().isEmpty()
                && !intrinsic.parameters().isEmpty()
                && !intrinsic.parameters().contains("anyptr")
                && !intrinsic.result().contains("anyptr");
    }

    /** The functions for these types, by the name of their intrinsic. */
    static Map<String, String> of(String real, String integer, int lanes) {
        Map<String, String> subjects = new TreeMap<>();
        for (Intrinsic intrinsic : neutral()) {
            // They convert from and to half.
            boolean idle = real.equals("half") && intrinsic.name().matches(".*\\.fp(ext|trunc)");
            if (isArithmetic(intrinsic) && !idle)
                subjects.put(intrinsic.name(), new IntrinsicSubjects(intrinsic, real, integer, lanes).function());
        }
        return subjects;
    }

    /** One module with those of 32 bits, but for the intrinsics whose names match a pattern. */
    public static String module(int lanes, String except) {
        Map<String, String> subjects = of("float", "i32", lanes);
        subjects.keySet().removeIf(name -> name.matches(except));
        return String.join("", subjects.values());
    }

    /** The same with a kernel for each function, which reads two words from its first buffer and writes one to its second. */
    public static String kernels(int lanes, String except) {
        String module = module(lanes, except);
        StringBuilder kernels = new StringBuilder(module.replace("define ", "define internal "));
        Pattern.compile("@of_(\\w+)")
                .matcher(module)
                .results()
                .forEach(subject -> kernels.append("""
                define spir_kernel void @NAME_kernel(ptr addrspace(1) %in, ptr addrspace(1) %out) {
                entry:
                  br label %loop
                loop:
                  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
                  %next = add i32 %i, 1
                  %a.at = getelementptr i32, ptr addrspace(1) %in, i32 %i
                  %b.at = getelementptr i32, ptr addrspace(1) %in, i32 %next
                  %r.at = getelementptr i32, ptr addrspace(1) %out, i32 %i
                  %a = load i32, ptr addrspace(1) %a.at
                  %b = load i32, ptr addrspace(1) %b.at
                  %r = call i32 @of_NAME(i32 %a, i32 %b)
                  store i32 %r, ptr addrspace(1) %r.at
                  %more = icmp ult i32 %next, 60
                  br i1 %more, label %loop, label %end
                end:
                  ret void
                }
                """.replace("NAME", subject.group(1))));
        return kernels.toString();
    }

    /** Each of its matrices has two rows and two columns. */
    private boolean isMatrix() {
        return intrinsic.name().startsWith("llvm.matrix.");
    }

    private String function() {
        List<String> arguments = new ArrayList<>();
        for (String parameter : intrinsic.parameters()) arguments.add(argument(parameter, arguments.size()));
        List<String> results = intrinsic.result().stream().map(this::type).toList();
        if (intrinsic.name().endsWith("fptrunc")) results = List.of(shaped("half"));
        String returned = results.size() == 1 ? results.get(0) : "{ " + String.join(", ", results) + " }";
        String flags =
                results.get(0).contains(real) && results.stream().distinct().count() == 1 ? "afn " : "";
        String call =
                emit("call " + flags + returned + " @" + intrinsic.name() + "(" + String.join(", ", arguments) + ")");
        String digest = "0";
        for (int i = 0; i < results.size(); i++) {
            String type = results.get(i);
            String result = results.size() == 1 ? call : emit("extractvalue " + returned + " " + call + ", " + i);
            for (int lane = 0; lane < (type.startsWith("<") ? lanes : 1); lane++) {
                String scalar =
                        type.startsWith("<") ? emit("extractelement " + type + " " + result + ", i32 " + lane) : result;
                digest = emit("add i32 " + emit("mul i32 " + digest + ", 31") + ", " + asWord(element(type), scalar));
            }
        }
        String name = intrinsic.name().substring("llvm.".length()).replace('.', '_');
        return "define i32 @of_" + name + "(i32 %a, i32 %b) {\n" + body + "  ret i32 " + digest + "\n}\n";
    }

    private String type(String pattern) {
        return switch (pattern) {
            case "anyfloat", "anyfloatvector" -> shaped(real);
            case "anyint", "anyintvector", "any" -> shaped(integer);
            case "i1s" -> shaped("i1");
            case "lane" -> element(type("T"));
            case "T" -> {
                List<String> all = new ArrayList<>(intrinsic.result());
                all.addAll(intrinsic.parameters());
                yield type(all.stream()
                        .filter(each -> each.startsWith("any"))
                        .findFirst()
                        .orElseThrow());
            }
            default -> pattern;
        };
    }

    private String shaped(String scalar) {
        return lanes == 1 ? scalar : "<" + lanes + " x " + scalar + ">";
    }

    private static String element(String type) {
        return type.replaceAll("<\\d+ x |>", "");
    }

    private String argument(String pattern, int index) {
        if (pattern.equals("metadata")) {
            if (index == intrinsic.parameters().size() - 1) return "metadata !\"fpexcept.ignore\"";
            return intrinsic.name().contains("fcmp") ? "metadata !\"ole\"" : "metadata !\"round.dynamic\"";
        }
        if (pattern.endsWith("!"))
            return Map.of("i1!", "i1 false", "i32!", isMatrix() ? "i32 2" : "i32 104", "double!", "double 0.5")
                    .get(pattern);
        String type = type(pattern);
        if (index == 1 && intrinsic.name().endsWith("powi")) type = "i32";
        if (intrinsic.name().endsWith("fpext")) type = shaped("half");
        if (!type.startsWith("<")) return type + " " + operand(type, index, index);
        String vector = "poison";
        for (int lane = 0; lane < lanes; lane++) {
            String scalar = element(type) + " " + operand(element(type), index, index + lane);
            vector = emit("insertelement " + type + " " + vector + ", " + scalar + ", i32 " + lane);
        }
        return type + " " + vector;
    }

    /** A value within the intrinsic's domain. {@code variant} picks what it is made of. */
    private String operand(String type, int index, int variant) {
        String name = intrinsic.name();
        String word = variant % 3 == 2 ? emit("sub i32 %b, %a") : variant % 3 == 0 ? "%a" : "%b";
        if (type.startsWith("i")) {
            if (index == 1 && name.matches(".*(powi|ldexp)")) word = emit("srem i32 " + word + ", 4");
            if (index == 1 && name.endsWith("shl.sat")) word = emit("and i32 " + word + ", 7");
            if (name.endsWith("tofp")) word = emit("and i32 " + word + ", 63");
            return type.equals("i32")
                    ? word
                    : emit((type.equals("i64") ? "sext" : "trunc") + " i32 " + word + " to " + type);
        }
        boolean positive = index == 0 ? name.matches(".*(sqrt|log\\d*|powi?|fptoui)") : name.matches(".*(fdiv|frem)");
        word = positive
                ? emit("add i32 " + emit("urem i32 " + word + ", 6") + ", 1")
                : emit("srem i32 " + word + ", 7");
        // Where both are zero, Vulkan leaves the angle open.
        if (index == 1 && name.endsWith("atan2")) word = emit("or i32 " + word + ", 1");
        String unit = name.matches("llvm\\.(asin|acos|tan)") ? "0.125" : "0.5";
        return emit("fmul " + type + " " + emit("sitofp i32 " + word + " to " + type) + ", " + unit);
    }

    /** The odd addend keeps the round results of exact operands away from the cut. */
    private String asWord(String type, String value) {
        if (type.equals("i32")) return value;
        if (type.startsWith("i"))
            return emit((type.equals("i64") ? "trunc " : "zext ") + type + " " + value + " to i32");
        String scaled = emit("fmul " + type + " " + value + ", 256.0");
        return emit("fptosi " + type + " " + emit("fadd " + type + " " + scaled + ", 0.28125") + " to i32");
    }

    private String emit(String instruction) {
        body.append("  %v" + values + " = " + instruction + "\n");
        return "%v" + values++;
    }
}
