/**
 * What names mean: the engine's connectors and views, a session's defaults and temporary views, and the one version of
 * each table that a statement reads.
 */
@NullMarked
package dev.sluice.catalog;

import org.jspecify.annotations.NullMarked;
