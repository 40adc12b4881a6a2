package dev.lowerscope.image;

import static java.util.stream.Collectors.toMap;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.F_NEW;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.V17;

import java.io.IOException;
import java.lang.invoke.MethodType;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes into the jar the code that Java would otherwise generate in every process: a class for each lambda, and the {@code equals} and
 * {@code hashCode} of each record. That is a quarter of a short run. The build starts it as a source file, once the jar is made.
 */
public final class Desugarer {
    private static final Type OBJECT = Type.getType(Object.class);
    private static final Type OBJECTS = Type.getType(Objects.class);
    private static final String INSTANCE = "instance";

    /** The class of each primitive's boxes. */
    private static final Map<Type, Type> BOXES = Stream.of(
                    boolean.class,
                    byte.class,
                    char.class,
                    short.class,
                    int.class,
                    long.class,
                    float.class,
                    double.class)
            .collect(toMap(
                    Type::getType,
                    primitive ->
                            Type.getType(MethodType.methodType(primitive).wrap().returnType())));

    private final Map<String, ClassNode> classes = new TreeMap<>();

    private Desugarer() {}

    public static void main(String[] jar) throws IOException {
        // Inflating the classes would take a twentieth of a start.
        try (FileSystem files = FileSystems.newFileSystem(Path.of(jar[0]), Map.of("compressionMethod", "STORED"))) {
            rewrite(files.getPath("/"), "dev/lowerscope");
        }
    }

    /** Rewrites the classes in a folder of a class path. */
    static void rewrite(Path root, String folder) throws IOException {
        Desugarer desugarer = new Desugarer();
        try (Stream<Path> files = Files.walk(root.resolve(folder))) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".class")).toList()) {
                ClassNode read = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(read, 0);
                desugarer.classes.put(read.name, read);
            }
        }
        List.copyOf(desugarer.classes.values()).forEach(desugarer::desugar);
        for (ClassNode each : desugarer.classes.values()) {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            each.accept(writer);
            Files.write(root.resolve(each.name + ".class"), writer.toByteArray());
        }
    }

    private void desugar(ClassNode host) {
        int lambdas = 0;
        for (MethodNode method : host.methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (!(instruction instanceof InvokeDynamicInsnNode site)) continue;
                if (site.bsm.getName().equals("metafactory")) {
                    ClassNode lambda = lambda(host, host.name + "$$Lambda$" + lambdas++, site);
                    method.instructions.set(site, new MethodInsnNode(INVOKESTATIC, lambda.name, "of", site.desc));
                } else if (site.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")
                        && !site.name.equals("toString")) {
                    method.instructions.clear();
                    method.localVariables = null;
                    GeneratorAdapter code = new GeneratorAdapter(method, method.access, method.name, method.desc);
                    List<Handle> fields = Stream.of(site.bsmArgs)
                            .skip(2)
                            .map(Handle.class::cast)
                            .toList();
                    if (site.name.equals("equals")) writeEquals(code, Type.getObjectType(host.name), fields);
                    else writeHashCode(code, Type.getObjectType(host.name), fields);
                    break;
                }
            }
        }
    }

    /** A class whose static {@code of} takes what the site captures. It joins the host's nest, to call what is private there. */
    private ClassNode lambda(ClassNode host, String name, InvokeDynamicInsnNode site) {
        ClassNode lambda = new ClassNode();
        String[] interfaces = {Type.getReturnType(site.desc).getInternalName()};
        lambda.visit(V17, ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC, name, null, OBJECT.getInternalName(), interfaces);
        lambda.visitNestHost(Objects.requireNonNullElse(host.nestHostClass, host.name));
        classes.get(lambda.nestHostClass).visitNestMember(name);
        classes.put(name, lambda);
        writeFactory(lambda, site);
        writeCall(lambda, site);
        return lambda;
    }

    private static void writeFactory(ClassNode lambda, InvokeDynamicInsnNode site) {
        Type self = Type.getObjectType(lambda.name);
        Type[] captured = Type.getArgumentTypes(site.desc);
        Method constructor = new Method("<init>", Type.VOID_TYPE, captured);
        GeneratorAdapter code = new GeneratorAdapter(ACC_PRIVATE, constructor, null, null, lambda);
        code.loadThis();
        code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
        for (int i = 0; i < captured.length; i++) {
            lambda.visitField(ACC_PRIVATE | ACC_FINAL, "captured" + i, captured[i].getDescriptor(), null, null);
            code.loadThis();
            code.loadArg(i);
            code.putField(self, "captured" + i, captured[i]);
        }
        code.returnValue();

        // As in Java's own, a lambda that captures nothing is made once.
        boolean once = captured.length == 0;
        Method factory = new Method("of", site.desc);
        code = new GeneratorAdapter(
                ACC_STATIC, once ? Method.getMethod("void <clinit>()") : factory, null, null, lambda);
        code.newInstance(self);
        code.dup();
        code.loadArgs();
        code.invokeConstructor(self, constructor);
        if (once) {
            lambda.visitField(ACC_PRIVATE | ACC_STATIC | ACC_FINAL, INSTANCE, self.getDescriptor(), null, null);
            code.putStatic(self, INSTANCE, self);
            code.returnValue();
            code = new GeneratorAdapter(ACC_STATIC, factory, null, null, lambda);
            code.getStatic(self, INSTANCE, self);
        }
        code.returnValue();
    }

    /** The interface's method, which passes what was captured and then its own arguments to the body. */
    private static void writeCall(ClassNode lambda, InvokeDynamicInsnNode site) {
        Type erased = (Type) site.bsmArgs[0];
        Handle body = (Handle) site.bsmArgs[1];
        Type instantiated = (Type) site.bsmArgs[2];
        GeneratorAdapter code =
                new GeneratorAdapter(ACC_PUBLIC, new Method(site.name, erased.getDescriptor()), null, null, lambda);
        Type owner = Type.getObjectType(body.getOwner());
        List<Type> parameters = new ArrayList<>(Arrays.asList(Type.getArgumentTypes(body.getDesc())));
        Type result = Type.getReturnType(body.getDesc());
        int call = body.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
        switch (body.getTag()) {
            case H_INVOKESTATIC -> call = INVOKESTATIC;
            case H_NEWINVOKESPECIAL -> {
                call = INVOKESPECIAL;
                result = owner;
                code.newInstance(owner);
                code.dup();
            }
            default -> parameters.add(0, owner);
        }
        Type[] captured = Type.getArgumentTypes(site.desc);
        for (int i = 0; i < captured.length; i++) {
            code.loadThis();
            code.getField(Type.getObjectType(lambda.name), "captured" + i, captured[i]);
        }
        for (int i = 0; i < erased.getArgumentCount(); i++) {
            Type actual = instantiated.getArgumentTypes()[i];
            code.loadArg(i);
            convert(code, erased.getArgumentTypes()[i], actual);
            convert(code, actual, parameters.get(captured.length + i));
        }
        code.visitMethodInsn(call, body.getOwner(), body.getName(), body.getDesc(), body.isInterface());
        // A return without a value drops what is on the stack.
        if (erased.getReturnType().getSort() != Type.VOID) convert(code, result, erased.getReturnType());
        code.returnValue();
    }

    /** Casts, boxes, unboxes or widens the value on the stack. */
    private static void convert(GeneratorAdapter code, Type from, Type to) {
        if (from.equals(to)) return;
        if (!BOXES.containsKey(to)) {
            if (BOXES.containsKey(from)) code.valueOf(from);
            else code.checkCast(to);
        } else if (BOXES.containsKey(from)) {
            code.cast(from, to);
        } else if (from.equals(Type.getType(Character.class))) {
            code.unbox(Type.CHAR_TYPE);
            code.cast(Type.CHAR_TYPE, to);
        } else {
            code.unbox(to);
        }
    }

    private static void writeEquals(GeneratorAdapter code, Type self, List<Handle> fields) {
        Label unequal = code.newLabel();
        code.loadArg(0);
        code.instanceOf(self);
        code.ifZCmp(GeneratorAdapter.EQ, unequal);
        for (Handle field : fields) {
            Type type = Type.getType(field.getDesc());
            code.loadThis();
            code.getField(self, field.getName(), type);
            code.loadArg(0);
            code.checkCast(self);
            code.getField(self, field.getName(), type);
            Type box = BOXES.get(type);
            if (box == null) code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
            else code.invokeStatic(box, new Method("compare", Type.INT_TYPE, new Type[] {type, type}));
            code.ifZCmp(box == null ? GeneratorAdapter.EQ : GeneratorAdapter.NE, unequal);
        }
        code.push(true);
        code.returnValue();
        code.mark(unequal);
        code.visitFrame(F_NEW, 0, new Object[0], 0, new Object[0]);
        code.push(false);
        code.returnValue();
    }

    /** Java's own sum, so that hash tables keep the order that the tests have seen. */
    private static void writeHashCode(GeneratorAdapter code, Type self, List<Handle> fields) {
        code.push(0);
        for (Handle field : fields) {
            Type type = Type.getType(field.getDesc());
            code.push(31);
            code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
            code.loadThis();
            code.getField(self, field.getName(), type);
            Type[] parameter = {BOXES.containsKey(type) ? type : OBJECT};
            code.invokeStatic(BOXES.getOrDefault(type, OBJECTS), new Method("hashCode", Type.INT_TYPE, parameter));
            code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
        }
        code.returnValue();
    }
}
