package dev.lowerscope.inspect;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.source.Bundled;
import dev.lowerscope.table.OpTable;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Two pages side by side, linked line to line, as one HTML file that needs no other. */
public final class HtmlPage {
    private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

    private HtmlPage() {}

    public static String of(Page before, String beforeName, Page after, String afterName, OpTable table) {
        Map<String, String> slots = Map.ofEntries(
                Map.entry("title", escaped(before.source().name())),
                Map.entry("beforeName", escaped(beforeName)),
                Map.entry("afterName", escaped(afterName)),
                Map.entry("before", lines(before, after, null)),
                Map.entry("after", lines(after, before, after.isIr() ? table : null)));
        return SLOT.matcher(Bundled.text("theme/page.html").text())
                .replaceAll(slot -> Matcher.quoteReplacement(requireNonNull(slots.get(slot.group(1)))));
    }

    /** With a table, a call is followed by the name of its operation. */
    private static String lines(Page page, Page other, @Nullable OpTable table) {
        StringBuilder html = new StringBuilder();
        for (int line = 0; line < page.lineCount(); line++) {
            String text = page.line(line);
            int shared = page.sharedLine(line, other);
            html.append("<div").append(shared < 0 ? "" : " data-tie=\"" + shared + "\"");
            Origin origin = page.origin(line);
            if (!origin.isWritten()) html.append(" title=\"" + escaped(origin.pass() + ": " + origin.rule()) + "\"");
            html.append('>');
            int done = 0;
            for (Highlighter.Run run : Highlighter.runs(text, page.notation())) {
                html.append(escaped(text.substring(done, run.start())));
                html.append("<span class=\"%s\">%s</span>"
                        .formatted(Spelling.keyword(run.style()), escaped(text.substring(run.start(), run.end()))));
                done = run.end();
            }
            html.append(escaped(text.substring(done)));
            if (table != null)
                page.statement(line)
                        .flatMap(table::rowImpliedBy)
                        .ifPresent(row -> html.append("<em>" + escaped(row.name()) + "</em>"));
            html.append("</div>\n");
        }
        return html.toString();
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
