/** The entry point and the command line. Only the command without a subcommand loads JavaFX. Internal. */
package dev.lowerscope.app;
