package dev.lowerscope.tests.value;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The variables and buffers of a random shader, and random ways into them. No thread writes what another reads. */
public final class ShaderMemory {
    public static final int THREADS = 8;

    /** An expression of type {@code uint}, and its value in each thread. */
    record Term(String text, IntUnaryOperator value) {}

    /** An expression that names memory, and the number of its first scalar in each thread. */
    record Place(String text, Shape shape, List<Long> scalars, IntUnaryOperator start) {
        long get(int thread, int scalar) {
            return scalars.get(start.applyAsInt(thread) + scalar);
        }

        Place member(String suffix, IntUnaryOperator index, Shape member) {
            return new Place(
                    text + suffix,
                    member,
                    scalars,
                    thread -> start.applyAsInt(thread)
                            + shape.members().stream()
                                    .limit(index.applyAsInt(thread))
                                    .mapToInt(part -> part.scalars().size())
                                    .sum());
        }
    }

    /**
     * A resource of the shader.
     *
     * @param register such as {@code u3}; its number is the binding, which the elements of an array share
     * @param scalars what it holds; running the shader changes them
     */
    public record Buffer(String register, Shape shape, List<Long> scalars) {
        public boolean isCBuffer() {
            return register.startsWith("b");
        }

        public int binding() {
            return Integer.parseInt(register.substring(1));
        }

        public ByteBuffer bytes() {
            List<Shape.Cell> cells = new ArrayList<>();
            int size = shape.layOut(0, isCBuffer(), cells);
            ByteBuffer bytes = ByteBuffer.allocate((size + 15) / 16 * 16).order(ByteOrder.LITTLE_ENDIAN);
            for (int i = 0; i < cells.size(); i++) cells.get(i).write(bytes, scalars.get(i));
            return bytes;
        }

        /** The scalars that the bytes hold otherwise. Padding may hold anything. */
        public List<String> differences(ByteBuffer bytes) {
            List<Shape.Cell> cells = new ArrayList<>();
            shape.layOut(0, isCBuffer(), cells);
            ByteBuffer expected = bytes();
            return cells.stream()
                    .filter(cell -> !cell.in(bytes).equals(cell.in(expected)))
                    .map(cell -> "%s at byte %d is %s, not %s"
                            .formatted(register, cell.offset(), cell.in(bytes), cell.in(expected)))
                    .toList();
        }
    }

    final StringBuilder globals = new StringBuilder();
    final StringBuilder locals = new StringBuilder();
    final List<Buffer> buffers = new ArrayList<>();

    private final Random random;
    private final Supplier<Term> indices;
    private final List<Shape> structs = new ArrayList<>();
    private final List<Supplier<Place>> readable = new ArrayList<>();
    private final List<Supplier<Place>> writable = new ArrayList<>();

    ShaderMemory(Random random, Supplier<Term> indices, boolean forClang22) {
        this.random = random;
        this.indices = indices;
        for (int i = 0; i < 2; i++) {
            structs.add(struct("S" + i));
            globals.append("struct S" + i + " { " + structs.get(i).fields() + "};\n");
        }
        declareCBuffer(forClang22 ? plainFields() : struct(""));
        List<Shape> elements = List.of(structs.get(0), structs.get(1), Shape.random(random, List.of(), false));
        for (Shape element : elements) {
            declareInput(element);
            declareOutputs(element);
        }
        declareOwn("", elements.get(random.nextInt(3)).times(4));
        declareOwn("", Shape.UINT.times(8));
        declareOwn("static", Shape.random(random, structs, true));
        declareOwn("groupshared", elements.get(2).times(2));
        readable.addAll(writable);
    }

    private Shape struct(String name) {
        return new Shape(
                Shape.Form.STRUCT,
                name,
                Stream.generate(() -> Shape.random(random, structs, true))
                        .limit(2L + random.nextInt(3))
                        .toList());
    }

    /** In a cbuffer, clang 22 takes a struct's padding for its members, and aligns Vulkan's vectors further than Direct3D does. */
    private Shape plainFields() {
        List<Shape> members = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            Shape member = Stream.generate(() -> Shape.random(random, List.of(), true))
                    .filter(shape -> !shape.name().matches("uint64_t[34]"))
                    .findFirst()
                    .orElseThrow();
            if (member.form() == Shape.Form.VECTOR && i > 0)
                members.add(Shape.UINT.lanes(4).times(1));
            members.add(member);
        }
        return new Shape(Shape.Form.STRUCT, "", members);
    }

    private List<Long> filled(Shape shape) {
        return shape.scalars().stream()
                .map(scalar -> scalar.narrow(random.nextLong()))
                .collect(toCollection(ArrayList::new));
    }

    private void declareCBuffer(Shape all) {
        Place place = new Place("", all, filled(all), thread -> 0);
        globals.append("cbuffer Constants : register(b0) { " + all.fields() + "};\n");
        buffers.add(new Buffer("b0", all, place.scalars()));
        for (int twice = 0; twice < 2; twice++) readable.add(() -> field(place, ""));
    }

    private void declareInput(Shape element) {
        String name = "In" + buffers.size();
        Buffer buffer = new Buffer("t" + buffers.size(), element.times(5), filled(element.times(5)));
        globals.append(
                "StructuredBuffer<" + element.name() + "> " + name + " : register(" + buffer.register() + ");\n");
        buffers.add(buffer);
        readable.add(() -> element(new Place(name, buffer.shape(), buffer.scalars(), thread -> 0)));
    }

    /** An array of two buffers. The optimizer merges accesses to them into one. */
    private void declareOutputs(Shape element) {
        String name = "Out" + buffers.size();
        String register = "u" + buffers.size();
        Shape each = element.times(THREADS);
        Place pair = new Place(name, each.times(2), filled(each.times(2)), thread -> 0);
        globals.append("RWStructuredBuffer<" + element.name() + "> " + name + "[2] : register(" + register + ");\n");
        int size = each.scalars().size();
        for (int i = 0; i < 2; i++)
            buffers.add(new Buffer(register, each, pair.scalars().subList(i * size, (i + 1) * size)));
        Supplier<Place> own = () -> {
            Term which = index(2);
            String text = which.text().length() == 1 ? which.text() : "NonUniformResourceIndex(" + which.text() + ")";
            return pair.member("[" + text + "]", which.value(), each).member("[t]", thread -> thread, element);
        };
        writable.addAll(List.of(own, own));
    }

    /** Each thread has one, and starts it with constants. */
    private void declareOwn(String storage, Shape shape) {
        String name = "own" + writable.size();
        List<Long> first = random.nextInt(3) == 0
                ? Collections.nCopies(shape.scalars().size(), 0L)
                : random.longs(shape.scalars().size(), 0, 1000).boxed().toList();
        String list = first.stream().map(String::valueOf).collect(joining(", "));
        String values = " = " + (shape.form() == Shape.Form.SCALAR ? list : "{" + list + "}") + ";\n";
        boolean isShared = storage.equals("groupshared");
        if (isShared) {
            globals.append("groupshared " + shape.times(THREADS).declare(name) + ";\n");
            locals.append(shape.declare("first") + values + name + "[t] = first;\n");
        } else {
            (storage.isEmpty() ? locals : globals).append(storage + " " + shape.declare(name) + values);
        }
        List<Long> scalars = Collections.nCopies(THREADS, first).stream()
                .flatMap(List::stream)
                .collect(toCollection(ArrayList::new));
        writable.add(() -> new Place(name + (isShared ? "[t]" : ""), shape, scalars, thread -> thread * first.size()));
    }

    Place anyReadable() {
        return readable.get(random.nextInt(readable.size())).get();
    }

    Place anyWritable() {
        return writable.get(random.nextInt(writable.size())).get();
    }

    /** Some member of the place, one level down. */
    Place inside(Place place) {
        return place.shape().form() == Shape.Form.STRUCT ? field(place, ".") : element(place);
    }

    Place scalarIn(Place place) {
        return place.shape().form() == Shape.Form.SCALAR ? place : scalarIn(inside(place));
    }

    private Place field(Place struct, String dot) {
        int number = random.nextInt(struct.shape().members().size());
        return struct.member(
                dot + "m" + number, thread -> number, struct.shape().members().get(number));
    }

    private Place element(Place sequence) {
        Term index = index(sequence.shape().members().size());
        boolean isSwizzle =
                sequence.shape().form() == Shape.Form.VECTOR && index.text().length() == 1;
        String suffix = isSwizzle ? "." + "xyzw".charAt(index.value().applyAsInt(0)) : "[" + index.text() + "]";
        return sequence.member(suffix, index.value(), sequence.shape().members().get(0));
    }

    private Term index(int length) {
        int constant = random.nextInt(length);
        if (random.nextBoolean()) return new Term("" + constant, thread -> constant);
        Term any = indices.get();
        return new Term(
                any.text() + " % " + length + "u",
                thread -> Integer.remainderUnsigned(any.value().applyAsInt(thread), length));
    }
}
