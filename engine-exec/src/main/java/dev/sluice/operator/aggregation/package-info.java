/**
 * Grouping and aggregation. Each driver fills a table of its own, without locks, and the tables are merged in parallel as
 * their groups go out.
 */
@NullMarked
package dev.sluice.operator.aggregation;

import org.jspecify.annotations.NullMarked;
