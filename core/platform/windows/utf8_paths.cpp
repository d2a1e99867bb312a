// iklab's text is UTF-8, and it makes paths of it everywhere. On Windows a path is UTF-16, and GCC 12's library widens
// a string byte by byte, so that "bräs.urdf" is not found. The linker sends that one conversion here instead.

#include <windows.h>

#include <locale>

extern "C" std::codecvt_base::result widen_utf8(const void* facet, std::mbstate_t& state, const char* from,
                                                const char* from_end, const char*& from_next, wchar_t* to,
                                                wchar_t* to_end,
                                                wchar_t*& to_next) asm("__wrap_" IKLAB_WIDENING_SYMBOL);

/// What is not UTF-8 becomes U+FFFD. UTF-16 never needs more units than UTF-8 has bytes.
std::codecvt_base::result widen_utf8(const void* /*facet*/, std::mbstate_t& /*state*/, const char* from,
                                     const char* from_end, const char*& from_next, wchar_t* to, wchar_t* to_end,
                                     wchar_t*& to_next) {
  from_next = from;
  to_next = to;
  if (to_end - to < from_end - from) return std::codecvt_base::partial;
  to_next +=
      MultiByteToWideChar(CP_UTF8, 0, from, static_cast<int>(from_end - from), to, static_cast<int>(to_end - to));
  from_next = from_end;
  return std::codecvt_base::ok;
}
