package dev.sluice.build;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** A method that loops, but is itself called for each row, so the JIT should inline it. See {@link OutOfLine}. */
@Target(ElementType.METHOD)
public @interface PerRow {}
