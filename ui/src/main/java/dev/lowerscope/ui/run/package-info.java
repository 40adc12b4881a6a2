/** Running a document before and after its lowering, with values beside the lines. Internal. */
package dev.lowerscope.ui.run;
