package dev.hookstudio.ui;

import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.text.TextEdit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** A user who types, pauses and undoes at random while jobs run in any order, and who knows what the field should hold. */
public final class Typist {
    private static final List<String> KEYS = List.of("a", "b", " ", "\"", "\\", "工", "|");

    private final SteppedStudio stepped;
    private final Deque<String> bursts = new ArrayDeque<>();
    private String expected;
    private boolean inBurst;

    public Typist(SteppedStudio stepped, String start) {
        this.stepped = stepped;
        this.expected = start;
    }

    public String expected() {
        return expected;
    }

    public void act(Random random, Consumer<TextEdit> keyboard) {
        switch (random.nextInt(9)) {
            case 0 -> {
                stepped.studio().drafts().endBurst();
                inBurst = false;
            }
            case 1 -> {
                stepped.studio().withDrafts(Drafts::undo);
                expected = bursts.isEmpty() ? expected : bursts.pop();
                inBurst = false;
            }
            case 2, 3 -> {
                if (stepped.pending() > 0) {
                    stepped.run(random.nextInt(stepped.pending()));
                }
            }
            case 4 -> stepped.deliver();
            case 5 -> stepped.poll();
            default -> {
                if (!inBurst) {
                    bursts.push(expected);
                }
                inBurst = true;
                TextEdit key =
                        TextEdit.insert(random.nextInt(expected.length() + 1), KEYS.get(random.nextInt(KEYS.size())));
                expected = key.applyTo(expected);
                keyboard.accept(key);
            }
        }
    }
}
