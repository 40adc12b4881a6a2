/** What every feature may use: worker threads, dialogs, settings, the targets and the user's programs. Internal. */
package dev.lowerscope.ui.service;
