package dev.lowerscope.ui.code;

import javafx.scene.layout.Region;
import org.fxmisc.flowless.Virtualized;
import org.fxmisc.richtext.CodeArea;
import org.reactfx.Suspendable;
import org.reactfx.value.SuspendableVal;
import org.reactfx.value.SuspendableVar;
import org.reactfx.value.Val;
import org.reactfx.value.Var;

/**
 * Stands between an area and its scroll bars, and tells them of its size and position once after a layout. The area itself tells of
 * each row that comes or goes, and every answer walks all rows in view.
 */
final class Viewport extends Region implements Virtualized {
    private final CodeArea area;
    private final SuspendableVal<Double> width;
    private final SuspendableVal<Double> height;
    private final SuspendableVar<Double> x;
    private final SuspendableVar<Double> y;
    private final Suspendable estimates;

    Viewport(CodeArea area) {
        this.area = area;
        width = area.totalWidthEstimateProperty().suspendable();
        height = area.totalHeightEstimateProperty().suspendable();
        x = area.estimatedScrollXProperty().suspendable();
        y = area.estimatedScrollYProperty().suspendable();
        estimates = Suspendable.combine(width, height, x, y);
        getChildren().add(area);
    }

    @Override
    protected void layoutChildren() {
        estimates.suspendWhile(() -> {
            area.resize(getWidth(), getHeight());
            area.layout();
        });
    }

    @Override
    public Val<Double> totalWidthEstimateProperty() {
        return width;
    }

    @Override
    public Val<Double> totalHeightEstimateProperty() {
        return height;
    }

    @Override
    public Var<Double> estimatedScrollXProperty() {
        return x;
    }

    @Override
    public Var<Double> estimatedScrollYProperty() {
        return y;
    }

    @Override
    public void scrollXBy(double pixels) {
        area.scrollXBy(pixels);
    }

    @Override
    public void scrollYBy(double pixels) {
        area.scrollYBy(pixels);
    }

    @Override
    public void scrollXToPixel(double pixel) {
        area.scrollXToPixel(pixel);
    }

    @Override
    public void scrollYToPixel(double pixel) {
        area.scrollYToPixel(pixel);
    }
}
