package dev.lowerscope.ui.run;

import dev.lowerscope.run.pipeline.Buffer;
import dev.lowerscope.run.pipeline.Extent;
import dev.lowerscope.ui.run.BufferRows.Column;
import dev.lowerscope.ui.widget.Widgets;
import java.util.function.IntBinaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.image.ImageView;
import javafx.scene.image.WritableImage;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The first level and layer of a texture, as a picture for each column of its table. Alpha is left out. */
final class TexturesView extends HBox {
    /** The longer side of a picture, in pixels. */
    private static final int SIDE = 104;

    private final ObjIntConsumer<Column> chosen;

    /** {@code chosen} is told the row of the texel that is clicked. */
    TexturesView(ObjIntConsumer<Column> chosen) {
        this.chosen = chosen;
        setId("run-textures");
        getStyleClass().add("textures");
        Widgets.unshrunk(this);
        setMinHeight(0);
    }

    void show(BufferRows rows) {
        Buffer texture = rows.input;
        getChildren().clear();
        Widgets.showIf(this, texture != null && texture.extent().width() > 0);
        if (texture == null || !isVisible()) return;
        for (Column column : Column.values()) {
            if (rows.has(column) && (column != Column.INPUT || !rows.has(Column.BEFORE)))
                getChildren().add(new VBox(Widgets.label(rows.title(column), "muted"), picture(rows, column, texture)));
        }
    }

    /** Scaled here, since JavaFX would blur the texels. */
    private Node picture(BufferRows rows, Column column, Buffer texture) {
        Extent extent = texture.extent();
        int height = Math.max(1, extent.height());
        double scale = (double) SIDE / Math.max(extent.width(), height);
        IntBinaryOperator rowAt = (x, y) -> (Math.min(height - 1, (int) (y / scale)) * extent.width()
                        + Math.min(extent.width() - 1, (int) (x / scale)))
                * texture.channels();
        WritableImage image =
                new WritableImage(Math.max(4, (int) (extent.width() * scale)), Math.max(4, (int) (height * scale)));
        double white = white(rows);
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                int colour = 0xFF;
                for (int channel = 0; channel < 3; channel++) {
                    int used = texture.channels() == 1 ? 0 : channel;
                    double share =
                            used < texture.channels() ? number(rows, column, rowAt.applyAsInt(x, y) + used) / white : 0;
                    colour = colour << 8 | (int) Math.round(255 * Math.max(0, Math.min(1, share)));
                }
                image.getPixelWriter().setArgb(x, y, colour);
            }
        }
        ImageView view = new ImageView(image);
        view.setAccessibleText(rows.title(column) + " as a picture");
        view.setOnMouseClicked(
                event -> chosen.accept(column, rowAt.applyAsInt((int) event.getX(), (int) event.getY())));
        return view;
    }

    /** 1, or more if the numbers are greater. All the pictures share it, so that they can be compared. */
    private static double white(BufferRows rows) {
        Column column = rows.has(Column.BEFORE) ? Column.BEFORE : Column.INPUT;
        int stride = rows.length(column) / (SIDE * SIDE) * 4 + 1;
        return IntStream.iterate(0, row -> row < rows.length(column), row -> row + stride)
                .mapToDouble(row -> number(rows, column, row))
                .filter(Double::isFinite)
                .reduce(1, Math::max);
    }

    private static double number(BufferRows rows, Column column, int row) {
        return row < rows.length(column) ? rows.format.value(rows.bits(column, row)) : 0;
    }
}
