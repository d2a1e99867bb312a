#pragma once

namespace iklab {

/// The processor time that this thread has used, in seconds. Only on Windows does other work add to it.
[[nodiscard]] double thread_cpu_seconds();

}  // namespace iklab
