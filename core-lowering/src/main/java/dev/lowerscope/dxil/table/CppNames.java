package dev.lowerscope.dxil.table;

import dev.lowerscope.source.Words;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Spells the members of one C++ enumeration. A name that C++ keeps for itself gets an underscore, as in {@code delete_}. */
final class CppNames {
    /** The keywords up to C++26, those of GNU C++, and the macros that compilers and the standard headers define. */
    private static final Set<String> RESERVED = Set.copyOf(Words.split("""
            alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class
            co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue contract_assert
            decltype default delete do double dynamic_cast else enum explicit export extern false float for friend goto if
            inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public
            register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch
            template this thread_local throw true try typedef typeid typename union unsigned using virtual void volatile
            wchar_t while xor xor_eq
            typeof linux unix i386 NULL EOF NAN INFINITY errno stdin stdout stderr
            """, "\\s+"));

    /** The compiler's own names, and the guards of the include. */
    private static final Pattern RESERVED_PREFIX = Pattern.compile("__|_[A-Z]|DXIL_OP_");

    private final Map<String, String> renamed = new HashMap<>();

    CppNames(Stream<String> members) {
        List<String> names = members.distinct().toList();
        Set<String> taken = new HashSet<>(names);
        for (String name : names) {
            if (!RESERVED.contains(name) && !RESERVED_PREFIX.matcher(name).lookingAt()) continue;
            String free = name + "_";
            while (!taken.add(free)) free += "_";
            renamed.put(name, free);
        }
    }

    String of(String name) {
        return renamed.getOrDefault(name, name);
    }
}
