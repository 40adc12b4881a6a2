/** What a DXIL module is compiled for: shader model, stage and entry points. Internal. */
package dev.lowerscope.dxil.profile;
