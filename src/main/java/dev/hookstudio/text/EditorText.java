package dev.hookstudio.text;

/**
 * A file's text as an editor widget holds it: with no BOM, and with every line end a line feed. The widget's edits are
 * mapped back, so that what the user did not touch stays byte for byte.
 */
public record EditorText(String original) {
    public String shown() {
        return Words.withoutBom(original).replace("\r\n", "\n").replace('\r', '\n');
    }

    public EditorText after(TextEdit inWidget) {
        String inserted = inWidget.replacement().replace("\n", Lines.ending(original));
        return new EditorText(
                new TextEdit(offset(inWidget.start()), offset(inWidget.end()), inserted).applyTo(original));
    }

    /** Where a position of the widget is in the file. */
    public int offset(int inWidget) {
        int at = original.startsWith("\uFEFF") ? 1 : 0;
        for (int i = 0; i < inWidget; i++) {
            at += original.startsWith("\r\n", at) ? 2 : 1;
        }
        return at;
    }
}
