/** Commands, and the menus that are made of them. Internal. */
package dev.lowerscope.ui.command;
