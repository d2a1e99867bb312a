// Usage: mujoco_fk MODEL.xml Q1 Q2 …  Prints where MuJoCo puts the site "tool": its position, then its rotation.

#include <mujoco/mujoco.h>

#include <array>
#include <cstdio>
#include <cstdlib>

int main(int argc, char** argv) {
  std::array<char, 1000> error{};
  mjModel* model = mj_loadXML(argv[1], nullptr, error.data(), error.size());
  if (model == nullptr) {
    std::fprintf(stderr, "%s\n", error.data());
    return 1;
  }
  mjData* data = mj_makeData(model);
  for (int i = 2; i < argc; ++i) data->qpos[i - 2] = std::strtod(argv[i], nullptr);
  mj_kinematics(model, data);
  const int site = mj_name2id(model, mjOBJ_SITE, "tool");
  for (int i = 0; i < 12; ++i)
    std::printf("%.17g ", i < 3 ? data->site_xpos[3 * site + i] : data->site_xmat[9 * site + i - 3]);
  mj_deleteData(data);
  mj_deleteModel(model);
}
