/** Tests for applications that use the engine: sessions for JUnit 5, and SQL files that state their own results. */
@NullMarked
package dev.sluice.testkit;

import org.jspecify.annotations.NullMarked;
