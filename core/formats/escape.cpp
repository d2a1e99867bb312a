#include "core/formats/escape.h"

#include <fmt/format.h>

namespace iklab {
namespace {

bool is_control(char c) { return static_cast<unsigned char>(c) < 0x20 || c == 0x7f; }

}  // namespace

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    switch (c) {
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '&': escaped += "&amp;"; break;
      case '"': escaped += "&quot;"; break;
      case '\n':
      case '\r':
      case '\t': escaped += fmt::format("&#{};", static_cast<int>(c)); break;
      default: escaped += is_control(c) ? "\uFFFD" : std::string(1, c);
    }
  }
  return escaped;
}

std::string code_text(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    const bool plain =
        !is_control(c) && (c & 0x80) == 0 && std::string_view("\"\\?*@").find(c) == std::string_view::npos;
    quoted += plain ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
  }
  return quoted + '"';
}

std::string latex_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("#$%&_{}").find(c) != std::string_view::npos) {
      escaped += {'\\', c};
    } else if (std::string_view("\\^~<>|\"[").find(c) != std::string_view::npos) {
      escaped += fmt::format("\\texttt{{\\char{}}}", static_cast<int>(c));
    } else {
      escaped += is_control(c) ? ' ' : c;
    }
  }
  return escaped;
}

std::string shell_word(std::string_view text) {
  constexpr std::string_view kSafe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./+-";
  if (!text.empty() && text.find_first_not_of(kSafe) == std::string_view::npos) return std::string(text);
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

std::string printable(std::string_view text) {
  std::string shown;
  for (const char c : text)
    shown += c == '\n' ? "\\n" : is_control(c) ? fmt::format("\\x{:02x}", static_cast<int>(c)) : std::string(1, c);
  return shown;
}

std::string exact_text(double value) { return fmt::format("{}", value + 0.0); }

std::string exact_text(const Vec3& v, std::string_view separator) {
  return fmt::format("{1}{0}{2}{0}{3}", separator, v.x() + 0.0, v.y() + 0.0, v.z() + 0.0);
}

}  // namespace iklab
