package dev.lowerscope.run.llvm;

import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What those of LLVM's intrinsics do that work on memory or on the thread. */
final class MemoryIntrinsics {
    private MemoryIntrinsics() {}

    /** Null if the name, which is without {@code llvm.}, is none of them. */
    static @Nullable Reg compile(Call call, String name) {
        Coder code = call.code();
        return switch (name) {
            case "trap", "ubsantrap" -> Reg.noneAfter(code::trap);
            case "stacksave" -> code.constant(call.type(), 0);
            case "stackrestore" -> Reg.VOID;
            case "memcpy", "memmove", "memcpy.inline" ->
                Reg.noneAfter(() -> code.copy(call.argument(0), call.argument(1), call.argument(2)));
            case "memset", "memset.inline" ->
                Reg.noneAfter(() -> code.fill(call.argument(0), call.argument(1), call.argument(2)));
            case "ptrmask" -> code.and(call.argument(0), code.resize(call.argument(1), IntType.I64, true));
            case "masked.load", "masked.gather", "masked.expandload" -> load(call, name);
            case "masked.store", "masked.scatter", "masked.compressstore" -> store(call, name);
            default -> null;
        };
    }

    /** Before LLVM 22 an alignment precedes the mask, so these count from the end. */
    private static Reg load(Call call, String name) {
        Reg mask = call.argument(call.count() - 2);
        Reg otherwise = call.argument(call.count() - 1);
        Layout lane = call.values().layout(otherwise.scalar());
        List<Reg> addresses = addresses(call.code(), name, call.argument(0), mask, lane);
        return Reg.vector(IntStream.range(0, addresses.size())
                .mapToObj(i -> call.code().load(lane, addresses.get(i), mask.lane(i), otherwise.lane(i)))
                .toList());
    }

    private static Reg store(Call call, String name) {
        Reg value = call.argument(0);
        Reg mask = call.argument(call.count() - 1);
        Layout lane = call.values().layout(value.scalar());
        List<Reg> addresses = addresses(call.code(), name, call.argument(1), mask, lane);
        for (int i = 0; i < addresses.size(); i++)
            call.code().store(lane, addresses.get(i), value.lane(i), mask.lane(i));
        return value;
    }

    private static List<Reg> addresses(Coder code, String name, Reg pointer, Reg mask, Layout lane) {
        if (pointer.type().isVector()) return pointer.lanes();
        if (lane.type().bits() % 8 != 0) throw Rejection.unsupported("cannot run a masked access of " + lane.type());
        boolean dense = name.contains("expand") || name.contains("compress");
        long stride = lane.type().bits() == 0 ? lane.size() : lane.type().bits() / 8;
        List<Reg> addresses = new ArrayList<>();
        Reg next = pointer;
        for (Reg enabled : mask.lanes()) {
            addresses.add(next);
            next = dense
                    ? code.advance(next, code.resize(enabled, IntType.I32, false), stride)
                    : code.advance(next, stride);
        }
        return addresses;
    }
}
