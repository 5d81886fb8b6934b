package dev.hookstudio.ui.common.widgets;

import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Signal;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.text.Words;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The colour and icon of an outcome. Each constant's name is also a style class. */
public enum Tone {
    BLOCK(Feather.SLASH),
    ASK(Feather.HELP_CIRCLE),
    ALLOW(Feather.CHECK_CIRCLE),
    ERROR(Feather.ALERT_OCTAGON),
    UNKNOWN(Feather.ALERT_TRIANGLE),
    NONE(Feather.MINUS_CIRCLE);

    @SuppressWarnings("ImmutableEnumChecker")
    private final Feather icon;

    Tone(Feather icon) {
        this.icon = icon;
    }

    /** Each signal has a tone of the same name. */
    public static Tone of(Signal signal) {
        return valueOf(signal.name());
    }

    public static Tone of(CallVerdict callVerdict) {
        return of(Signal.of(callVerdict));
    }

    public static Tone of(Trace trace) {
        return of(trace.outcome().kind().signal());
    }

    public static Tone of(HandlerRun run) {
        return of(run.signal());
    }

    public static Tone of(Severity severity) {
        return severity == Severity.ERROR ? BLOCK : severity == Severity.WARNING ? UNKNOWN : NONE;
    }

    public Label label(String text) {
        Label label = Ui.label(text, "toned", Words.id(this));
        label.setGraphic(new FontIcon(icon));
        return label;
    }

    /** A label that wraps instead of being clipped. */
    public Label text(String text) {
        Label label = Ui.text(text, "toned", Words.id(this));
        label.setGraphic(new FontIcon(icon));
        return label;
    }

    /** A strip in this colour. */
    public HBox banner(Node... content) {
        return Ui.styled(Layouts.row(content), "banner", Words.id(this));
    }
}
