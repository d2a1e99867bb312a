#include <windows.h>

#include <algorithm>

#include "app/platform/system.h"
#include "core/io/text/text_file.h"

namespace iklab {
namespace {

class WindowsSerialPort final : public SerialPort {
 public:
  explicit WindowsSerialPort(HANDLE port) : port_(port, CloseHandle) {}

  [[nodiscard]] std::optional<std::string> read() override {
    std::array<char, 4096> bytes{};
    DWORD got = 0;
    if (ReadFile(port_.get(), bytes.data(), bytes.size(), &got, nullptr) == 0) return std::nullopt;
    return std::string(bytes.data(), got);
  }
  void write(std::string_view bytes) override {
    DWORD written = 0;
    WriteFile(port_.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr);
  }

 private:
  std::unique_ptr<void, decltype(&CloseHandle)> port_;
};

class WindowsSerialPorts final : public SerialPorts {
 public:
  /// Windows lists the ports that are present in its registry.
  [[nodiscard]] std::vector<std::string> list() const override {
    std::vector<std::string> names;
    HKEY key = nullptr;
    if (RegOpenKeyExA(HKEY_LOCAL_MACHINE, R"(HARDWARE\DEVICEMAP\SERIALCOMM)", 0, KEY_READ, &key) != ERROR_SUCCESS)
      return names;
    for (DWORD index = 0;; ++index) {
      std::array<char, 256> device{}, name{};
      DWORD device_size = device.size(), name_size = name.size() - 1;
      if (RegEnumValueA(key, index, device.data(), &device_size, nullptr, nullptr, reinterpret_cast<BYTE*>(name.data()),
                        &name_size) != ERROR_SUCCESS)
        break;
      names.emplace_back(name.data());
    }
    RegCloseKey(key);
    std::ranges::sort(names, {}, [](const std::string& name) { return std::pair(name.size(), name); });
    return names;
  }

  [[nodiscard]] Result<std::unique_ptr<SerialPort>> open(const std::string& path) override {
    // From COM10 on, a port is known only by its device's path.
    const std::filesystem::path device = path.starts_with('\\') ? path : R"(\\.\)" + path;
    HANDLE handle = CreateFileW(device.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, OPEN_EXISTING, 0, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
      const bool is_taken = GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
      return error_at(path, 0, is_taken ? "another program is using this port" : "there is no such port");
    }
    std::unique_ptr<SerialPort> port = std::make_unique<WindowsSerialPort>(handle);
    DCB found{.DCBlength = sizeof(DCB)};
    if (GetCommState(handle, &found) == 0) return error_at(path, 0, "this is not a serial port");
    // A Pico sends nothing until DTR is raised. There is no flow control.
    DCB settings{.DCBlength = sizeof(DCB),
                 .BaudRate = CBR_115200,
                 .fBinary = TRUE,
                 .fDtrControl = DTR_CONTROL_ENABLE,
                 .fRtsControl = RTS_CONTROL_ENABLE,
                 .ByteSize = 8,
                 .Parity = NOPARITY,
                 .StopBits = ONESTOPBIT,
                 .XonChar = found.XonChar,
                 .XoffChar = found.XoffChar};
    // Reading returns at once. Writing waits no longer than a line takes to send.
    COMMTIMEOUTS timeouts{.ReadIntervalTimeout = MAXDWORD, .WriteTotalTimeoutConstant = 30};
    if (SetCommState(handle, &settings) == 0 || SetCommTimeouts(handle, &timeouts) == 0)
      return error_at(path, 0, std::system_category().message(static_cast<int>(GetLastError())));
    PurgeComm(handle, PURGE_RXCLEAR | PURGE_TXCLEAR);
    return port;
  }

  [[nodiscard]] std::string example() const override { return "COM3"; }
};

}  // namespace

SerialPorts& system_serial_ports() {
  static WindowsSerialPorts ports;
  return ports;
}

}  // namespace iklab
