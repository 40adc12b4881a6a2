package dev.lowerscope.ir;

import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import java.util.List;

/** An {@code alias} or an {@code ifunc}. Its operand is the aliasee or the resolver. */
public final class GlobalAlias extends Global {
    private final String keyword;

    public GlobalAlias(PointerType type, Type valueType, String keyword, Value target) {
        super(type, valueType);
        this.keyword = keyword;
        setOperands(List.of(target));
    }

    public String keyword() {
        return keyword;
    }

    @Override
    public boolean isDeclaration() {
        return false;
    }
}
