#include <utility>

#include "app/platform/system.h"
#include "app/platform/web/page.h"
#include "core/io/text/text_file.h"

// clang-format off
EM_JS(void, page_download, (const char* path, const char* bytes, size_t size), {
  Module.page.files.download(UTF8ToString(path), HEAPU8.slice(bytes, bytes + size));
});
EM_JS(void, page_pick, (bool folder, bool several), { Module.page.files.pick(folder, several); });
EM_JS(void*, page_flush_state, (), { return stringToNewUTF8(Module.page.state.flush()); });
EM_JS(bool, page_is_in_use, (const char* path), { return Module.page.state.isInUse(UTF8ToString(path)); });
EM_JS(int, page_run_id, (), { return Module.page.state.run; });
EM_JS(int, page_reloaded_run_id, (), { return Module.page.state.reloadedRun; });
EM_JS(void*, page_location, (), { return stringToNewUTF8(location.origin + location.pathname); });
EM_JS(void*, page_plain_message, (const char* text), { return stringToNewUTF8(withoutLotFolders(UTF8ToString(text))); });
// clang-format on

namespace iklab {
namespace {

/// Files are in memory. The page copies the state folder to the browser's storage, and what is written to Downloads.
class PageFiles final : public FileStore {
 public:
  [[nodiscard]] std::filesystem::path state_folder() const override { return "/state"; }
  [[nodiscard]] std::filesystem::path home_folder() const override { return "/opened"; }
  [[nodiscard]] Result<> write(const std::filesystem::path& path, std::string_view bytes) override {
    page_download(path.c_str(), bytes.data(), bytes.size());
    // A file that was opened is kept up to date, as it would be on a disk.
    return path.is_absolute() ? write_file(path, bytes, /*durable=*/false) : Result<>();
  }
  [[nodiscard]] Result<> flush_state() override {
    const std::string failure = taken_text(page_flush_state());
    return failure.empty() ? Result<>() : Error{failure};
  }
  /// A run's files are in use if its tab answered when this one started.
  [[nodiscard]] Lock lock(const std::filesystem::path& path) override {
    return page_is_in_use(path.c_str()) ? nullptr : std::make_shared<int>();
  }
  [[nodiscard]] int run_id() const override { return page_run_id(); }
  [[nodiscard]] int reloaded_run_id() const override { return page_reloaded_run_id(); }
  [[nodiscard]] std::string as_user_knows_it(const std::string& message) const override {
    return taken_text(page_plain_message(message.c_str()));
  }
  [[nodiscard]] std::string own_address() const override { return taken_text(page_location()); }
};

/// What is written is downloaded under the name that is suggested, and the browser asks where if it is set to.
class PageFilePicker final : public FilePicker {
 public:
  void ask(FileRequest request) override {
    if (request.writes()) return request.accept(request.name);
    page_pick(request.choice == FileRequest::Choice::Folder, request.choice == FileRequest::Choice::Several);
    waiting = std::move(request);
  }
  [[nodiscard]] const FileRequest* pending() const override { return waiting ? &*waiting : nullptr; }
  void cancel() override { waiting.reset(); }
  void show() override {}

  static inline std::optional<FileRequest> waiting;
};

class NoSerialPorts final : public SerialPorts {
 public:
  [[nodiscard]] std::vector<std::string> list() const override { return {}; }
  [[nodiscard]] Result<std::unique_ptr<SerialPort>> open(const std::string& path) override {
    return error_at(path, 0, "a real arm is driven from the desktop program");
  }
};

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): the other systems keep it
std::unique_ptr<FileStore> system_files(std::filesystem::path /*state_folder*/) {
  return std::make_unique<PageFiles>();
}

std::unique_ptr<FilePicker> system_file_picker(Executor& /*jobs*/) { return std::make_unique<PageFilePicker>(); }

SerialPorts& system_serial_ports() {
  static NoSerialPorts ports;
  return ports;
}

/// `name` is empty if the user has cancelled.
extern "C" EMSCRIPTEN_KEEPALIVE void iklab_picked(void* name) {
  const std::string path = taken_text(name);
  const std::optional<FileRequest> request = std::exchange(PageFilePicker::waiting, std::nullopt);
  if (request && !path.empty()) request->accept(path);
  disturb_page();
}

}  // namespace iklab
