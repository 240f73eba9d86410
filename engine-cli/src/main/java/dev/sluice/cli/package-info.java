/**
 * The {@code sluice} command: runs SQL from an argument, a file, standard input or an interactive shell, and starts servers
 * and workers. It reaches the engine through JDBC, as any other client does.
 */
@NullMarked
package dev.sluice.cli;

import org.jspecify.annotations.NullMarked;
