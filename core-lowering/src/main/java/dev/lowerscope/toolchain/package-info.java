/**
 * The user's own programs: finding them, running them, and reading what they print. All of it is optional. A program gets a
 * list of arguments and never a shell, has a time limit, and ends when the calling thread is interrupted.
 */
package dev.lowerscope.toolchain;
