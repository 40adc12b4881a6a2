package dev.lowerscope.target;

import dev.lowerscope.ir.IrModule;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.SourceText;

/** Makes a module of a source in one notation. Every origin in the module is a span of that source. */
public interface ModuleReader {
    /** Whether the source is meant to be in this notation, valid or not. */
    boolean claims(SourceText source);

    /** Reports what it cannot read, and goes on. */
    IrModule read(SourceText source, Diagnostics diagnostics);

    /** What the passes get of a valid module: itself, or a new one without the forms that only a printer needs. */
    default IrModule simplified(IrModule module, SourceText source) {
        return module;
    }
}
