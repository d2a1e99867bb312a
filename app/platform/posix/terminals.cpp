#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "app/platform/system.h"
#include "app/platform/terminal.h"
#include "core/io/text/text_file.h"

namespace iklab {

// To POSIX, a serial port and the user's console are both terminals. Ports are opened through termios and not through
// libserialport, which refuses a pseudo-terminal, such as a simulated board's or a network bridge's.
namespace {

std::optional<std::string> read_some(int descriptor, int milliseconds) {
  pollfd waiting{descriptor, POLLIN, 0};
  if (poll(&waiting, 1, milliseconds) <= 0) return "";
  std::array<char, 4096> bytes{};
  const ssize_t got = ::read(descriptor, bytes.data(), bytes.size());
  if (got < 0 && (errno == EAGAIN || errno == EINTR)) return "";
  return got > 0 ? std::optional(std::string(bytes.data(), got)) : std::nullopt;
}

class PosixSerialPort final : public SerialPort {
 public:
  explicit PosixSerialPort(int descriptor) : descriptor_(descriptor) {}
  ~PosixSerialPort() override { close(descriptor_); }
  PosixSerialPort(const PosixSerialPort&) = delete;
  PosixSerialPort& operator=(const PosixSerialPort&) = delete;

  [[nodiscard]] std::optional<std::string> read() override { return read_some(descriptor_, 0); }
  void write(std::string_view bytes) override {
    [[maybe_unused]] const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
  }

 private:
  int descriptor_;
};

class PosixSerialPorts final : public SerialPorts {
 public:
  [[nodiscard]] std::vector<std::string> list() const override {
    std::vector<std::string> paths;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator("/dev", error)) {
      const std::string name = entry.path().filename().string();
      if (name.starts_with("ttyACM") || name.starts_with("ttyUSB") || name.starts_with("cu.usb"))
        paths.push_back(entry.path().string());
    }
    std::sort(paths.begin(), paths.end());
    return paths;
  }

  [[nodiscard]] Result<std::unique_ptr<SerialPort>> open(const std::string& path) override {
    const int descriptor = ::open(path.c_str(), O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
      return error_at(
          path, 0,
          errno == EACCES ? "you may not use this port; on Debian, join the group dialout" : std::strerror(errno));
    std::unique_ptr<SerialPort> port = std::make_unique<PosixSerialPort>(descriptor);
    termios settings{};
    if (tcgetattr(descriptor, &settings) != 0) return error_at(path, 0, "this is not a serial port");
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) return error_at(path, 0, "another program is using this port");
    cfmakeraw(&settings);
    cfsetspeed(&settings, B115200);
    settings.c_cflag = (settings.c_cflag | CLOCAL | CREAD) & ~(CSTOPB | CRTSCTS);
    if (tcsetattr(descriptor, TCSANOW, &settings) != 0) return error_at(path, 0, std::strerror(errno));
    tcflush(descriptor, TCIOFLUSH);
    return port;
  }
};

}  // namespace

SerialPorts& system_serial_ports() {
  static PosixSerialPorts ports;
  return ports;
}

void join_terminal() {}

void alert_unless_in_terminal(const std::string& /*message*/) {}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::optional<std::string> read_standard_input(int milliseconds) { return read_some(STDIN_FILENO, milliseconds); }

}  // namespace iklab
