/**
 * Cuts a plan into fragments. The walk goes from the leaves up, knowing where each node's rows lie, and adds an exchange
 * wherever the next node needs them elsewhere.
 */
@NullMarked
package dev.sluice.scheduler.fragment;

import org.jspecify.annotations.NullMarked;
