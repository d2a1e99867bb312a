// This is all of iklab's live link that knows the operating system.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/math/result.h"

namespace iklab {

/// Cuts a stream of bytes into lines. One that is longer than any message is noise, and is cut short.
class LineCutter {
 public:
  [[nodiscard]] std::vector<std::string> add(std::string_view bytes);

 private:
  std::string line_;
};

/// 115200 baud, eight bits, no parity. Neither reading nor writing ever waits.
class SerialPort {
 public:
  [[nodiscard]] static Result<std::unique_ptr<SerialPort>> open(const std::string& path);
  /// Those that look like a board on USB.
  [[nodiscard]] static std::vector<std::string> likely_paths();

  explicit SerialPort(int descriptor) : descriptor_(descriptor) {}
  ~SerialPort();
  SerialPort(const SerialPort&) = delete;
  SerialPort& operator=(const SerialPort&) = delete;

  /// The whole lines that have come in; nothing if the port has gone.
  [[nodiscard]] std::optional<std::vector<std::string>> read_lines();
  /// What the port has no room for is dropped, and the listener then ignores the broken line.
  void write(std::string_view bytes) const;

 private:
  int descriptor_;
  LineCutter cutter_;
};

/// What comes on standard input within the time; nothing once it has ended.
[[nodiscard]] std::optional<std::string> read_standard_input(int milliseconds);

}  // namespace iklab
