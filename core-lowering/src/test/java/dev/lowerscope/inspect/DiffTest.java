package dev.lowerscope.inspect;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.Patch;
import com.github.difflib.patch.PatchFailedException;
import dev.lowerscope.source.Bundled;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Notation;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DiffTest {
    private static Diff diff(Traced traced, String before, String after) {
        Filter function = Filter.NONE.narrowedTo("f");
        return new Diff(
                function.apply(traced.stages().get(before)),
                function.apply(traced.stages().get(after)));
    }

    private static String rows(Diff.Layout layout) {
        return IntStream.range(0, layout.pairs().size())
                .mapToObj(row -> (layout.pairs().get(row).change() + " "
                                        + layout.after().text(row).strip())
                                .strip() + "\n")
                .collect(joining());
    }

    @Test
    void ignoresRenumberingAndFoldsWhatIsTheSame() {
        Traced traced = Traced.of("""
                define float @f(float %0, ptr %p) {
                  %power = call fast float @llvm.pow.f32(float %0, float %0)
                  %2 = fadd float %0, %0
                  br label %3
                3:
                  %4 = fadd float %2, %0
                  %5 = fadd float %4, %2
                  ret float %5
                }
                """);
        Diff diff = diff(traced, "dxil-resource-access", "dxil-intrinsic-expansion");
        assertThat(rows(diff.fold(Set.of(), pair -> false))).isEqualTo("""
                SAME define float @f(float %0, ptr %p) {
                CHANGED %elt.log2 = call float @llvm.log2.f32(float %0)
                ADDED %2 = fmul float %elt.log2, %0
                ADDED %dx.exp2 = call float @llvm.exp2.f32(float %2)
                SAME %3 = fadd float %0, %0
                SAME br label %4
                SAME
                FOLDED 5 unchanged lines
                """);
    }

    @Test
    void seesAnOperandChangeBehindTheSameNumber() {
        Diff diff = new Diff(
                Excerpt.whole(Traced.page("%1 = load a\n%2 = load b\nuse %1\nkeep %2\n")),
                Excerpt.whole(Traced.page("%1 = other\n%2 = load a\n%3 = load b\nuse %1\nkeep %3\n")));
        assertThat(diff.fold(Set.of(), pair -> true).pairs())
                .map(pair -> pair.change().name())
                .containsExactly("ADDED", "SAME", "SAME", "CHANGED", "SAME");
    }

    @Test
    void marksTheWordsThatChanged() {
        Traced traced = Traced.of(
                "define float @f(float %x) {\n  %r = call fast float @llvm.sin.f32(float %x)\n  ret float %r\n}\n");
        Diff diff = diff(traced, "scalarizer", "dxil-op-lower");
        Diff.Layout layout = diff.fold(Set.of(), pair -> false);
        Diff.ChangedWords words = diff.words(layout.pairs().get(layout.hunks().get(0)));
        assertThat(words.before()).map(Word::text).containsExactly("fast", "@llvm.sin.f32");
        assertThat(words.after()).map(Word::text).startsWith("@dx.op.unary.f32", "i32", "13", ",");
        assertThat(diff.tally()).isEqualTo(new Diff.Tally(0, 0, 1));
    }

    @Test
    void opensAFoldOnRequest() {
        Excerpt page = Excerpt.whole(Traced.page("a\nb\nc\n"));
        Diff diff = new Diff(page, page);
        assertThat(rows(diff.fold(Set.of(), pair -> false))).isEqualTo("FOLDED 3 unchanged lines\n");
        assertThat(rows(diff.fold(Set.of(0), pair -> false))).isEqualTo("SAME a\nSAME b\nSAME c\n");
    }

    @Test
    void givesPatchesThatApplyBetweenAllStagesOfAnExample() throws PatchFailedException {
        Traced traced = Traced.of(Bundled.text("examples/tonemap.ll").text());
        List<Page> pages = Stream.concat(Stream.of(traced.source()), traced.stages().values().stream())
                .toList();
        for (Page before : pages) {
            for (Page after : pages) {
                Patch<String> patch = UnifiedDiffUtils.parseUnifiedDiff(
                        Diff.unified(before, "a", after, "b").lines().toList());
                assertThat(patch.applyTo(before.text().text().lines().toList()))
                        .isEqualTo(after.text().text().lines().toList());
            }
        }
    }

    @Test
    void pairsAnotherCompilersLinesByTheirText() {
        SourceText source = new SourceText("a.ll", "");
        java.util.function.Function<String, Excerpt> foreign =
                text -> Excerpt.whole(Page.of(source, new Listing(text, List.of(), Notation.IR)));
        Diff diff = new Diff(
                foreign.apply("%7 = OpLoad %float %p\n%8 = OpFMul %float %7 %7\nOpStore %p %8\n"),
                foreign.apply(
                        "%x = OpLoad %float %p\n%7 = OpFNegate %float %x\n%y = OpFMul %float %x %x\nOpStore %p %7\n"));
        assertThat(diff.fold(Set.of(), pair -> true).pairs())
                .map(Diff.Pair::change)
                .containsExactly(Diff.Change.SAME, Diff.Change.ADDED, Diff.Change.SAME, Diff.Change.CHANGED);
    }
}
