/** The web console: a few static files, and the JSON that they show. The files hold no data and need no token. */
@NullMarked
package dev.sluice.console;

import org.jspecify.annotations.NullMarked;
