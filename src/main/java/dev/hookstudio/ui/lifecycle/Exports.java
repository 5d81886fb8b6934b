package dev.hookstudio.ui.lifecycle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookstudio.bench.cases.SavedCase;
import dev.hookstudio.report.Guide;
import dev.hookstudio.report.diagram.Diagram;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Snapshot;
import dev.hookstudio.ui.Studio;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javax.imageio.ImageIO;

/** Writes the diagram and the team guide to files, off the UI thread. */
record Exports(Studio studio) {

    void svg(Path file, Diagram diagram) {
        studio.export(file, () -> diagram.svg().getBytes(UTF_8), "");
    }

    void png(Path file, Image image) {
        int width = (int) image.getWidth();
        int height = (int) image.getHeight();
        int[] pixels = new int[width * height];
        image.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        BackgroundJobs.Task<byte[]> encode = () -> {
            var picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
            picture.setRGB(0, 0, width, height, pixels, 0, width);
            var bytes = new ByteArrayOutputStream();
            ImageIO.write(picture, "png", bytes);
            return bytes.toByteArray();
        };
        studio.export(file, encode, "");
    }

    /** The guide shows what the window does, drafts included. */
    void guide(Path file, Function<Guide, String> format, boolean personal) {
        Snapshot snapshot = studio.snapshot().get();
        BackgroundJobs.Task<byte[]> render = () -> {
            List<SavedCase> cases =
                    Guide.cases(snapshot.config(), leftOut -> studio.work().onUi(() -> studio.tell(leftOut)));
            return format.apply(new Guide(snapshot.config(), cases, snapshot.findings(), personal))
                    .getBytes(UTF_8);
        };
        studio.export(file, render, " " + Guide.ADVICE);
    }
}
