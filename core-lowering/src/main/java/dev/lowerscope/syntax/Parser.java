package dev.lowerscope.syntax;

import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Reads a module. After an error it goes on at the next statement, and the module is fit for nothing but discarding. */
public final class Parser {
    private static final Set<String> STARTERS =
            Set.of("define", "declare", "attributes", "target", "source_filename", "module");

    private final Tokens in;
    private final Diagnostics diagnostics;
    private final IrModule module;
    private final TypeParser types;
    private final AttributeParser attributes;
    private final ValueParser values;

    private final Comdats comdats;
    private final Scope scope;
    private final GlobalParser globals;

    private Parser(SourceText source, Diagnostics diagnostics, boolean bytesAsIntegers) {
        this.in = new Tokens(source);
        this.diagnostics = diagnostics;
        this.module = new IrModule(hasTypedPointers(source));
        this.types = new TypeParser(in, module, bytesAsIntegers);
        this.attributes = new AttributeParser(in, types, module);
        this.comdats = new Comdats(in);
        this.scope = new Scope('@', diagnostics);
        this.values = new ValueParser(in, types, scope, null);
        this.globals = new GlobalParser(in, module, diagnostics, types, values, attributes, comdats, scope);
    }

    public static IrModule parse(SourceText source, Diagnostics diagnostics) {
        Parser parser = new Parser(source, diagnostics, false);
        Optional<Rejection> foreign =
                atStatement(parser.in) ? Optional.empty() : OtherLanguages.recognize(source.text());
        foreign.ifPresent(why -> diagnostics.add(why.toDiagnostic(parser.in.span())));
        return foreign.isPresent() ? parser.module : parser.module();
    }

    public static boolean startsLikeIr(SourceText source) {
        return atStatement(new Tokens(source));
    }

    /** Reads a source that is free of errors again, with an integer type in the place of each byte type. */
    public static IrModule parseWithBytesAsIntegers(SourceText source) {
        return new Parser(source, new Diagnostics(), true).module();
    }

    /** Whether the word means something that may stand next to attributes, and so is not one that we don't know. */
    static boolean isReserved(String word) {
        return STARTERS.contains(word)
                || word.equals("to")
                || word.startsWith("uselistorder")
                || OperationParser.flag(word) != null
                || TypeParser.isTypeKeyword(word)
                || ValueParser.isValueKeyword(word)
                || GlobalParser.isKeyword(word);
    }

    public static boolean isOpcode(String word) {
        return OperationParser.opcode(word) != null;
    }

    public static boolean isTypeKeyword(String word) {
        return TypeParser.isTypeKeyword(word);
    }

    /** One {@code ptr} anywhere makes the whole module opaque, as it does in LLVM. */
    static boolean hasTypedPointers(SourceText source) {
        if (source.text().indexOf('*') < 0) return false;
        boolean starred = false;
        for (Tokens scan = new Tokens(source); !scan.at(Token.END); scan.advance()) {
            if (scan.at("ptr")) return false;
            starred |= scan.at('*');
        }
        return starred;
    }

    private IrModule module() {
        while (!in.at(Token.END)) {
            Cancellation.check();
            int start = in.beginStatement();
            try {
                statement();
            } catch (Rejection rejection) {
                diagnostics.add(rejection.toDiagnostic(in.span()));
                giveUpGlobal(start);
                in.recover(start, () -> atStatement(in));
            }
        }
        types.reportUndefined(diagnostics);
        comdats.reportUndefined(diagnostics);
        globals.resolveReferences();
        attributes.resolveGroups();
        values.metadata().finish(module, diagnostics);
        module.setFloatNotation(values.floats().notationOf(module));
        return module;
    }

    /** The first global name on a failed statement's line is the one that it would have defined. */
    private void giveUpGlobal(int statement) {
        in.rewind(statement);
        while (!in.at(Token.GLOBAL)) {
            in.advance();
            if (in.at(Token.END) || in.atLineStart()) return;
        }
        try {
            scope.giveUp(in.name());
        } catch (Rejection malformed) {
            // The name itself was the error, and has been reported.
        }
    }

    /** Of the lines that start with a local name, only type definitions count: the others are a lost body's. */
    static boolean atStatement(Tokens in) {
        if (!in.at(Token.LOCAL)) return STARTERS.contains(in.word()) || in.atDefinition();
        int resume = in.previousEnd();
        in.advance();
        boolean definesType = in.accept('=') && in.at("type");
        in.rewind(resume);
        return definesType;
    }

    private void statement() {
        switch (in.token()) {
            case LOCAL -> types.definition();
            case GLOBAL -> globals.variableOrAlias();
            case METADATA_NUMBER -> values.metadata().definition();
            case METADATA_NAME -> values.metadata().named(module);
            case COMDAT -> keep(IrModule.Section.COMDATS, comdats::definition);
            case SUMMARY -> keep(IrModule.Section.SUMMARY, this::summary);
            default -> keywordStatement();
        }
    }

    private void keywordStatement() {
        switch (in.word()) {
            case "define", "declare" -> globals.function();
            case "attributes" -> attributes.group(module);
            case "source_filename", "target" -> header();
            case "module" -> keep(IrModule.Section.ASSEMBLY, this::assembly);
            case "uselistorder", "uselistorder_bb" -> skipUseListOrder(in);
            default -> throw in.expected("a function, a global, a type or metadata");
        }
    }

    private void header() {
        int start = in.start();
        IrModule.Header line = IrModule.Header.SOURCE_FILENAME;
        if (in.accept("target")) {
            if (!in.at("triple") && !in.at("datalayout")) throw in.expected("'triple' or 'datalayout'");
            line = in.at("triple") ? IrModule.Header.TRIPLE : IrModule.Header.DATA_LAYOUT;
        }
        in.advance();
        in.expect('=');
        if (in.at(Token.STRING) && in.text().contains("\n"))
            throw in.error(Kind.SYNTAX, "the string has no closing quote");
        IrModule.Setting earlier =
                module.header().put(line, new IrModule.Setting(in.string(), Origin.written(in.since(start))));
        if (earlier != null) module.lines(IrModule.Section.OVERRIDDEN).add(line.line(earlier));
        in.setAddressSpaceNames(new DataLayout(module.get(IrModule.Header.DATA_LAYOUT)).addressSpaceNames());
    }

    private void keep(IrModule.Section section, Supplier<String> line) {
        int start = in.start();
        module.lines(section).add(new IrModule.Line(line.get(), Origin.written(in.since(start))));
    }

    /** From LLVM 23 on it may have properties, and any number of strings, each on its own line. */
    private String assembly() {
        in.advance();
        in.expect("asm");
        StringBuilder text = new StringBuilder("module asm").append(in.parenthesized());
        do {
            text.append(in.atLineStart() ? "\n    " : " ").append(Spelling.string(in.string()));
        } while (in.at(Token.STRING));
        return text.toString();
    }

    private String summary() {
        String id = in.take();
        in.expect('=');
        in.require(Token.LABEL, "a summary entry");
        return id + " = " + in.take() + " " + (in.at('(') ? in.parenthesized() : in.take());
    }

    /** The order of a use list changes no meaning, and LLVM does not print it back either. */
    static void skipUseListOrder(Tokens in) {
        while (!in.accept('}')) {
            if (in.at(Token.END)) throw in.expected("'}'");
            in.advance();
        }
    }
}
