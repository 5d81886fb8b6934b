package dev.hookstudio.lint.checks;

import dev.hookstudio.lint.Severity;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Describes a {@link Check}. The window, SARIF and the manual all show these texts. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface CheckInfo {
    /** Never changes: users' scripts and lists of ignored findings hold it. */
    String id();

    /** The severity of its findings, unless it gives one another. */
    Severity severity();

    /** Whether each fix replaces one value and moves no other, so that many can be applied in one pass. */
    boolean fixesInPlace() default false;

    String title();

    /** A few sentences, with code between backticks. */
    String explanation();
}
