// iklab.com, for Windows. A terminal does not wait for a program that is made for windows, as iklab.exe is. But when
// "iklab" is typed it finds this one first, which runs the other and waits for it.

#include <windows.h>

#include <cstdio>
#include <cwchar>

int main() {
  static wchar_t program[UNICODE_STRING_MAX_CHARS];  // NOLINT(modernize-avoid-c-arrays)
  const DWORD length = GetModuleFileNameW(nullptr, program, UNICODE_STRING_MAX_CHARS);
  std::wcscpy(program + length - 3, L"exe");
  STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW),
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                       .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                       .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION child{};
  if (CreateProcessW(program, GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup, &child) == 0) {
    std::fputs("iklab: iklab.exe must be in the same folder as iklab.com\n", stderr);
    return 2;
  }
  DWORD status = 2;
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &status);
  return static_cast<int>(status);
}
