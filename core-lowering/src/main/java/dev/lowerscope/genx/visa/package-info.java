/**
 * vISA as immutable objects, from {@link dev.lowerscope.genx.visa.VisaKernel} down to operands, and their printer. They
 * hold all that is needed to run or analyse a kernel, so nothing has to read the text. Internal.
 */
package dev.lowerscope.genx.visa;
