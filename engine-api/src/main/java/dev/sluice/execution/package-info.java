/**
 * Runs a session's statements as jobs. The Java API, the JDBC driver, the shell and the server are all thin layers over
 * an {@link dev.sluice.execution.Execution}.
 */
@NullMarked
package dev.sluice.execution;

import org.jspecify.annotations.NullMarked;
