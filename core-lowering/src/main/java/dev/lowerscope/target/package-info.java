/** What a back end must offer, starting at {@link dev.lowerscope.target.Target}. Internal. */
package dev.lowerscope.target;
