/**
 * A build step that prepares the engine's classes for a quick start, and the annotations that steer it. None of it is needed at
 * run time, and classes that were compiled without it, as by an IDE, behave the same.
 */
@NullMarked
package dev.sluice.build;

import org.jspecify.annotations.NullMarked;
