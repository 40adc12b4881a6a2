package dev.lowerscope.run.machine;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.constant.IntegerMath;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.List;

/** Where the scalars of a value lie in memory: one cell for each slot of its {@link Reg}. */
public record Layout(Type type, List<Cell> cells, long size) {
    /**
     * Up to 64 bits.
     *
     * @param shift the bits before it in its first byte, for a lane that is packed with others; -1 if it has its bytes to itself
     */
    public record Cell(long offset, int shift, int bits, Type content) {
        public int bytes() {
            return (Math.max(0, shift) + bits + 7) / 8;
        }

        public long load(Frame frame, Region region, long base) {
            long whole = region.load(frame, base + offset, bytes(), content);
            long value = IntegerMath.wrap(whole >>> Math.max(0, shift), bits);
            return isNarrowPointer() ? frame.machine().memory.widen(value) : value;
        }

        public void store(Frame frame, Region region, long base, long value, int poison) {
            long whole = isNarrowPointer() ? frame.machine().memory.narrow(value) : IntegerMath.wrap(value, bits);
            int cause = poison;
            // Packed lanes are stored in order, so the bits below a lane are those of the lanes before it.
            if (shift > 0) {
                whole = whole << shift | IntegerMath.wrap(region.load(frame, base + offset, 1, BasicType.VOID), shift);
                cause = Math.max(cause, frame.loaded);
            }
            region.store(frame, base + offset, bytes(), whole, cause, content);
        }

        private boolean isNarrowPointer() {
            return bits < Long.SIZE && content.isPointer();
        }
    }

    public static Layout of(Type type, DataLayout layout) {
        Reg.slotsOf(type);
        List<Cell> cells = new ArrayList<>();
        add(cells, type, 0, layout);
        return new Layout(type, cells, layout.size(type));
    }

    /** For a scalar or a vector whose lanes follow each other. */
    public static Layout packed(Type type) {
        List<Cell> cells = new ArrayList<>();
        int bits = type.scalarBits() == 0 ? Long.SIZE : (int) DataLayout.alignUp(type.scalarBits(), 8);
        for (int i = 0; i < type.lanes(); i++)
            addScalar(cells, type.scalar(), (long) i * bits / 8, type.scalarBits() == 0 ? bits : type.scalarBits());
        return new Layout(type, cells, (long) type.lanes() * bits / 8);
    }

    private static void add(List<Cell> cells, Type type, long offset, DataLayout layout) {
        if (type.isVector() && type.scalarBits() % 8 != 0) {
            long width = type.scalarBits();
            if (width > 56) throw Rejection.unsupported("cannot run " + type + " in memory");
            for (int i = 0; i < type.lanes(); i++)
                cells.add(new Cell(offset + i * width / 8, (int) (i * width % 8), (int) width, type.scalar()));
        } else if (type.isVector() || type.isAggregate()) {
            for (int i = 0;
                    i < type.memberCount()
                            && Reg.slotsOf(type.parts().get(0)) + type.parts().size() > 1;
                    i++) add(cells, requireNonNull(type.member(i)), offset + layout.offset(type, i), layout);
        } else if (Reg.slotsOf(type) > 0) {
            addScalar(cells, type, offset, type.bits() == 0 ? 8 * layout.storeSize(type) : type.bits());
        }
    }

    private static void addScalar(List<Cell> cells, Type scalar, long offset, long bits) {
        for (long done = 0; done < bits; done += Long.SIZE)
            cells.add(new Cell(offset + done / 8, -1, (int) Math.min(Long.SIZE, bits - done), scalar));
    }

    /** The cells of a member that lies at an offset. */
    public List<Cell> movedBy(long distance) {
        return cells.stream()
                .map(cell -> new Cell(cell.offset + distance, cell.shift, cell.bits, cell.content))
                .toList();
    }

    public void load(Frame frame, Region region, long offset, Reg into) {
        for (int i = 0; i < cells.size(); i++)
            frame.set(into.slot(i), cells.get(i).load(frame, region, offset), frame.loaded);
    }

    public void store(Frame frame, Region region, long offset, Reg value) {
        for (int i = 0; i < cells.size(); i++)
            cells.get(i).store(frame, region, offset, frame.values[value.slot(i)], frame.poison[value.slot(i)]);
    }
}
