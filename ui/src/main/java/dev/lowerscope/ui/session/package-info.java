/** What one run hands to the next: its tabs, and drafts of unsaved edits. Internal. */
package dev.lowerscope.ui.session;
