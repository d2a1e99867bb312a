#include "app/draw/tracing.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "app/draw/contours.h"
#include "app/draw/primitives.h"

namespace iklab {
namespace {

constexpr float kToneStep = 0.03F;
constexpr std::uint16_t kOutlineInk = 1;

/// How bright a surface is, with its normal as the viewer sees it. It is the lighting of shaders/solid.frag.
float brightness(glm::vec3 normal) {
  if (normal.z < -0.3F) normal = -normal;
  const float glint = std::pow(std::max(glm::dot(normal, {-0.23F, 0.37F, 0.90F}), 0.0F), 24.0F);
  return 0.52F + 0.42F * std::max(glm::dot(normal, {-0.42F, 0.66F, 0.62F}), 0.0F) + 0.16F * normal.z + 0.1F * glint;
}

class Tracer {
 public:
  Tracer(const DrawList& picture, float scale)
      : picture_(picture),
        scale_(scale),
        box_(picture.bounds_of_solids()),
        density_(std::min(3.0F, kMostSamplesASide / std::max({box_.size().x, box_.size().y, 1.0F}))) {
    grid_.width = static_cast<int>(density_ * box_.size().x);
    grid_.height = static_cast<int>(density_ * box_.size().y);
    grid_.samples.resize(static_cast<size_t>(grid_.width) * grid_.height);
    nearness_.assign(grid_.samples.size(), kFarAway);
  }

  void add_opaque(std::vector<VectorPath>& paths) {
    for (const Solid& solid : picture_.solids) {
      if (solid.layer == 0) paint(solid);
    }
    shade_creases();
    mark_outlines();
    // The whole silhouette goes underneath in the outline's colour, so that the areas need not meet exactly.
    InkGrid silhouette = grid_;
    for (InkGrid::Sample& sample : silhouette.samples) sample = {sample.ink > 0 ? kOutlineInk : std::uint16_t{0}};
    for (auto& [level, outlines] : contours_of(silhouette)) paths.push_back({placed(outlines), picture_.outline});
    for (auto& [level, outlines] : contours_of(grid_)) {
      const glm::vec3 lit = inks_[level.ink] * kToneStep * static_cast<float>(level.tone);
      if (level.ink != kOutlineInk) paths.push_back({placed(outlines), Colour(glm::min(lit, 1.0F), 1)});
    }
  }

  /// A see-through layer is one area: all of it that no opaque solid hides.
  void add_layer(int layer, Colour colour, std::vector<VectorPath>& paths) {
    std::ranges::fill(grid_.samples, InkGrid::Sample());
    for (const Solid& solid : picture_.solids) {
      if (solid.layer == layer)
        scan(solid, [&](size_t at, float, glm::vec3, const auto&) {
          if (layer >= kFirstGlassLayer || nearness_[at] == kFarAway) grid_.samples[at] = {kOutlineInk};
        });
    }
    for (auto& [level, outlines] : contours_of(grid_))
      paths.push_back({placed(outlines), colour, faded(colour, 1.5F), 0.8F * scale_});
  }

 private:
  static constexpr float kMostSamplesASide = 2000;
  static constexpr float kFarAway = -1e9F;

  std::vector<Outline> placed(std::vector<Outline>& outlines) const {
    for (Outline& outline : outlines) {
      for (Pixel& p : outline) p = box_.min + p / density_;
    }
    return std::move(outlines);
  }

  /// On the grid, with a third number that is linear across a flat face: about how many samples nearer than the centre.
  [[nodiscard]] glm::vec3 seen(const Vec3& p) const {
    const Camera& camera = picture_.camera;
    return density_ * glm::vec3(camera.project(p) - box_.min,
                                camera.orientation().col(2).dot(p - camera.centre) / camera.metres_per_pixel(p));
  }

  /// Calls `visit` for each sample at which the solid is in front of the opaque ones so far, with the weights of the
  /// triangle's corners there.
  template <class Visit>
  void scan(const Solid& solid, const Visit& visit) const {
    const std::vector<MeshVertex>& vertices = triangles_of(solid).fine;
    for (size_t first = 0; first < vertices.size(); first += 3) {
      std::array<glm::vec3, 3> c;
      for (int k = 0; k < 3; ++k) {
        const glm::vec3& p = vertices[first + k].position;
        c[k] = seen(solid.pose * Vec3(solid.scale.cwiseProduct(Vec3(p.x, p.y, p.z))));
      }
      const auto twice_area = [](Pixel a, Pixel b, Pixel p) {
        return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
      };
      const float whole = twice_area(c[0], c[1], c[2]);
      if (!(std::abs(whole) > 1e-9F)) continue;
      const Pixel end(grid_.width, grid_.height);
      const glm::ivec2 low = glm::clamp(Pixel(glm::min(c[0], glm::min(c[1], c[2]))), Pixel(0), end),
                       high = glm::clamp(Pixel(glm::max(c[0], glm::max(c[1], c[2]))) + 1.0F, Pixel(0), end);
      for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
          const Pixel p = Pixel(x, y) + 0.5F;
          const glm::vec3 weights =
              glm::vec3(twice_area(c[1], c[2], p), twice_area(c[2], c[0], p), twice_area(c[0], c[1], p)) / whole;
          if (std::min({weights.x, weights.y, weights.z}) < -1e-4F) continue;
          const float nearness = glm::dot(weights, {c[0].z, c[1].z, c[2].z});
          const size_t at = static_cast<size_t>(y) * grid_.width + x;
          if (nearness > nearness_[at]) visit(at, nearness, weights, &vertices[first]);
        }
      }
    }
  }

  std::uint16_t ink_for(glm::vec3 colour) {
    const auto found = std::find(inks_.begin() + kOutlineInk + 1, inks_.end(), colour);
    if (found != inks_.end()) return found - inks_.begin();
    inks_.push_back(colour);
    return inks_.size() - 1;
  }

  void paint(const Solid& solid) {
    const Eigen::Matrix3f turn = (picture_.camera.orientation().transpose() * solid.pose.R *
                                  (solid.scale.cwiseAbs().maxCoeff() * solid.scale.cwiseInverse()).asDiagonal())
                                     .cast<float>();
    const glm::mat3 view_from_normal = glm::make_mat3(turn.data());
    const Bitmap* texture = solid.mesh ? solid.mesh->texture.get() : nullptr;
    const std::uint16_t plain = ink_for(solid.colour);
    scan(solid, [&](size_t at, float nearness, glm::vec3 weights, const MeshVertex* corners) {
      const glm::vec3 normal =
          view_from_normal * (glm::mat3(corners[0].normal, corners[1].normal, corners[2].normal) * weights);
      const float light = brightness(glm::normalize(normal));
      nearness_[at] = nearness;
      grid_.samples[at] = {plain, static_cast<std::uint16_t>(light > 0 ? std::lround(light / kToneStep) : 0)};
      if (texture == nullptr) return;
      constexpr float kLevels = 6;  // of each of a texture's red, green and blue
      const Pixel place = glm::fract(glm::mat3x2(corners[0].place, corners[1].place, corners[2].place) * weights);
      const glm::ivec2 size(texture->width, texture->height),
          texel = glm::clamp(glm::ivec2(place * Pixel(size)), {0, 0}, size - 1);
      grid_.samples[at].ink =
          ink_for(glm::round(glm::vec3(texture->at(texel.x, texel.y)) / 255.0F * kLevels) / kLevels);
    });
  }

  [[nodiscard]] float nearness(int x, int y) const {
    return nearness_[static_cast<size_t>(std::clamp(y, 0, grid_.height - 1)) * grid_.width +
                     std::clamp(x, 0, grid_.width - 1)];
  }

  /// Darkens a point by how far the surface round it rises above it. It is the contact shading of shaders/layer.frag.
  void shade_creases() {
    constexpr int kPairs = 10;
    constexpr float kShadeStep = 0.15F;  // each step is one more set of outlines in the file
    const Camera& camera = picture_.camera;
    const auto reach = static_cast<float>(0.07 * density_ * camera.half_span / camera.metres_per_pixel(camera.centre));
    std::array<Pixel, kPairs> offsets;
    for (int i = 0; i < kPairs; ++i) {
      const auto k = static_cast<float>(i);
      offsets[i] = reach * (k + 1) / kPairs * Pixel(std::cos(2.4F * k), -std::sin(2.4F * k));
    }
    for (int y = 0; y < grid_.height; ++y) {
      for (int x = 0; x < grid_.width; ++x) {
        InkGrid::Sample& sample = grid_.samples[static_cast<size_t>(y) * grid_.width + x];
        if (sample.ink == 0) continue;
        float sum = 0;
        for (const Pixel& offset : offsets) {
          // Opposite sides are taken together, so that a slope counts for nothing.
          const glm::ivec2 by(offset);
          const float radius = glm::length(offset);
          const glm::vec2 rise = glm::max(
              glm::vec2(nearness(x + by.x, y + by.y), nearness(x - by.x, y - by.y)) - nearness(x, y), -1.5F * radius);
          sum += (1 - glm::smoothstep(2 * reach, 6 * reach, std::max(rise.x, rise.y))) *
                 std::clamp(0.5F * (rise.x + rise.y) / radius, 0.0F, 1.0F);
        }
        const float light = 1 - kShadeStep * std::round(0.6F * sum / kPairs / kShadeStep);
        sample.tone = static_cast<std::uint16_t>(std::lround(light * static_cast<float>(sample.tone)));
      }
    }
  }

  /// Wherever a surface stands well in front of what is beside it.
  void mark_outlines() {
    const int step = std::max(1, static_cast<int>(std::lround(0.8F * scale_ * density_)));
    for (int y = 0; y < grid_.height; ++y) {
      for (int x = 0; x < grid_.width; ++x) {
        InkGrid::Sample& sample = grid_.samples[static_cast<size_t>(y) * grid_.width + x];
        if (sample.ink == 0) continue;
        const float beside =
            std::min(nearness(x - step, y) + nearness(x + step, y), nearness(x, y - step) + nearness(x, y + step));
        if (2 * nearness(x, y) - beside > 4 * static_cast<float>(step)) sample = {kOutlineInk};
      }
    }
  }

  const DrawList& picture_;
  float scale_;
  Rect box_;
  float density_;  ///< samples per pixel
  InkGrid grid_;
  std::vector<float> nearness_;
  std::vector<glm::vec3> inks_ = std::vector<glm::vec3>(kOutlineInk + 1, glm::vec3(0));
};

}  // namespace

std::vector<VectorPath> traced_solids(const DrawList& picture, float scale) {
  std::vector<VectorPath> paths;
  if (picture.solids.empty()) return paths;
  Tracer tracer(picture, scale);
  tracer.add_opaque(paths);
  std::vector<int> traced = {0};
  for (const Solid& solid : picture.solids) {
    if (std::ranges::count(traced, solid.layer) > 0) continue;
    traced.push_back(solid.layer);
    tracer.add_layer(solid.layer, solid.colour, paths);
  }
  return paths;
}

}  // namespace iklab
