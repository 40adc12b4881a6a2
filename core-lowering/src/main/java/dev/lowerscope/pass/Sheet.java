package dev.lowerscope.pass;

import java.util.List;

/** A small titled table about a module. Without column names, each row is a label and a value. */
public record Sheet(String title, List<String> columns, List<List<String>> rows) {}
