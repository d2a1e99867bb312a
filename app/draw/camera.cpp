#include "app/draw/camera.h"

#include <glm/ext/matrix_clip_space.hpp>

namespace iklab {
namespace {

/// The eye's distance from the centre, in half spans: a long lens, which keeps parallel links looking parallel.
constexpr double kEyeDistance = 6;

}  // namespace

std::optional<Vec3> Ray::on_plane(const Vec3& point, const Vec3& normal) const {
  const double approach = direction.dot(normal);
  if (std::abs(approach) < 0.03) return std::nullopt;
  const double distance = (point - origin).dot(normal) / approach;
  return distance > 0 ? std::optional<Vec3>(origin + distance * direction) : std::nullopt;
}

double Camera::half_pixels() const {
  const Pixel room = glm::max(rect.size() - 2.0F * margin, glm::max(rect.size() / 2.0F, Pixel(1)));
  return std::min(room.x / shape.x(), room.y / shape.y()) / 2;
}

void Camera::aim(double yaw, double pitch) {
  yaw_ = yaw;
  pitch_ = pitch;
  const Vec3 back{std::cos(pitch) * std::cos(yaw), std::cos(pitch) * std::sin(yaw), std::sin(pitch)};
  const Vec3 right{-std::sin(yaw), std::cos(yaw), 0};
  R_world_eye_ << right, back.cross(right), back;
}

double Camera::depth(const Vec3& p) const {
  return plane ? 1 : 1 - orientation().col(2).dot(p - centre) / (kEyeDistance * half_span);
}

double Camera::metres_per_pixel(const Vec3& at) const { return std::max(depth(at), 0.05) * half_span / half_pixels(); }

Pixel Camera::project(const Vec3& p) const {
  const Vec3 seen = orientation().transpose() * (p - centre) / half_span;
  const double scale = half_pixels() / (plane ? 1 : std::max(1 - seen.z() / kEyeDistance, 0.05));
  const auto bounded = [](double pixels) { return static_cast<float>(std::clamp(pixels, -1e6, 1e6)); };
  return rect.centre() + Pixel(bounded(scale * seen.x()), bounded(-scale * seen.y()));
}

Ray Camera::ray(Pixel pixel) const {
  const Mat3& R = orientation();
  const Pixel offset = pixel - rect.centre();
  const Vec3 through = centre + metres_per_pixel(centre) * (offset.x * R.col(0) - offset.y * R.col(1));
  const Vec3 eye = (plane ? through : centre) + kEyeDistance * half_span * R.col(2);
  return {eye, (through - eye).normalized()};
}

Camera Camera::in_frame(const Pose& T_world_frame) const {
  const Pose T_frame_world = T_world_frame.inverse();
  Camera moved = *this;
  moved.centre = T_frame_world * centre;
  moved.R_world_eye_ = T_frame_world.R * R_world_eye_;
  if (plane) moved.plane = T_frame_world * *plane;
  return moved;
}

glm::mat4 Camera::clip_from_scaled_world() const {
  const Mat3& R = orientation();
  glm::mat4 view(1);
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) view[column][row] = static_cast<float>(R(column, row));
  }
  view[3][2] = -kEyeDistance;
  const Pixel half = rect.size() / static_cast<float>(2 * half_pixels());
  if (plane) return glm::ortho(-half.x, half.x, -half.y, half.y, -100.0F, 100.0F) * view;
  constexpr float kNear = 0.05F;  // of the way to the centre
  return glm::frustum(-half.x * kNear, half.x * kNear, -half.y * kNear, half.y * kNear, kNear * float{kEyeDistance},
                      400.0F) *
         view;
}

void Camera::orbit(Pixel by) {
  const double per_pixel = kPi / 2 / half_pixels();
  aim(yaw_ - per_pixel * by.x, std::clamp(pitch_ + per_pixel * by.y, -kPi / 2, kPi / 2));
}

void Camera::pan(Pixel by) { centre -= metres_per_pixel(centre) * (orientation() * Vec3(by.x, -by.y, 0)); }

void Camera::zoom(double factor, Pixel about) {
  pan(rect.centre() - about);
  half_span = std::clamp(half_span / factor, 1e-6, 1e7);
  pan(about - rect.centre());
}

void Camera::look_from(StandardView view) {
  constexpr std::array<std::array<double, 2>, 4> kAngles = {{{-58, 22}, {0, 0}, {-90, 0}, {-90, 90}}};
  aim(to_radians(kAngles[static_cast<int>(view)][0]), to_radians(kAngles[static_cast<int>(view)][1]));
}

void Camera::frame(std::span<const Vec3> points) {
  Eigen::AlignedBox3d box;
  for (const Vec3& p : points) box.extend(p);
  centre = box.center();
  half_span = std::max(box.sizes().norm() / 2, 1e-5);
  // Perspective depends on the answer, which a few rounds settle.
  for (int round = 0; round < 4; ++round) {
    Eigen::AlignedBox2d seen;
    for (const Vec3& p : points)
      seen.extend(Vec2((orientation().transpose() * (p - centre)).head<2>() / std::max(depth(p), 0.5)));
    centre += orientation().leftCols<2>() * seen.center();
    // Something long that is seen end on must not come too near the eye.
    half_span = std::max({0.51 * seen.sizes().maxCoeff(), plane ? 0 : box.sizes().norm() / 5, 1e-5});
    shape = (0.51 * seen.sizes() / half_span).cwiseMax(kNarrowestShape);
  }
}

Rect Camera::bounds_of(std::span<const Vec3> points) const {
  Rect box{Pixel(INFINITY), Pixel(-INFINITY)};
  for (const Vec3& p : points) box = {glm::min(box.min, project(p)), glm::max(box.max, project(p))};
  return box;
}

}  // namespace iklab
