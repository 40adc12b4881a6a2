/**
 * What the window asks about a source and its stages. Every text is a {@link dev.lowerscope.inspect.Page}; the rest of
 * the package links, filters, compares, explains and exports pages. What a line means comes from its statement. Only
 * colouring, searching, hiding and comparing look at its characters. Nothing here knows a target or a toolkit. Lines and
 * columns count from 0. Internal.
 */
package dev.lowerscope.inspect;
