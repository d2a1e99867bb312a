#include "core/io/text/base64.h"

#include <array>

namespace iklab {
namespace {

/// Regroups a stream of bits, from `from` to a byte to `to` to a byte. Bits that are left over are padded or dropped.
std::string regrouped(std::string_view groups, int from, int to) {
  std::string out;
  unsigned bits = 0;
  int held = 0;
  const unsigned mask = (1U << to) - 1;
  for (const char group : groups) {
    bits = bits << from | static_cast<unsigned char>(group);
    for (held += from; held >= to; held -= to) out += static_cast<char>(bits >> (held - to) & mask);
  }
  if (held > 0 && to < from) out += static_cast<char>(bits << (to - held) & mask);
  return out;
}

}  // namespace

std::string to_base64(std::string_view bytes, std::string_view digits) {
  std::string letters = regrouped(bytes, 8, 6);
  for (char& letter : letters) letter = digits[letter];
  return letters;
}

std::optional<std::string> from_base64(std::string_view letters, std::string_view digits) {
  std::array<char, 256> places{};  // from 1
  for (size_t i = 0; i < digits.size(); ++i) places[static_cast<unsigned char>(digits[i])] = static_cast<char>(i + 1);
  std::string values(letters);
  for (char& value : values) {
    value = places[static_cast<unsigned char>(value)];
    if (value-- == 0) return std::nullopt;
  }
  return regrouped(values, 6, 8);
}

}  // namespace iklab
