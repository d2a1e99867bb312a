#pragma once

#include <chrono>
#include <kdl/frames.hpp>

#include "core/math/pose.h"

namespace iklab {

inline double millis_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// The least of three tries, so that another program's turn on the processor is not counted.
template <class Work>
double least_millis(Work work) {
  double least = INFINITY;
  for (int attempt = 0; attempt < 3; ++attempt) {
    const auto start = std::chrono::steady_clock::now();
    work();
    least = std::min(least, millis_since(start));
  }
  return least;
}

inline KDL::Frame kdl_frame(const Pose& pose) {
  const auto vector = [](const Vec3& v) { return KDL::Vector(v.x(), v.y(), v.z()); };
  return {KDL::Rotation(vector(pose.x()), vector(pose.y()), vector(pose.z())), vector(pose.p)};
}

}  // namespace iklab
