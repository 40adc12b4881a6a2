package dev.lowerscope.spirv.module;

import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Utf8;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Grammar;
import dev.lowerscope.spirv.table.Needs;
import dev.lowerscope.spirv.table.Section;
import dev.lowerscope.spirv.table.Signature;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a {@code .spvasm} file as {@code spirv-as} does. An id that is a number keeps it, and the others get those that are left. */
public final class TextReader extends InstructionReader {
    private static final Pattern START = Pattern.compile("(?:\\s|;.*+)*+(?:%\\S+\\s*=\\s*)?Op[A-Z]");
    private static final Pattern TOKEN = Pattern.compile("(?s);[^\\n]*+|\"(?:\\\\.|[^\"\\\\])*+\"?|=|[^\\s;\"=]++");
    private static final Pattern VERSION = Pattern.compile("(?m)^; Version: 1\\.([0-6])");
    private static final Pattern OPCODE = Pattern.compile("Op[A-Z]\\w*");
    private static final Pattern NUMBERED = Pattern.compile("%[1-9]\\d{0,5}");
    private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(.)");

    /** The tokens of one instruction. {@code op} is null until it has been made. */
    private static final class Written {
        final int start;
        final int opcode;
        int end;

        @Nullable
        Op op;

        Written(int start, int opcode) {
            this.start = start;
            this.opcode = opcode;
        }
    }

    private final SourceText source;
    private final List<Span> tokens;
    private final Map<String, Op> byName = new LinkedHashMap<>();

    /** The results of instructions with errors, whose uses are not to be reported too. */
    private final Set<String> lost = new HashSet<>();

    private int at;
    private int end;

    private TextReader(SourceText source, Grammar grammar) {
        super(grammar);
        this.source = source;
        tokens = TOKEN.matcher(source.text())
                .results()
                .filter(token -> source.text().charAt(token.start()) != ';')
                .map(token -> new Span(source, token.start(), token.end()))
                .toList();
    }

    public static boolean claims(SourceText source) {
        return source.name().endsWith("." + TextWriter.NOTATION.suffix())
                || START.matcher(source.text()).lookingAt();
    }

    /** After an error it goes on at the next instruction, and the module is fit for nothing but discarding. */
    public static SpirvModule read(SourceText source, Grammar grammar, Diagnostics diagnostics) {
        return new TextReader(source, grammar).module(diagnostics);
    }

    /** Operands may name later results, so all instructions are made first. */
    private SpirvModule module(Diagnostics diagnostics) {
        SpirvModule module = new SpirvModule();
        Matcher version = VERSION.matcher(source.text());
        module.setVersion(version.find() ? Integer.parseInt(version.group(1)) : Needs.NEWEST);
        List<Written> all = instructions();
        if (!tokens.isEmpty() && (all.isEmpty() || all.get(0).start > 0))
            diagnostics.error(Kind.SYNTAX, tokens.get(0), "expected an instruction, such as OpCapability");
        for (Written each : all) attempt(diagnostics, () -> each.op = head(each), each);
        for (Written each : all) {
            Op op = each.op;
            if (op == null) continue;
            Cancellation.check();
            at = each.opcode + (op.hasType() ? 2 : 1);
            attempt(diagnostics, () -> operands(op), each);
            module.part(SpirvModule.Part.READ).add(op);
        }
        module.bound = number();
        return module;
    }

    private void attempt(Diagnostics diagnostics, Runnable reading, Written instruction) {
        end = instruction.end;
        try {
            reading.run();
        } catch (Rejection fault) {
            Diagnostic error = fault.toDiagnostic(tokens.get(instruction.opcode));
            if (!lost.contains(error.span().text())) diagnostics.add(error);
            if (instruction.start < instruction.opcode) lost.add(token(instruction.start));
        }
    }

    /** A line end means nothing: an instruction runs up to the next. */
    private List<Written> instructions() {
        List<Written> all = new ArrayList<>();
        for (int i = 0; i < tokens.size(); i++) {
            boolean named = i >= 2 && token(i - 1).equals("=");
            if (!named && !OPCODE.matcher(token(i)).matches()) continue;
            if (!all.isEmpty())
                all.get(all.size() - 1).end = Math.max(all.get(all.size() - 1).opcode + 1, named ? i - 2 : i);
            all.add(new Written(named ? i - 2 : i, i));
        }
        if (!all.isEmpty()) all.get(all.size() - 1).end = tokens.size();
        return all;
    }

    private Op head(Written written) {
        at = written.opcode;
        Entry entry = grammar.section(Grammar.CORE).find(take());
        if (entry == null) throw fault("the op table has no instruction " + token(at - 1));
        boolean named = written.start < written.opcode;
        if (named == (entry.signature().defines() == Signature.Defines.NOTHING))
            throw fault(entry.name() + (named ? " has no result" : " has a result, so it starts with %name ="));
        Span whole = new Span(
                source,
                tokens.get(written.start).start(),
                tokens.get(written.end - 1).end());
        Op op = new Op(
                entry,
                entry.signature().defines() == Signature.Defines.VALUE ? id() : null,
                List.of(),
                Origin.written(whole));
        at = written.start + 1;
        if (named && !token(written.start).startsWith("%")) throw fault("an id starts with %");
        if (named && byName.putIfAbsent(token(written.start), op) != null)
            throw new Rejection(Kind.REDEFINED, tokens.get(written.start), token(written.start) + " is defined twice");
        return op;
    }

    /** Returns the bound. */
    private int number() {
        BitSet taken = new BitSet();
        byName.forEach((name, op) -> {
            if (NUMBERED.matcher(name).matches()) op.id = Integer.parseInt(name.substring(1));
            taken.set(op.id);
        });
        int free = 0;
        for (Op op : byName.values()) {
            if (op.id != 0) continue;
            free = taken.nextClearBit(free + 1);
            op.id = free;
        }
        return Math.max(free + 1, taken.length());
    }

    private String token(int index) {
        return tokens.get(index).text();
    }

    private String take() {
        if (at == end) throw fault("an operand is missing after this");
        return token(at++);
    }

    /** At the token that was taken last. */
    @Override
    Rejection fault(String message) {
        return new Rejection(Kind.SYNTAX, tokens.get(at - 1), message);
    }

    @Override
    boolean hasMore() {
        return at < end;
    }

    @Override
    boolean atId() {
        return token(at).startsWith("%");
    }

    @Override
    Op id() {
        String name = take();
        Op op = byName.get(name);
        if (op != null) return op;
        throw name.startsWith("%")
                ? new Rejection(Kind.UNDEFINED, tokens.get(at - 1), name + " is not defined")
                : fault("expected an id, such as %1");
    }

    @Override
    Operand.Literal word() {
        return Operand.literal(bits(Integer.SIZE, null, false));
    }

    @Override
    long bits(long width, @Nullable FloatType format, boolean signed) {
        String literal = take();
        OptionalLong bits = format == null ? Numerals.integer(literal, width, signed) : Numerals.real(literal, format);
        return bits.orElseThrow(
                () -> fault(literal + " is no " + (format == null ? "integer of " + width + " bits" : format)));
    }

    @Override
    Operand.Text text() {
        String quoted = take();
        if (quoted.length() < 2 || !quoted.startsWith("\"") || !quoted.endsWith("\""))
            throw fault("expected a string in quotes");
        String text = ESCAPE.matcher(quoted.substring(1, quoted.length() - 1)).replaceAll("$1");
        return new Operand.Text(new String(Utf8.encode(text), StandardCharsets.ISO_8859_1));
    }

    @Override
    List<Entry> entries(Section section) {
        String names = take();
        List<Entry> entries =
                section.decode(section.encode(section.name().equals(Grammar.CORE) ? "Op" + names : names));
        if (entries.isEmpty()) throw fault("the op table has no " + names + " in " + section.name());
        return entries;
    }
}
