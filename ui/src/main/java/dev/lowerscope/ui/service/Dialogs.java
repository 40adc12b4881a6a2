package dev.lowerscope.ui.service;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Everything that the models ask of the desktop. */
public interface Dialogs {
    enum Answer {
        SAVE,
        DISCARD,
        CANCEL
    }

    List<Path> chooseSources();

    Optional<Path> chooseFolder();

    Optional<Path> chooseOpTable();

    Optional<Path> choosePipeline();

    Optional<Path> chooseProgram(String name);

    Optional<Path> chooseDestination(String title, String suggestedName);

    Answer askToSave(String name);

    /** Asks whether to overwrite a file that something else has changed. */
    boolean confirmOverwrite(String name);

    /** Asks whether to give up the edits of a file that something else has changed. */
    boolean confirmReload(String name);

    void showError(String headline, String detail);

    /** Shows a long text as it is, such as a stack trace. */
    void showText(String headline, String text);

    void copy(String text);
}
