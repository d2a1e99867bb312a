#include "app/viewport/overlays.h"

namespace iklab {

void draw_sites(const Stage& stage, LabelPlacer& labels, Marks& marks) {
  const Study& study = stage.scene.study;
  const ReachTable* table = stage.view.findings.reach.get();
  const Palette& palette = stage.palette;
  for (int i = 0; i < count(study.sites); ++i) {
    const Vec3& p = study.sites[i].target.pose.p;
    const Pixel at = stage.camera.project(p);
    const bool lit = i == stage.view.study.lit_site;
    const float r = stage.px(lit ? 8 : count(study.sites) > 100 ? 3.5F : 6);
    if (table == nullptr) {
      marks.emplace_back(Disc{at, r, palette.structure});
      continue;
    }
    const SiteReach& row = table->rows[i];
    const Colour colour = row.status == Status::Solved     ? palette.good
                          : row.status == Status::Excluded ? palette.warning
                                                           : palette.bad;
    if (lit && row.q)
      marks.emplace_back(
          Stroke{stage.project(Skeleton(stage.chain, *row.q).line()), faded(colour, 0.75F), stage.px(4)});
    if (row.status == Status::Solved || row.status == Status::Excluded) {
      marks.emplace_back(Disc{at, r, row.status == Status::Solved ? colour : palette.panel,
                              row.status == Status::Solved ? palette.panel : colour, stage.px(2)});
    } else {
      for (const float lean : {-0.8F, 0.8F})
        marks.emplace_back(Stroke{{at + r * Pixel(lean, 0.8F), at - r * Pixel(lean, 0.8F)}, colour, stage.px(2.4F)});
    }
    if (lit) labels.add(marks, at, r, {1, -1}, study.sites[i].name.substr(0, 60), palette.text, TextStyle::Bold);
  }
}

void add_site_handles(const Stage& stage, Handles& handles) {
  const std::vector<Site>& sites = stage.scene.study.sites;
  if (sites.empty()) return;
  add_base_handles(stage, handles);
  const auto study = std::make_shared<const Study>(stage.scene.study);
  // With `which` below zero, it moves them all.
  const auto mover = [&](std::string name, std::string hint, const Vec3& at, int which) {
    return Handle{.name = std::move(name),
                  .hint = std::move(hint),
                  .freedom = Handle::Freedom::InPlane,
                  .origin = at,
                  .direction = stage.facing(),
                  .shape = which < 0 ? Handle::Shape::Knob : Handle::Shape::Hidden,
                  .outline = {stage.camera.project(at)},
                  .reach = stage.px(9),
                  .colour = stage.palette.accent,
                  .edits =
                      [study, which](const Pull& pull, const Stage&) {
                        Study moved = *study;
                        for (int i = 0; i < count(moved.sites); ++i)
                          moved.sites[i].target.pose.p += which < 0 || i == which ? pull.shift : Vec3::Zero();
                        return std::vector<Edit>{edit::SetStudy{moved}};
                      },
                  .site = which};
  };
  for (int i = 0; i < count(sites); ++i)
    handles.push_back(mover("Site " + std::to_string(i + 1), "Drag to move this pose", sites[i].target.pose.p, i));
  const Vec3& last = sites.back().target.pose.p;
  handles.push_back(mover("All sites", "Drag to move all the poses together",
                          last + stage.metres(24, last) * (stage.camera.orientation() * Vec3(1, 1, 0)), -1));
  handles.back().stem = stage.camera.project(last);
}

}  // namespace iklab
