package dev.lowerscope.ui.session;

import dev.lowerscope.frontend.CompileOptions;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.Provenance;
import dev.lowerscope.ui.service.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** How each file and example was last compiled. That belongs to the file, so it outlasts the tab. */
final class RememberedOptions {
    private static final String RECORDS = "compiled";
    private static final int MOST = 200;

    private RememberedOptions() {}

    static void follow(Document document, Settings settings) {
        settings.records(RECORDS).stream()
                .filter(record -> isOf(record, document))
                .findFirst()
                .ifPresent(record -> document.lowering().compileWith(CompileOptions.of(record)));
        Stream.of(document.lowering().compileOptions(), document.provenanceProperty())
                .forEach(cause -> cause.subscribe((was, now) -> store(document, settings)));
    }

    private static boolean isOf(Map<String, String> record, Document document) {
        return !(document.provenance() instanceof Provenance.Unsaved)
                && record.entrySet().containsAll(SavedTab.identityOf(document).entrySet());
    }

    private static void store(Document document, Settings settings) {
        Map<String, String> own =
                new HashMap<>(document.lowering().compileOptions().get().fields());
        boolean worthKeeping = !own.isEmpty() && !(document.provenance() instanceof Provenance.Unsaved);
        own.putAll(SavedTab.identityOf(document));
        Stream<Map<String, String>> others =
                settings.records(RECORDS).stream().filter(record -> !isOf(record, document));
        settings.setRecords(
                RECORDS,
                Stream.concat(Stream.of(own).filter(unused -> worthKeeping), others)
                        .limit(MOST)
                        .toList());
    }
}
