#include "app/files/packing.h"

#include <fmt/format.h>
#include <zlib.h>

#include "core/io/text/base64.h"

namespace iklab {
namespace {

constexpr std::string_view kEnd = ".Z";

}  // namespace

Result<std::string> packed(std::string_view text, std::string_view what) {
  const Error too_large{fmt::format("This is too much for a {}. Save it, and send the file.", what)};
  uLongf size = (kLongestPacked - kEnd.size()) / 4 * 3;
  std::string bytes(size, '\0');
  if (text.size() > kLargestUnpacked ||
      compress2(reinterpret_cast<Bytef*>(bytes.data()), &size, reinterpret_cast<const Bytef*>(text.data()),
                static_cast<uLong>(text.size()), Z_BEST_COMPRESSION) != Z_OK)
    return too_large;
  return to_base64(std::string_view(bytes).substr(0, size), kBase64UrlDigits).append(kEnd);
}

Result<std::string> unpacked(std::string_view letters, std::string_view what) {
  const Error damaged{fmt::format("The {} is damaged: some of its letters have changed. Copy it again, whole.", what)};
  std::string values;
  size_t at = 0;
  for (; at < letters.size() && letters[at] != kEnd.front(); ++at) {
    if (std::string_view(" \t\r\n").find(letters[at]) != std::string_view::npos) continue;
    if (kBase64UrlDigits.find(letters[at]) == std::string_view::npos) return damaged;
    if (values.size() == kLongestPacked)
      return Error{fmt::format("The {} is longer than the limit of {} characters.", what, kLongestPacked)};
    values += letters[at];
  }
  const std::string bytes = *from_base64(values, kBase64UrlDigits);
  uLongf size = kLargestUnpacked;
  std::string text(size, '\0');
  const int status = uncompress(reinterpret_cast<Bytef*>(text.data()), &size,
                                reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uLong>(bytes.size()));
  if (status == Z_OK) return text.substr(0, size);
  if (status == Z_BUF_ERROR)
    return Error{fmt::format("The {} unpacks to more than the limit of {} MB.", what, kLargestUnpacked >> 20)};
  return at == letters.size()
             ? Error{fmt::format("The {} has been cut short: it should end in \".Z\". Copy it again, whole.", what)}
             : damaged;
}

}  // namespace iklab
