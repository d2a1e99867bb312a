#include "core/io/text/text_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "core/math/units.h"
#include "core/platform/files.h"

namespace iklab {
namespace {

std::string system_reason() { return std::generic_category().message(errno); }

}  // namespace

Error error_at(std::string_view file, int line, std::string_view cause) {
  return {line > 0 ? fmt::format("{}:{}: {}", file, line, cause) : fmt::format("{}: {}", file, cause)};
}

int line_of(std::string_view text, size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n'));
}

Result<> check_readable(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) return error_at(path.string(), 0, "this is a folder, not a file");
  if (const std::error_code error = why_unreadable(path))
    return error_at(path.string(), 0, "cannot open it: " + error.message());
  return {};
}

Result<std::string> read_bytes(const std::filesystem::path& path, size_t most) {
  if (const Result<> readable = check_readable(path); !readable) return readable.error();
  const Error too_large =
      error_at(path.string(), 0, fmt::format("the file is larger than the limit of {} MB", most >> 20));
  std::error_code no_size;
  if (const auto size = std::filesystem::file_size(path, no_size); !no_size && size > most) return too_large;
  std::ifstream stream(path, std::ios::binary);
  std::string bytes, block(size_t{1} << 16, '\0');
  while (stream && bytes.size() <= most) {
    stream.read(block.data(), static_cast<std::streamsize>(block.size()));
    bytes.append(block, 0, stream.gcount());
  }
  if (bytes.size() > most) return too_large;
  if (!stream.eof()) return error_at(path.string(), 0, "cannot read it: " + system_reason());
  return bytes;
}

Result<std::string> read_text(const std::filesystem::path& path) {
  Result<std::string> bytes = read_bytes(path);
  if (!bytes) return bytes;
  Result<std::string> text = to_utf8(std::move(*bytes));
  if (!text) return error_at(path.string(), 0, text.error().message);
  return text;
}

std::uint64_t text_hash(std::string_view text, std::uint64_t hash) {
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return hash;
}

std::string extension_of(const std::filesystem::path& path) { return lower_case(path.extension().string()); }

Result<> write_file(const std::filesystem::path& path, std::string_view bytes, bool durable) {
  const std::error_code error = replace_file(path, bytes, durable);
  return error ? error_at(path.string(), 0, "cannot write it: " + error.message()) : Result<>();
}

}  // namespace iklab
