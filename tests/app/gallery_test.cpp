#include "app/robot/gallery/gallery.h"

#include <set>

#include "app/gl/objects.h"
#include "app/shell/film.h"
#include "app/shell/view_buttons.h"
#include "tests/app/bench.h"

namespace iklab {
namespace {

using Tile = GalleryLayout::Tile;

struct GalleryBench : Bench {
  explicit GalleryBench(const Scene& scene) : Bench(scene) {
    Commands commands{view};
    switch_gallery(commands);
    update();
    fit_camera();
  }
  [[nodiscard]] GalleryLayout layout() const { return gallery_layout(context()); }
  [[nodiscard]] const Branches& branches() const { return editor.derived().result.branches; }
  void aim_at(const Vec3& p) {
    Target target = editor.scene().target().goal;
    target.pose.p = p;
    apply(edit::MoveTarget{target});
  }
};

TEST(Gallery, EveryBranchOfEveryPresetHasATileOfItsOwn) {
  std::set<size_t> sizes;
  for (const Preset& preset : presets()) {
    const GalleryBench bench(preset.scene());
    ASSERT_EQ(shows_gallery(bench.context()), bench.editor.derived().tree() == nullptr) << preset.name;
    if (!shows_gallery(bench.context())) continue;
    const GalleryLayout layout = bench.layout();
    sizes.insert(bench.branches().size());
    for (int i = 0; i < count(bench.branches()); ++i)
      EXPECT_EQ(std::ranges::count(layout.tiles, i, &Tile::branch), 1) << preset.name << " " << i;
    for (const Tile& tile : layout.tiles) {
      EXPECT_TRUE(bench.view.camera.rect.contains(tile.rect.min) && bench.view.camera.rect.contains(tile.rect.max));
      EXPECT_EQ(std::ranges::count_if(layout.tiles, [&](const Tile& other) { return other.rect.overlaps(tile.rect); }),
                1);
      // One camera: the target is at the same spot in every tile.
      const Vec3 target = bench.editor.scene().targets.front().goal.pose.p;
      const Tile& first = layout.tiles[0];
      EXPECT_LT(
          glm::distance(tile.camera.project(target) - tile.rect.min, first.camera.project(target) - first.rect.min), 1);
      EXPECT_TRUE(tile.camera.rect.contains(tile.camera.project(target))) << preset.name;
    }
  }
  EXPECT_THAT(sizes, testing::IsSupersetOf({2, 4, 8, 16}));
}

TEST(Gallery, ATileKeepsItsPlaceAndItsNameWhereverTheTargetGoes) {
  Rng rng(1);
  for (const char* name : {"planar-2r", "scara", "puma560", "ur5", "panda", "sixteen", "cuspidal-3r"}) {
    GalleryBench bench(preset_scene(name));
    const GalleryLayout first = bench.layout();
    const double size = bench.editor.derived().chain().size;
    bench.view.is_dragging = true;
    for (int step = 0; step < 25; ++step) {
      const Vec3 move(rng.uniform(-1, 1), rng.uniform(-1, 1), bench.view.camera.plane ? 0 : rng.uniform(-1, 1));
      bench.aim_at(bench.editor.scene().target().goal.pose.p + 0.15 * size * move);
      const GalleryLayout now = bench.layout();
      ASSERT_GE(now.tiles.size(), first.tiles.size()) << name;
      for (int i = 0; i < count(first.tiles); ++i) {
        EXPECT_EQ(now.tiles[i].rect, first.tiles[i].rect) << name;
        if (now.tiles[i].branch >= 0) {
          EXPECT_EQ(bench.branches()[now.tiles[i].branch].name(), first.tiles[i].place.name()) << name;
        }
      }
    }
  }
}

TEST(Gallery, TwoTilesMergeAtFullStretchAndAreEmptyBeyondIt) {
  GalleryBench bench(preset_scene("planar-2r"));
  bench.aim_at({2 * std::cos(to_radians(2)), 0, 0});
  EXPECT_THAT(bench.labels(), testing::AllOf(HasSubstr("merging with elbow-up"), HasSubstr("merging with elbow-down")));
  bench.aim_at({2, 0, 0});
  EXPECT_THAT(bench.layout().tiles,
              testing::AllOf(testing::SizeIs(2), testing::Each(testing::Field(&Tile::branch, 0))));
  EXPECT_THAT(bench.labels(), HasSubstr("merged: elbow-straight"));
  bench.aim_at({2.1, 0, 0});
  EXPECT_THAT(bench.layout().tiles,
              testing::AllOf(testing::SizeIs(2), testing::Each(testing::Field(&Tile::branch, -1))));
  EXPECT_THAT(bench.labels(), testing::AllOf(HasSubstr("no solution here"), HasSubstr("0.100 m short")));
}

TEST(Gallery, ATileSaysWhichJointExcludesItAndByHowMuch) {
  GalleryBench bench(preset_scene("planar-2r"));
  bench.apply(edit::SwitchLimits{false});
  EXPECT_THAT(bench.labels(), testing::Not(HasSubstr("limit")));
  bench.apply(edit::SwitchLimits{true});
  EXPECT_THAT(bench.labels(), testing::ContainsRegex("θ₂.*90\\.0°"));
}

TEST(Gallery, ItIsKeptByASlide) {
  const GalleryBench bench(preset_scene("puma560"));
  Bench slide(bench.editor.scene());
  load_saved_settings(save_settings(bench.view, bench.views), slide.view, slide.views);
  slide.update();
  EXPECT_EQ(slide.picture().tiles.size(), 8);
}

TEST(Overlaid, ASwitchNamesTheNewBranchAndTheJointsThatChanged) {
  Bench bench(preset_scene("puma560"));
  const SolveResult& result = bench.editor.derived().result;
  const int flipped = result.active ^ 1;  // the same but for its wrist
  const std::string name = result.branches[flipped].name(" · ");
  bench.apply(bench.editor.take_branch(flipped));
  EXPECT_THAT(bench.labels(), HasSubstr(name));
  // The wrist goes from 120°, −48°, 25° to −60°, 48°, −155°.
  for (const char* change : {"Δθ₄ −180", "Δθ₅ +96", "Δθ₆ −180"}) EXPECT_THAT(bench.labels(), HasSubstr(change));
  for (const char* joint : {"θ₁", "θ₂", "θ₃"})
    EXPECT_THAT(bench.labels(), testing::Not(HasSubstr(std::string("Δ") + joint)));
}

TEST(Recordings, KeepWhatChangesAndNotWhatRests) {
  const Result<std::shared_ptr<void>> opengl = open_headless_context(load_opengl);
  Bench bench(preset_scene("planar-2r"));
  Recording recording(bench);
  for (int second = 0; second < 5; ++second) recording.take(bench, second);
  EXPECT_FALSE(recording.has_action());
  for (int second = 5; second < 8; ++second) {
    bench.drag("Target", {-15, 10});
    recording.take(bench, second);
  }
  ASSERT_TRUE(recording.has_action());
  Film film(std::move(recording), {.width = 160, .height = 120});
  while (film.progress() < 1) ASSERT_TRUE(film.shoot(1));
  const std::string gif = film.finish(), frame_start("\x21\xF9\x04");
  int frames = 0;
  for (size_t at = gif.find(frame_start); at != std::string::npos; at = gif.find(frame_start, at + 1)) ++frames;
  EXPECT_EQ(frames, 4);
}

}  // namespace
}  // namespace iklab
