/**
 * Bytecode that is written at run time: small loops over a page, which call ordinary methods and which the JIT compiles as
 * one piece. Classes hold no literals, so one serves every query of its shape.
 */
@NullMarked
package dev.sluice.codegen;

import org.jspecify.annotations.NullMarked;
