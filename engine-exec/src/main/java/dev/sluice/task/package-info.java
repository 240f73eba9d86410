/**
 * Turns the fragment of a task into pipelines, cut wherever an operator needs all of its input: at join builds,
 * aggregations, sorts, windows and shared subplans.
 */
@NullMarked
package dev.sluice.task;

import org.jspecify.annotations.NullMarked;
