package dev.lowerscope.run.llvm;

import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.Combiner;
import dev.lowerscope.run.code.Library;
import dev.lowerscope.run.code.ThreadQuery;
import dev.lowerscope.run.code.WaveOps;
import dev.lowerscope.run.machine.Collective;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.source.Words;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The intrinsics for HLSL's functions, threads and waves, by their names without a target's prefix. */
public final class ShaderIntrinsics {
    private static final Map<String, String> FUNCTIONS = Words.pairs(
            "saturate=saturate frac=frac rsqrt=rsqrt degrees=degrees radians=radians normalize=normalize cross=cross step=step reflect=reflect refract=refract faceforward=faceforward smoothstep=smoothstep length=length distance=distance lerp=mix nclamp=fclamp sclamp=s_clamp uclamp=u_clamp fdot=dot sdot=s_dot udot=u_dot imad=s_mad umad=u_mad");
    private static final Pattern COMBINING =
            Pattern.compile("wave\\.(reduce\\.|prefix\\.|)(u?)(sum|product|min|max|and|or|xor)");
    private static final Map<String, ThreadQuery> QUERIES = Map.ofEntries(
            Map.entry("thread.id", ThreadQuery.GLOBAL_ID),
            Map.entry("group.id", ThreadQuery.GROUP_ID),
            Map.entry("thread.id.in.group", ThreadQuery.LOCAL_ID),
            Map.entry("flattened.thread.id.in.group", ThreadQuery.LOCAL_INDEX),
            Map.entry("workgroup.size", ThreadQuery.GROUP_SIZE),
            Map.entry("global.size", ThreadQuery.GLOBAL_SIZE),
            Map.entry("global.offset", ThreadQuery.OFFSET),
            Map.entry("num.workgroups", ThreadQuery.GROUP_COUNT),
            Map.entry("num.subgroups", ThreadQuery.WAVE_COUNT),
            Map.entry("subgroup.id", ThreadQuery.WAVE_ID),
            Map.entry("subgroup.size", ThreadQuery.WAVE_WIDTH),
            Map.entry("subgroup.max.size", ThreadQuery.WAVE_WIDTH),
            Map.entry("wave.get.lane.count", ThreadQuery.WAVE_WIDTH),
            Map.entry("subgroup.local.invocation.id", ThreadQuery.LANE),
            Map.entry("wave.getlaneindex", ThreadQuery.LANE));

    private ShaderIntrinsics() {}

    /** Null if it is none of them. */
    public static @Nullable Reg compile(Call call, String name) {
        Coder code = call.code();
        Type type = call.type();
        if (FUNCTIONS.containsKey(name)) return call.library(FUNCTIONS.get(name));
        if (QUERIES.containsKey(name))
            return QUERIES.get(name).along(code, type, call.count() > 0 ? call.argument(0) : code.i32(0));
        if (name.endsWith(".memory.barrier")) return Reg.VOID;
        if (name.endsWith(".memory.barrier.with.group.sync"))
            return Reg.noneAfter(() -> code.barrier(Collective.Scope.GROUP));
        if (name.equals("discard"))
            return Reg.noneAfter(
                    () -> code.discardIf(call.count() > 0 ? call.argument(0) : code.constant(IntType.I1, 1)));
        if (name.equals("wave.is.first.lane")) return code.isFirstLane();
        if (call.arguments().isEmpty()) return null;
        Reg x = call.argument(0);
        if (name.startsWith("interlocked."))
            return code.atomic(
                    Combiner.named(name.substring("interlocked.".length())), Layout.packed(type), x, call.argument(1));
        return switch (name) {
            case "all" -> code.fold(code.isNonZero(x), code::and);
            case "any" -> code.fold(code.isNonZero(x), code::or);
            case "sign" ->
                x.scalar().isFloat()
                        ? code.toInteger(new Library(code).call("sign", x), type, true, true)
                        : call.library("s_sign");
            case "isinf", "isnan", "isfinite", "isnormal" -> code.is(name.substring(2), x);
            case "firstbitlow", "firstbituhigh", "firstbitshigh" ->
                code.firstBit(x, type, name.endsWith("high"), name.equals("firstbitshigh"));
            case "dot4add.i8packed", "dot4add.u8packed" ->
                code.add(
                        x,
                        code.dotOfBytes(
                                call.argument(1), name.contains(".i8"), call.argument(2), name.contains(".i8")));
            case "ddx", "ddy", "ddx.coarse", "ddy.coarse", "ddx.fine", "ddy.fine" ->
                code.derivative(x, name.startsWith("ddy"), name.endsWith("fine"));
            case "fwidth" -> code.width(x, false);
            default -> wave(call, name, x);
        };
    }

    private static @Nullable Reg wave(Call call, String name, Reg x) {
        Coder code = call.code();
        Matcher combining = COMBINING.matcher(name);
        if (combining.matches()) {
            Combiner combiner = Combiner.named(
                            combining.group(3).replace("sum", "add").replace("product", "mul"))
                    .on(x.type(), combining.group(2).isEmpty());
            return code.combine(
                    Collective.Scope.WAVE,
                    name.contains("prefix") ? WaveOps.Scan.EXCLUSIVE : WaveOps.Scan.REDUCE,
                    combiner,
                    x);
        }
        return switch (name) {
            case "wave.all" -> code.combine(Collective.Scope.WAVE, WaveOps.Scan.REDUCE, Combiner.AND, x);
            case "wave.any" -> code.combine(Collective.Scope.WAVE, WaveOps.Scan.REDUCE, Combiner.OR, x);
            case "wave.all.equal" -> code.allEqual(x);
            case "wave.active.countbits" -> code.countLanes(WaveOps.Scan.REDUCE, x);
            case "wave.prefix.bit.count", "subgroup.prefix.bit.count" -> code.countLanes(WaveOps.Scan.EXCLUSIVE, x);
            case "wave.ballot", "subgroup.ballot" -> code.ballot(x);
            case "wave.readlane" -> code.readLane(x, call.argument(1));
            case "quad.read.across.x" -> code.acrossQuad(x, 1);
            case "quad.read.across.y" -> code.acrossQuad(x, 2);
            case "quad.read.across.diagonal" -> code.acrossQuad(x, 3);
            default -> null;
        };
    }
}
