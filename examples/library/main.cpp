// Every way for an arm to hold its tool where these joint values put it.
#include <iklab/iklab.h>

#include <cstdio>

int main() {
  const iklab::Kinematics arm("puma560");  // or "arm.urdf"
  const auto tool = arm.forward({0.3, 0.5, -0.4, 0.2, 0.7, 0.1});
  for (const auto& posture : arm.inverse(tool.position, tool.orientation).all) {
    std::printf("%-34s", posture.branch.c_str());
    for (const double radians : posture.q) std::printf("%7.3f", radians);
    std::puts(posture.within_limits ? "" : "  beyond a limit");
  }
}
