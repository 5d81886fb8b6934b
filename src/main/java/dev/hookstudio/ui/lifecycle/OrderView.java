package dev.hookstudio.ui.lifecycle;

import dev.hookstudio.bench.Trial;
import dev.hookstudio.dispatch.OutcomeText;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.permission.OrderStep;
import dev.hookstudio.report.OrderFacts;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Navigator;
import dev.hookstudio.ui.common.widgets.Focus;
import dev.hookstudio.ui.common.widgets.FoldButton;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.stream.Stream;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Whether a tool call will run. Unfolded, it draws the steps on a line that ends at the deciding one. */
final class OrderView extends VBox {
    private final Navigator navigator;
    private final VBox stops = new VBox();
    private final Node fold;

    OrderView(Navigator navigator) {
        super(Layouts.GAP / 2.0);
        this.navigator = navigator;
        var unfolded = new SimpleBooleanProperty();
        this.fold = new FoldButton("How a call is decided", unfolded);
        Listeners.watch(unfolded, open -> Layouts.show(stops, open));
        Ui.named(this, "Order of steps");
    }

    void show(OrderForecast order) {
        stops.getChildren().clear();
        Stream.of(OrderStep.values()).forEach(step -> stops.getChildren().add(stop(step, order)));
        Tone tone = order.deciding().isPresent() ? Tone.of(order.ruling().callVerdict()) : Tone.UNKNOWN;
        var summary = new VBox(Ui.text(Words.printable(order.summary()), "small"));
        PermissionRule rule = order.ruling().rule();
        if (rule != null) {
            Hyperlink link = Ui.inlineLink(
                    Words.brief(rule.shown(), 30) + " in " + rule.source().title(), () -> navigator.openSource(rule));
            summary.getChildren().add(Ui.named(Ui.styled(link, "small"), "Open the rule"));
        }
        var written = order.trace().event().input().path(Trial.MODE);
        String mode = written.asText(order.ruling().mode().id());
        Label heading = Ui.label("WILL IT RUN, IN THE MODE " + Words.brief(mode, 20), "heading");
        Focus.replaceChildren(this, heading, tone.banner(summary), fold, stops, Ui.label("ITS HANDLERS", "heading"));
    }

    private static Node stop(OrderStep step, OrderForecast order) {
        boolean lit = order.deciding().filter(step::equals).isPresent();
        CallVerdict callVerdict = order.ruling().callVerdict();
        Label result = lit
                ? Tone.of(callVerdict).label(OutcomeText.title(callVerdict))
                : order.isOpen(step) ? Ui.label("not run", "toned", "unknown") : Ui.muted(OrderFacts.result(step));
        var line = Ui.styled(new Region(), "order-line");
        Label title = Ui.text(OutcomeText.title(step), "order-title");
        title.setMaxWidth(Double.MAX_VALUE);
        var number = new StackPane(line, Ui.label(String.valueOf(step.ordinal() + 1), "order-number"));
        HBox row = Ui.styled(
                Layouts.row(Layouts.keepWidth(number), Layouts.grow(title), Layouts.keepWidth(result)), "order-stop");
        if (lit) {
            Ui.styled(row, "lit", Words.id(Tone.of(callVerdict)));
        } else if (order.isOpen(step)) {
            Ui.styled(row, "open", "unknown");
        } else if (order.deciding().orElse(step).compareTo(step) < 0) {
            Ui.styled(row, "unreached");
        }
        Tooltip.install(row, Ui.tooltip(OrderFacts.explained(step)));
        Ui.named(row, "Step " + (step.ordinal() + 1));
        row.setAccessibleText(OutcomeText.title(step) + (lit ? ": decides" : ""));
        return row;
    }
}
