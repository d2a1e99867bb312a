#include "core/io/archive/file_tree.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>

#include "core/io/archive/zip_file.h"

namespace iklab {
namespace {

namespace fs = std::filesystem;

struct ZipContents {
  fs::path zip;
  fs::file_time_type written;
  std::uintmax_t size = 0;
  Result<> readable;
  std::map<std::string, ZipEntry> files;
};

/// Finding a robot's packages and meshes asks about one zip thousands of times, so the last one is remembered.
std::shared_ptr<const ZipContents> contents_of(const fs::path& zip) {
  static std::mutex mutex;
  static std::shared_ptr<const ZipContents> last;
  std::error_code unknown;
  ZipContents contents{zip, fs::last_write_time(zip, unknown), fs::file_size(zip, unknown)};
  const std::lock_guard lock(mutex);
  if (last && last->zip == zip && last->written == contents.written && last->size == contents.size) return last;
  const Result<std::vector<ZipEntry>> entries = list_zip(zip);
  contents.readable = entries ? check_unzipped_size(zip, *entries) : entries.error();
  for (const ZipEntry& entry : contents.readable ? *entries : std::vector<ZipEntry>()) {
    const std::string name = fs::path(entry.name).lexically_normal().generic_string();
    if (!name.starts_with('/') && !name.starts_with("..")) contents.files[name] = entry;
  }
  last = std::make_shared<const ZipContents>(std::move(contents));
  return last;
}

struct PlaceInZip {
  std::shared_ptr<const ZipContents> contents;
  std::string name;  ///< with no slash at either end, and empty for the zip itself

  [[nodiscard]] std::string prefix() const { return name.empty() ? "" : name + "/"; }
};

std::optional<PlaceInZip> place_in_zip(const fs::path& path) {
  const std::optional<fs::path> zip = zip_around(path);
  if (!zip) return std::nullopt;
  std::string name = path.lexically_normal().lexically_relative(*zip).generic_string();
  if (name == "." || name.ends_with('/')) name.pop_back();
  return PlaceInZip{contents_of(*zip), name};
}

/// macOS puts a copy of each file's attributes under __MACOSX in its zips.
bool is_hidden(const std::string& name) { return name.starts_with('.') || name == "__MACOSX"; }

}  // namespace

std::optional<fs::path> zip_around(const fs::path& path) {
  fs::path start;
  std::error_code none;
  for (const fs::path& step : path.lexically_normal()) {
    start /= step;
    if (extension_of(step) == ".zip" && fs::is_regular_file(start, none)) return start;
  }
  return std::nullopt;
}

bool is_file(const fs::path& path) {
  std::error_code none;
  const std::optional<PlaceInZip> place = place_in_zip(path);
  return place ? place->contents->files.contains(place->name) : fs::is_regular_file(path, none);
}

bool is_folder(const fs::path& path) {
  const std::optional<PlaceInZip> place = place_in_zip(path);
  if (std::error_code none; !place) return fs::is_directory(path, none);
  const auto first = place->contents->files.lower_bound(place->prefix());
  return place->name.empty() || (first != place->contents->files.end() && first->first.starts_with(place->prefix()));
}

Result<std::string> read_file(const fs::path& path, size_t most) {
  const std::optional<PlaceInZip> place = place_in_zip(path);
  if (!place) return read_bytes(path, most);
  const ZipContents& contents = *place->contents;
  if (!contents.readable) return contents.readable.error();
  const auto entry = contents.files.find(place->name);
  if (entry == contents.files.end()) return error_at(path.string(), 0, "the zip has no such file");
  return read_zip_entry(contents.zip, entry->second, path.string(), most);
}

Result<std::string> read_file_as_text(const fs::path& path, size_t most) {
  Result<std::string> bytes = read_file(path, most);
  if (!bytes) return bytes;
  Result<std::string> text = to_utf8(std::move(*bytes));
  if (!text) return error_at(path.string(), 0, text.error().message);
  return text;
}

Result<std::vector<fs::path>> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  const auto add = [&](const std::string& name) {
    if (!is_hidden(name) && (entries.empty() || entries.back().filename() != name)) entries.push_back(folder / name);
  };
  if (const std::optional<PlaceInZip> place = place_in_zip(folder)) {
    if (!place->contents->readable) return place->contents->readable.error();
    const std::string prefix = place->prefix();
    const auto& files = place->contents->files;
    for (auto file = files.lower_bound(prefix); file != files.end() && file->first.starts_with(prefix); ++file)
      add(file->first.substr(prefix.size(), file->first.find('/', prefix.size()) - prefix.size()));
  } else {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
      add(entry->path().filename().string());
      if (entries.size() > kMostZipEntries)
        return error_at(folder.string(), 0, fmt::format("this folder has more than {} files", kMostZipEntries));
    }
  }
  std::ranges::sort(entries);
  return entries;
}

fs::path real_path(const fs::path& path) {
  std::error_code unknown;
  const fs::path absolute = fs::absolute(path, unknown);
  const std::optional<fs::path> zip = zip_around(absolute);
  if (!zip) return fs::weakly_canonical(absolute, unknown);
  const fs::path within = absolute.lexically_normal().lexically_relative(*zip);
  return within == "." ? fs::canonical(*zip, unknown) : fs::canonical(*zip, unknown) / within;
}

std::string local_path(std::string written) {
  std::ranges::replace(written, '\\', '/');
  // To Windows, two slashes lead to another computer, which would be sent the user's credentials.
  written.erase(std::unique(written.begin(), written.end(), [](char a, char b) { return a == '/' && b == '/'; }),
                written.end());
  return written;
}

}  // namespace iklab
