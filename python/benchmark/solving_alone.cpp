// The yardstick of scripts/measure_python.py: the seconds that every core takes to solve a file of poses, with no
// answer named or kept. Usage: solving_alone ROBOT FILE_OF_4x4_DOUBLES

#include <fmt/format.h>

#include <chrono>
#include <fstream>

#include "core/ik/serial/serial_solver.h"
#include "core/io/open.h"
#include "core/platform/parallel.h"

int main(int argc, char** argv) {
  using namespace iklab;
  const Result<Opened> opened = argc == 3 ? open_robot(argv[1]) : Error{"usage: solving_alone ROBOT FILE"};
  if (!opened) {
    fmt::print(stderr, "{}\n", opened.error().message);
    return 2;
  }
  std::vector<Pose> poses;
  std::ifstream file(argv[2], std::ios::binary);
  for (Eigen::Matrix<double, 4, 4, Eigen::RowMajor> T; file.read(reinterpret_cast<char*>(T.data()), sizeof T);)
    poses.push_back({T.topLeftCorner<3, 3>(), T.topRightCorner<3, 1>()});
  const Scene& scene = opened->scene;
  const SerialSolver solver(scene.chain(), {TaskKind::Pose}, scene.solver_options());
  constexpr int kShare = 256, kTogether = 8;
  std::atomic<int> next = 0;
  std::atomic<std::int64_t> solutions = 0;
  const auto start = std::chrono::steady_clock::now();
  on_every_core(count(poses), [&](bool /*is_caller*/) {
    std::vector<IkQuery> queries(kTogether, {.q = scene.q, .limits_on = scene.limits_on, .want_nearest = false});
    std::vector<IkResult> results(kTogether);
    std::int64_t found = 0;
    for (int share = next++; share * kShare < count(poses); share = next++) {
      for (int first = share * kShare; first < std::min(count(poses), (share + 1) * kShare); first += kTogether) {
        const int size = std::min(kTogether, count(poses) - first);
        for (int i = 0; i < size; ++i) queries[i].target.pose = poses[first + i];
        solver.solve(std::span(queries).first(size), results);
        for (int i = 0; i < size; ++i) found += results[i].solutions.size();
      }
    }
    solutions += found;
  });
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  fmt::print("{} {}\n", taken.count(), solutions.load());
}
