package dev.lowerscope.ir.constant;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.Type;
import java.util.List;

/**
 * A constant that says something about a symbol: {@code blockaddress}, {@code dso_local_equivalent}, {@code no_cfi} or
 * {@code ptrauth}.
 */
public final class SymbolConstant extends Constant {
    private final String keyword;

    public SymbolConstant(Type type, String keyword, List<Value> operands) {
        super(type, operands);
        this.keyword = keyword;
    }

    public String keyword() {
        return keyword;
    }
}
