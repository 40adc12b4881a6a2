/** Questions about a module that change nothing in it: is it valid, and how does its control flow? Internal. */
package dev.lowerscope.analysis;
