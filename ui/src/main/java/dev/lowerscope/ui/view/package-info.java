/** The window. Views show the models and pass the user's actions on; they name no target. Internal. */
package dev.lowerscope.ui.view;
