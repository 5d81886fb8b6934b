package dev.hookstudio.share;

/** What takes the place of hidden text. */
enum StandIn {
    /** It works as a value wherever it stands. */
    FOR_HOOKS("x", "1"),
    FOR_READERS("…", "…");

    private final String text;
    private final String number;

    StandIn(String text, String number) {
        this.text = text;
        this.number = number;
    }

    String of(String hidden) {
        return hidden.chars().allMatch(Character::isDigit) ? number : text;
    }
}
