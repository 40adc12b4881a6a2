/**
 * The state of the window and what the user can do to it. Nothing here touches a control, and everything here is used on
 * one thread; slow work goes through {@link dev.lowerscope.ui.model.Background}. Internal.
 */
package dev.lowerscope.ui.model;
