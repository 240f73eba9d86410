/** Rows and values as text for a terminal. */
@NullMarked
package dev.sluice.text;

import org.jspecify.annotations.NullMarked;
