package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.hlsl.TextureCall;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.memory.AddressChains;
import dev.lowerscope.transform.memory.Pointer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The pass {@code spirv-legalize-pointers}, which traces pointers.
 *
 * <p><b>Why.</b> An LLVM pointer is a number: it can move by any count of bytes, pass through a phi, and be read as any type. A
 * Vulkan pointer is a path of members from one variable, has that member's type, and cannot be merged. Clang starts with such
 * paths, but the optimizer turns them into byte offsets, merges them, and joins neighbouring accesses.
 *
 * <p><b>How.</b> No old pointer is kept. Each access gets a new path, built from integers:
 *
 * <ol>
 *   <li>{@link Places} follows the pointer back to its variables or buffers, and gives its {@link Place}: which of them, which
 *       element, which byte. A phi of pointers becomes phis of those numbers.
 *   <li>{@link Views} sees all accesses first, and makes a variable an array of words where its own type will not do.
 *   <li>{@link Paths} goes down the type to that byte, one {@link Descent} at a time. {@link Ranges} bounds each index, and so
 *       tells which members the offset can reach. Where it can reach several, the access becomes a switch.
 *   <li>{@link Pieces} cuts an access that is not exactly one member, and {@link Gaps} serves one that lands in padding.
 * </ol>
 *
 * <p>A pointer that comes from memory or from an integer cannot be traced, and is an error.
 */
public final class LogicalPointers {
    /** Storage buffers, uniform buffers and push constants lie in this address space and the next two. */
    private static final int FIRST_BUFFER_SPACE = 11;

    private static final Set<String> HANDLE_USES =
            Set.of(Resources.UPDATE_COUNTER, Resources.LOAD_TEXEL, Resources.STORE_TEXEL);

    private final PassContext context;
    private final Places places;
    private final Views views;
    private final Gaps gaps;
    private final Paths paths;

    private LogicalPointers(PassContext context) {
        Scalars scalars = new Scalars(context.layout(), new Ranges());
        this.context = context;
        this.places = new Places(context);
        this.views = new Views(context, scalars);
        this.gaps = new Gaps(context);
        this.paths = new Paths(context, scalars, gaps);
    }

    public static void run(PassContext context) {
        AddressChains.shorten(context, space -> true);
        List<Instruction> before = context.module().definitions().stream()
                .flatMap(function -> ControlFlow.instructionsInOrder(function).stream())
                .toList();
        new LogicalPointers(context).rewrite(before);
        before.stream().filter(LogicalPointers::isOldAddress).forEach(Instruction::erase);
        context.module().definitions().forEach(function -> DeadCode.sweep(function.instructions()));
    }

    /** Whether the access goes to a variable that is made of what it moves, and so needs no view of the bits. */
    public static boolean isOfOwnType(Instruction access, DataLayout layout) {
        Type object = Pointer.of(access.pointer(), layout).objectType();
        return object != null && contains(object, access.accessedType());
    }

    /** Whether a load or store of a bool is known to reach a buffer, or a variable that holds no bools. */
    public static boolean isBoolInBytes(Instruction access, DataLayout layout) {
        Type object = Pointer.of(access.pointer(), layout).objectType();
        return object == null
                ? access.pointer().type().addressSpace() >= FIRST_BUFFER_SPACE
                : !contains(object, IntType.I1);
    }

    private static boolean contains(Type whole, Type part) {
        return whole.holds(member -> member.equals(part) || member.scalar().equals(part));
    }

    private void rewrite(List<Instruction> inOrder) {
        List<Instruction> uses = new ArrayList<>();
        context.forEach(inOrder, use -> {
            if (PointerNumbers.needsThem(use)) use.operands().forEach(places::of);
            else if (isAccess(use)) views.note(use, placeOf(use));
            else return;
            uses.add(use);
        });
        PointerNumbers numbers = new PointerNumbers(context, places);
        // A place may have a load or a comparison as an index, and so is spent before that is replaced.
        context.forEachBackwards(uses, use -> {
            if (isAccess(use)) lower(use, placeOf(use));
            else numbers.lower(use);
        });
        gaps.settle((access, twin) ->
                paths.lower(access, places.of(access.pointer()).in(twin)));
    }

    private static boolean isAccess(Instruction instruction) {
        return (instruction.detail() instanceof Detail.Access && !instruction.is(Opcode.FENCE))
                || HANDLE_USES.contains(instruction.intrinsic())
                || TextureUses.isQuery(instruction.intrinsic())
                || TextureCall.is(instruction.intrinsic());
    }

    /** They may form cycles, so a sweep would not do. Whatever still uses one has been refused, or will be. */
    private static boolean isOldAddress(Instruction made) {
        if (!made.isPlaced()
                || made.is(Opcode.ALLOCA)
                || made.is(Opcode.LOAD)
                || (made.isCall() && !made.intrinsic().startsWith("llvm.spv.resource."))) return false;
        return made.type().isPointer() || Binding.isHandle(made.type());
    }

    private Place placeOf(Instruction access) {
        if (access.isCall()) return places.of(access.operand(0));
        if (access.accessedType().scalar().isPointer())
            throw Rejection.unsupported("Vulkan cannot keep a pointer in memory");
        return places.of(access.pointer());
    }

    private void lower(Instruction access, Place place) {
        if (place.roots().size() > 1) {
            Paths.branch(
                    context,
                    access,
                    place.choice(),
                    place.roots().size(),
                    (copy, number) -> lower(copy, place.in(place.roots().get(number))));
            return;
        }
        Place viewed = views.of(place);
        Place.Root root = viewed.root();
        if (root instanceof Place.Resource resource && TextureCall.is(access.intrinsic())) {
            read(
                    access,
                    new HandleUses(context, place, resource),
                    TextureCall.of(access).isLoad() ? null : places.of(access.operand(1)));
        } else if (root instanceof Place.Resource resource
                && (access.isCall() || resource.binding().holdsTexels())) {
            new HandleUses(context, place, resource).lower(access);
        } else if (access.isCall()) {
            throw new Rejection(SpirvKind.RESOURCE, "this is no handle of a resource");
        } else {
            if (!access.is(Opcode.LOAD)) HandleUses.requireWritable(root);
            if (access.isAtomic()
                    && !root.isShared()
                    && !(root instanceof Place.Variable variable && variable.isNull()))
                throw Rejection.unsupported("Vulkan has atomics only on storage buffers, images and workgroup memory");
            paths.lower(access, viewed);
        }
    }

    private void read(Instruction call, HandleUses texture, @Nullable Place sampler) {
        if (sampler == null || sampler.roots().size() == 1) texture.lowerRead(call, sampler);
        else
            Paths.branch(
                    context,
                    call,
                    sampler.choice(),
                    sampler.roots().size(),
                    (copy, number) ->
                            texture.lowerRead(copy, sampler.in(sampler.roots().get(number))));
    }
}
