/** Finds functions by name and argument types, among the built-in ones and those of the application. */
@NullMarked
package dev.sluice.function.registry;

import org.jspecify.annotations.NullMarked;
