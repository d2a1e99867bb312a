#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/platform/executor.h"
#include "core/io/text/text_file.h"

namespace iklab {

// All that the application asks of the machine that it runs on.

/// For the few places where the window itself differs in a page: what is absent there, and what it is called.
#ifdef __EMSCRIPTEN__
inline constexpr bool kInBrowser = true;
#else
inline constexpr bool kInBrowser = false;
#endif

class FileStore {
 public:
  /// It is held for as long as the pointer lasts. The system lets go of it when its holder ends, however that ends.
  using Lock = std::shared_ptr<void>;

  virtual ~FileStore() = default;
  /// Where progress, recent files and copies of unsaved work are kept.
  [[nodiscard]] virtual std::filesystem::path state_folder() const = 0;
  [[nodiscard]] virtual std::filesystem::path home_folder() const = 0;
  /// Gives the user a file that they asked for.
  [[nodiscard]] virtual Result<> write(const std::filesystem::path& path, std::string_view bytes) {
    return write_file(path, bytes);
  }
  /// Makes what is in the state folder outlast the program, where writing it there is not enough.
  [[nodiscard]] virtual Result<> flush_state() { return {}; }
  /// Null if it is held already, or cannot be taken.
  [[nodiscard]] virtual Lock lock(const std::filesystem::path& path) = 0;
  /// Tells this run of the program from others that started at the same time.
  [[nodiscard]] virtual int run_id() const = 0;
  /// That of the run which this one goes on from, in a page that was reloaded; otherwise 0.
  [[nodiscard]] virtual int reloaded_run_id() const { return 0; }
  /// A message, without any folders in it that are the program's own and mean nothing to the user.
  [[nodiscard]] virtual std::string as_user_knows_it(const std::string& message) const { return message; }
  /// Where the program was loaded from, if it is a page.
  [[nodiscard]] virtual std::string own_address() const { return {}; }
};

/// "Saved /home/me/arm.iklab", with that verb.
[[nodiscard]] inline std::string describe_written(const std::string& verb, const std::filesystem::path& path) {
  return kInBrowser ? "Downloaded " + path.filename().string() : verb + " " + path.string();
}

struct FileRequest {
  std::string title, verb;
  std::string name;                     ///< to suggest for writing; empty to choose a file to read
  std::vector<std::string> extensions;  ///< the first is added to a name that has none
  std::function<void(const std::filesystem::path&)> accept;
  /// A page can read only the files that it is given, so it must be given a robot's meshes too. Several files come as a
  /// folder.
  enum class Choice { One, Several, Folder } choice = Choice::One;

  [[nodiscard]] bool writes() const { return !name.empty(); }
};

/// Lets the user choose a file. It never waits: the answer comes in a later frame, or not at all.
class FilePicker {
 public:
  virtual ~FilePicker() = default;
  virtual void ask(FileRequest request) = 0;
  /// The request that is waiting for an answer, or null.
  [[nodiscard]] virtual const FileRequest* pending() const = 0;
  virtual void cancel() = 0;
  /// Called in every frame. This is where a request is accepted.
  virtual void show() = 0;
};

/// 115200 baud, eight bits, no parity. Neither reading nor writing ever waits.
class SerialPort {
 public:
  virtual ~SerialPort() = default;
  /// The bytes that have come in; nothing if the port has gone.
  [[nodiscard]] virtual std::optional<std::string> read() = 0;
  /// What the port has no room for is dropped.
  virtual void write(std::string_view bytes) = 0;
};

class SerialPorts {
 public:
  virtual ~SerialPorts() = default;
  /// Those that look like a board on USB.
  [[nodiscard]] virtual std::vector<std::string> list() const = 0;
  [[nodiscard]] virtual Result<std::unique_ptr<SerialPort>> open(const std::string& path) = 0;
  /// What a port's name looks like.
  [[nodiscard]] virtual std::string example() const { return "/dev/ttyACM0"; }
};

/// Dear ImGui's. Text is put there with `ImGui::SetClipboardText`.
class Clipboard {
 public:
  using Reader = std::function<void(const Result<std::string>&)>;

  virtual ~Clipboard() = default;
  /// The answer may come later, between two frames.
  virtual void read(Reader reader);
};

struct Platform {
  FileStore& files;
  FilePicker& picker;
  Executor& jobs;
  SerialPorts& serial;
  Clipboard& clipboard;
};

}  // namespace iklab
