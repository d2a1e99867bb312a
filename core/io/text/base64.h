#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace iklab {

inline constexpr std::string_view kBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
                                  kBase64UrlDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// With no padding at the end.
[[nodiscard]] std::string to_base64(std::string_view bytes, std::string_view digits);
/// Nothing if there is a letter that is not among the digits.
[[nodiscard]] std::optional<std::string> from_base64(std::string_view letters, std::string_view digits);

}  // namespace iklab
