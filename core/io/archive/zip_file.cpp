#include "core/io/archive/zip_file.h"

#include <fmt/format.h>
#include <unzip.h>
#include <zip.h>

#include <algorithm>
#include <memory>
#include <sstream>

#include "core/io/text/text_file.h"

namespace iklab {
namespace {

using OpenZip = std::unique_ptr<void, int (*)(unzFile)>;

OpenZip open_zip(const std::filesystem::path& path) { return {unzOpen64(path.string().c_str()), unzClose}; }

Error oversized_zip(const std::filesystem::path& path) {
  return error_at(path.string(), 0,
                  fmt::format("a zip may have {} files, and unpack to {} MB", kMostZipEntries, kLargestUnzipped >> 20));
}

/// Has minizip write to a stream in place of a file.
zlib_filefunc64_def writing_to(std::ostream& stream) {
  return {.zopen64_file = [](void* opaque, const void*, int) { return opaque; },
          .zwrite_file =
              [](void*, void* out, const void* bytes, uLong size) {
                static_cast<std::ostream*>(out)->write(static_cast<const char*>(bytes),
                                                       static_cast<std::streamsize>(size));
                return size;
              },
          .ztell64_file = [](void*, void* out) -> ZPOS64_T { return static_cast<std::ostream*>(out)->tellp(); },
          .zseek64_file = [](void*, void* out, ZPOS64_T offset, int origin) -> long {
            const auto from = origin == ZLIB_FILEFUNC_SEEK_SET   ? std::ios::beg
                              : origin == ZLIB_FILEFUNC_SEEK_END ? std::ios::end
                                                                 : std::ios::cur;
            return static_cast<std::ostream*>(out)->seekp(static_cast<std::streamoff>(offset), from) ? 0 : -1;
          },
          .zclose_file = [](void*, void*) { return 0; },
          .zerror_file = [](void*, void*) { return 0; },
          .opaque = &stream};
}

}  // namespace

Result<std::vector<ZipEntry>> list_zip(const std::filesystem::path& path) {
  if (const Result<> readable = check_readable(path); !readable) return readable.error();
  const OpenZip zip = open_zip(path);
  const Error damaged = error_at(path.string(), 0, "this is no zip, or it has been cut short. Download it again");
  if (!zip) return damaged;
  std::vector<ZipEntry> entries;
  int seen = 0;
  for (int status = unzGoToFirstFile(zip.get()); status != UNZ_END_OF_LIST_OF_FILE;
       status = unzGoToNextFile(zip.get())) {
    unz_file_info64 info{};
    unz64_file_pos place{};
    std::string name(1024, '\0');
    if (status != UNZ_OK || unzGetFilePos64(zip.get(), &place) != UNZ_OK ||
        unzGetCurrentFileInfo64(zip.get(), &info, name.data(), 1023, nullptr, 0, nullptr, 0) != UNZ_OK)
      return damaged;
    if (++seen > kMostZipEntries) return oversized_zip(path);
    name.resize(name.find('\0'));
    std::ranges::replace(name, '\\', '/');  // as Windows PowerShell writes them
    if (!name.ends_with('/'))
      entries.push_back({name, info.uncompressed_size, place.pos_in_zip_directory, place.num_of_file});
  }
  return entries;
}

Result<> check_unzipped_size(const std::filesystem::path& path, const std::vector<ZipEntry>& entries) {
  std::uint64_t room = kLargestUnzipped;
  for (const ZipEntry& entry : entries) {
    if (entry.size > room) return oversized_zip(path);
    room -= entry.size;
  }
  return {};
}

Result<std::string> read_zip_entry(const std::filesystem::path& path, const ZipEntry& entry, const std::string& name,
                                   size_t most) {
  if (entry.size > most) return error_at(name, 0, fmt::format("it is larger than the limit of {} MB", most >> 20));
  const Error damaged = error_at(name, 0, "it is damaged in the zip, or packed by another method than deflate");
  const OpenZip zip = open_zip(path);
  const unz64_file_pos place{entry.offset, entry.number};
  unz_file_info64 info{};
  if (!zip || unzGoToFilePos64(zip.get(), &place) != UNZ_OK ||
      unzGetCurrentFileInfo64(zip.get(), &info, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK)
    return damaged;
  if ((info.flag & 1) != 0) return error_at(name, 0, "it has a password. Unpack the zip, and give the folder");
  std::string bytes(entry.size, '\0');
  const auto size = static_cast<int>(bytes.size());
  const bool is_read =
      unzOpenCurrentFile(zip.get()) == UNZ_OK && unzReadCurrentFile(zip.get(), bytes.data(), size) == size;
  // Closing it compares the checksum.
  if (unzCloseCurrentFile(zip.get()) != UNZ_OK || !is_read) return damaged;
  return bytes;
}

Result<std::vector<NamedFile>> read_zip(const std::filesystem::path& path,
                                        const std::function<bool(const std::string&)>& is_wanted) {
  Result<std::vector<ZipEntry>> entries = list_zip(path);
  if (!entries) return entries.error();
  std::erase_if(*entries, [&](const ZipEntry& entry) { return !is_wanted(entry.name); });
  // One that is too large by itself gets an error of its own, and does not stop the rest.
  std::vector<ZipEntry> unpacked = *entries;
  std::erase_if(unpacked, [](const ZipEntry& entry) { return entry.size > kLargestFile; });
  if (const Result<> fits = check_unzipped_size(path, unpacked); !fits) return fits.error();
  std::vector<NamedFile> files;
  for (const ZipEntry& entry : *entries)
    files.push_back({entry.name, read_zip_entry(path, entry, entry.name, kLargestFile)});
  return files;
}

Result<std::string> zip_bytes(const std::vector<NamedFile>& files) {
  constexpr uLong kNamesAreUtf8 = 1 << 11;
  std::ostringstream stream;
  zlib_filefunc64_def output = writing_to(stream);
  zipFile zip = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &output);
  bool is_written = zip != nullptr;
  const zip_fileinfo dated{.tmz_date = {.tm_mday = 1}};
  for (const auto& [name, bytes] : files) {
    is_written =
        is_written &&
        zipOpenNewFileInZip4(zip, name.c_str(), &dated, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED, Z_BEST_SPEED, 0,
                             -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY, nullptr, 0, 0, kNamesAreUtf8) == ZIP_OK &&
        zipWriteInFileInZip(zip, bytes->data(), static_cast<unsigned>(bytes->size())) == ZIP_OK &&
        zipCloseFileInZip(zip) == ZIP_OK;
  }
  if (zipClose(zip, nullptr) != ZIP_OK || !is_written) return Error{"the zip cannot be made"};
  return stream.str();
}

}  // namespace iklab
