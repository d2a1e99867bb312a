#include "app/platform/terminal.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <span>

namespace iklab {

// The program is one for windows, so that a double click opens no console. Run from a terminal, it joins that one.
namespace {

bool has_error_stream = true;
UINT terminals_code_page = 0;

// NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives it as a number
HANDLE handle_of(std::FILE* stream) { return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))); }

bool is_redirected(std::FILE* stream) {
  const DWORD type = _fileno(stream) >= 0 ? GetFileType(handle_of(stream)) : FILE_TYPE_UNKNOWN;
  return type != FILE_TYPE_UNKNOWN;
}

/// Whether reading would return at once. A console gives nothing until Enter is pressed.
bool has_input(HANDLE input) {
  DWORD waiting = 0;
  if (GetFileType(input) == FILE_TYPE_PIPE)
    return PeekNamedPipe(input, nullptr, 0, nullptr, &waiting, nullptr) == 0 || waiting > 0;
  std::array<INPUT_RECORD, 1024> records{};
  if (PeekConsoleInputW(input, records.data(), records.size(), &waiting) == 0) return true;
  return std::ranges::any_of(std::span(records.data(), waiting), [](const INPUT_RECORD& record) {
    const KEY_EVENT_RECORD& key = record.Event.KeyEvent;
    return record.EventType == KEY_EVENT && key.bKeyDown != 0 && key.wVirtualKeyCode == VK_RETURN;
  });
}

}  // namespace

void join_terminal() {
  const bool has_console = AttachConsole(ATTACH_PARENT_PROCESS) != 0;
  has_error_stream = has_console || is_redirected(stderr);
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    const char* device = !has_console ? "NUL" : stream == stdin ? "CONIN$" : "CONOUT$";
    if (!is_redirected(stream)) std::freopen(device, stream == stdin ? "r" : "w+", stream);
    // What goes through a file or a pipe is the same bytes as on any other system.
    if (!is_terminal(stream)) _setmode(_fileno(stream), _O_BINARY);
  }
  if (!has_console) return;
  terminals_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    std::fflush(nullptr);
    SetConsoleOutputCP(terminals_code_page);
  });
}

void alert_unless_in_terminal(const std::string& message) {
  if (!has_error_stream) MessageBoxW(nullptr, std::filesystem::path(message).c_str(), L"iklab", MB_ICONERROR);
}

bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

std::optional<std::string> read_standard_input(int milliseconds) {
  HANDLE input = handle_of(stdin);
  for (const ULONGLONG until = GetTickCount64() + milliseconds; !has_input(input); Sleep(1)) {
    if (GetTickCount64() >= until) return "";
  }
  std::array<char, 4096> bytes{};
  DWORD got = 0;
  if (ReadFile(input, bytes.data(), bytes.size(), &got, nullptr) == 0 || got == 0) return std::nullopt;
  return std::string(bytes.data(), got);
}

}  // namespace iklab
