/**
 * A worker: it takes tasks, plans each one's fragment into pipelines, and admits their drivers to its fixed threads. The
 * same class serves inside the application, where it is called directly, and behind HTTP.
 */
@NullMarked
package dev.sluice.worker;

import org.jspecify.annotations.NullMarked;
