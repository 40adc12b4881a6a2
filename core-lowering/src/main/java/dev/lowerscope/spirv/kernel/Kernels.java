package dev.lowerscope.spirv.kernel;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.ExecutionModes;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.transform.flow.Branching;
import dev.lowerscope.transform.flow.Structors;
import java.util.List;

/** A module's kernels, and the two that run before and after the others. */
public final class Kernels {

    private static final String CONVENTION = "spir_kernel";

    /** The N of its SPIR-V 1.N. Other drivers need not run an initializer, and PoCL runs no kernel of a module with one. */
    private static final int OPENCL_2_2 = 2;

    private Kernels() {}

    public static boolean isKernel(Function function) {
        return !function.isDeclaration() && function.convention().equals(CONVENTION);
    }

    /** Adds a kernel that only returns. */
    static Function add(IrModule module, String name, List<Type> parameters, Origin origin) {
        FunctionType signature = new FunctionType(BasicType.VOID, parameters, false);
        Function kernel = new Function(module.pointerTo(signature, 0), signature);
        kernel.setName(name);
        kernel.setConvention(CONVENTION);
        kernel.setOrigin(origin);
        module.add(kernel);
        Block body = new Block(kernel);
        body.setOrigin(origin);
        kernel.append(body);
        Branching.terminate(body, Opcode.RET, List.of(), origin);
        return kernel;
    }

    /** SPIR-V gives several initializers no order, so one kernel calls all the constructors, and one all the destructors. */
    public static void addInitializerAndFinalizer(PassContext context, Environment environment) {
        addCaller(context, environment, Structors.CONSTRUCTORS, "_GLOBAL__init", "Initializer");
        addCaller(context, environment, Structors.DESTRUCTORS, "_GLOBAL__fini", "Finalizer");
    }

    private static void addCaller(
            PassContext context, Environment environment, Structors kind, String name, String mode) {
        IrModule module = context.module();
        List<Function> functions = kind.take(module);
        if (functions.isEmpty()) return;
        Origin origin = context.origin(functions.get(0).span(), mode);
        if (environment.version() != OPENCL_2_2) {
            context.refuse(
                    origin.span(),
                    new Rejection(
                            SpirvKind.VERSION,
                            "@" + functions.get(0).label() + " needs the execution mode " + mode
                                    + ", which only OpenCL 2.2 runs",
                            "choose its SPIR-V 1.2, or take the function off the list and run it as a kernel"));
            return;
        }
        Function kernel = add(module, name, List.of(), origin);
        kind.callIn(context, kernel, functions);

        ExecutionModes.add(context, kernel, environment.grammar().get("ExecutionMode", mode));
    }
}
