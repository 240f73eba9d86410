/** The application's own functions: their Java types as SQL types, and their calls for a page of rows. */
@NullMarked
package dev.sluice.userfunction;

import org.jspecify.annotations.NullMarked;
