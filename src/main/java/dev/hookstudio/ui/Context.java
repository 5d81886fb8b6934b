package dev.hookstudio.ui;

import dev.hookstudio.ui.common.Dialogs;

/** What a screen is given. */
public record Context(Studio studio, Navigator navigator, Dialogs dialogs) {}
