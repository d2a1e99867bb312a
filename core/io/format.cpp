#include "core/io/format.h"

#include <algorithm>

namespace iklab {
namespace {

/// Every format that passes the test, by `order`, and each followed by its variants.
std::vector<Format> formats_where(bool (*passes)(const Format&)) {
  std::vector<Format> found;
  for (const Format& format : described_formats()) {
    if (passes(format)) found.push_back(format);
    std::ranges::copy_if(format.variants, std::back_inserter(found), passes);
  }
  return found;
}

bool can_be_written(const Format& format) { return format.write != nullptr; }
bool can_be_read(const Format& format) { return format.read != nullptr; }

/// Moves each format up to the end of its group, so that a list shows each heading once.
std::vector<Format> gathered_by_group(std::vector<Format> formats) {
  for (auto rest = formats.begin(); rest != formats.end();) {
    const std::string_view group = rest->group;
    rest = std::stable_partition(rest, formats.end(), [&](const Format& format) { return format.group == group; });
  }
  return formats;
}

bool opens_extension(const Format& format, std::string_view extension) {
  return std::ranges::count(format.opens, extension) > 0;
}

}  // namespace

Result<Exported> as_exported(Result<std::string> text) {
  if (!text) return text.error();
  return Exported{std::move(*text)};
}

std::span<const Format> export_formats() {
  static const std::vector<Format> formats = gathered_by_group(formats_where(can_be_written));
  return formats;
}

const Format* export_format_named(std::string_view name) {
  for (const Format& format : export_formats()) {
    if (format.name == name) return &format;
  }
  return nullptr;
}

const Format* export_format_with_extension(std::string_view extension) {
  for (const Format& format : formats_where(can_be_written)) {
    if (format.extension == extension) return export_format_named(format.name);
  }
  return nullptr;
}

std::span<const Format> import_formats() {
  static const std::vector<Format> formats = formats_where(can_be_read);
  return formats;
}

std::vector<std::string> import_extensions() {
  std::vector<std::string> extensions = {".zip"};
  for (const Format& format : import_formats())
    extensions.insert(extensions.end(), format.opens.begin(), format.opens.end());
  return extensions;
}

const Format* import_format_for(std::string_view extension, std::string_view content) {
  // A format's own extension decides, unless the content is plainly something else. This comes first because many
  // formats are XML or JSON, and look alike.
  for (const Format& format : import_formats()) {
    const bool may_be_this = format.sniff == nullptr || format.sniff(content);
    if (!format.is_fallback && opens_extension(format, extension) && may_be_this) return &format;
  }
  // Then either clue will do, so that a misnamed file opens and a damaged one gets its own reader's error.
  for (const Format& format : import_formats()) {
    const bool looks_like_this = format.sniff != nullptr && format.sniff(content);
    if (!format.is_fallback && (opens_extension(format, extension) || looks_like_this)) return &format;
  }
  for (const Format& format : import_formats()) {
    if (format.is_fallback && (opens_extension(format, extension) || extension.empty())) return &format;
  }
  return nullptr;
}

}  // namespace iklab
