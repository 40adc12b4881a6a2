package dev.lowerscope.ir;

import dev.lowerscope.ir.type.Type;

/** A parameter of a function, as its body sees it. */
public final class Argument extends Value {
    private final Function function;

    Argument(Function function, Type type) {
        super(type);
        this.function = function;
    }

    public Function function() {
        return function;
    }

    @Override
    void edited() {
        function.edited();
    }

    @Override
    SymbolTable symbols() {
        return function.locals;
    }
}
