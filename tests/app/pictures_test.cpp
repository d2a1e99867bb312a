#include <png.h>

#include "app/gl/objects.h"
#include "app/platform/system.h"
#include "core/io/open.h"
#include "core/io/text/text_file.h"
#include "tests/app/bench.h"

namespace iklab {
namespace {

// What OpenGL draws is compared with the pictures in samples/pictures. With IKLAB_NEW_PICTURES set, these tests write
// those pictures instead. Look at them before you commit them.

constexpr int kPictureWidth = 640, kPictureHeight = 400;
/// Drivers smooth edges and type differently, so pictures are compared by their mean colours in blocks of this side.
constexpr int kBlock = 4;
/// Out of 255. A line one pixel wide that moves into another block changes that block by up to 64.
constexpr int kBlockTolerance = 24;
constexpr int kMaxDifferingBlocks = 4;

struct Bitmap {
  explicit Bitmap(const std::string& png) {
    png_image image{.version = PNG_IMAGE_VERSION};
    EXPECT_TRUE(png_image_begin_read_from_memory(&image, png.data(), png.size()));
    image.format = PNG_FORMAT_RGB;
    width = static_cast<int>(image.width);
    height = static_cast<int>(image.height);
    bytes.resize(PNG_IMAGE_SIZE(image));
    EXPECT_TRUE(png_image_finish_read(&image, nullptr, bytes.data(), 0, nullptr));
  }
  [[nodiscard]] Vec3 block_mean(int left, int top) const {
    Vec3 sum = Vec3::Zero();
    for (int y = top; y < top + kBlock; ++y) {
      for (int x = left; x < left + kBlock; ++x) {
        for (int channel = 0; channel < 3; ++channel) sum[channel] += bytes[3 * (y * width + x) + channel];
      }
    }
    return sum / (kBlock * kBlock);
  }

  int width = 0, height = 0;
  std::vector<unsigned char> bytes;
};

int differing_blocks(const Bitmap& a, const Bitmap& b) {
  if (a.width != b.width || a.height != b.height) return INT_MAX;
  int differing = 0;
  for (int y = 0; y + kBlock <= a.height; y += kBlock) {
    for (int x = 0; x + kBlock <= a.width; x += kBlock)
      differing += (a.block_mean(x, y) - b.block_mean(x, y)).cwiseAbs().maxCoeff() > kBlockTolerance ? 1 : 0;
  }
  return differing;
}

class Rendering : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(opengl_) << refusal(opengl_); }

  static std::string reference_path(const std::string& name) { return IKLAB_SAMPLES "/pictures/" + name + ".png"; }
  static int differences(const std::string& png, const std::string& name) {
    const Result<std::string> reference = read_bytes(reference_path(name));
    return reference ? differing_blocks(Bitmap(png), Bitmap(*reference)) : INT_MAX;
  }
  static std::string drawn(Bench& bench) {
    bench.finish();
    return *bench.png({kPictureWidth, kPictureHeight});
  }
  static void expect_like(const std::string& png, const std::string& name) {
    if (std::getenv("IKLAB_NEW_PICTURES") != nullptr) {
      ASSERT_TRUE(write_file(reference_path(name), png));
    }
    const int differing = differences(png, name);
    const std::string kept = testing::TempDir() + name + ".png";
    EXPECT_LE(differing, kMaxDifferingBlocks) << (write_file(kept, png) ? "it drew " + kept : name);
  }

 private:
  Result<std::shared_ptr<void>> opengl_ = open_headless_context(load_opengl);
};

TEST_F(Rendering, ChainsTreesAndClosedChainsLookLikeTheirReferences) {
  for (const char* preset : {"planar-2r", "puma560", "humanoid", "five-bar", "delta"}) {
    Bench bench(preset_scene(preset));
    expect_like(drawn(bench), preset);
  }
}

TEST_F(Rendering, MeshesAndAnObstacleInTheDarkThemeLookLikeTheirReference) {
  Scene scene = open_robot(IKLAB_SAMPLES "/gripper-arm/arm.urdf")->scene;
  scene.world.obstacles = {{Obstacle::Kind::Sphere, {{-0.15, 0, 0.2}}, Vec3::Constant(0.05)}};
  Bench bench(scene);
  MeshLoader loader(test_jobs());
  loader.load(scene.robot);
  loader.wait();
  bench.view.meshes = loader.progress();
  bench.view.dark = true;
  expect_like(drawn(bench), "meshes");
}

TEST_F(Rendering, WhatPagesDrawLooksLikeItsReference) {
  for (const char* page : {"working", "jacobian", "steps", "workspace"}) {
    Bench bench(preset_scene("planar-2r"));
    bench.apply(edit::SwitchLimits{true});
    bench.open(page);
    bench.fit_camera();
    expect_like(drawn(bench), std::string("page-") + page);
  }
}

TEST_F(Rendering, TheToleranceDoesNotHideASmallMoveOrAMissingGhost) {
  for (const char* preset : {"planar-2r", "puma560"}) {
    Bench moved(preset_scene(preset)), bare(preset_scene(preset));
    moved.drag("Target", {6, 0});  // three pixels in the picture
    EXPECT_GT(differences(drawn(moved), preset), kMaxDifferingBlocks) << preset;
    bare.view.layers.ghosts = false;
    EXPECT_GT(differences(drawn(bare), preset), kMaxDifferingBlocks) << preset;
  }
}

}  // namespace

}  // namespace iklab
