/** The pass list, stepping from stage to stage, and the history of an instruction. Internal. */
package dev.lowerscope.ui.stages;
