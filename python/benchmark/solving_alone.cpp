// The yardstick of scripts/measure_python.py: the seconds that the core takes to solve and name a file of poses, with
// nothing checked or converted on the way. Usage: solving_alone ROBOT FILE_OF_4x4_DOUBLES

#include <fmt/format.h>

#include <chrono>
#include <fstream>

#include "core/ik/batch/batch_solver.h"
#include "core/io/open.h"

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
  const BatchSolver batch(solver);
  const auto start = std::chrono::steady_clock::now();
  const std::optional<BatchAnswers> answers = batch.solve_all(
      std::ssize(poses), {.q = scene.q, .limits_on = scene.limits_on},
      [&](std::int64_t row, IkQuery& query) { query.target.pose = poses[row]; }, [] { return false; });
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  fmt::print("{} {}\n", taken.count(), answers->solutions.size());
}
