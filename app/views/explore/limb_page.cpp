#include "app/views/explore/limb_page.h"

#include <fmt/format.h>

#include "app/robot/chosen_limb.h"
#include "app/views/explore/explore.h"

namespace iklab {
namespace {

Scene scene_of_limb(const Scene& body, const Tree& tree, const edit::ChooseChain& ends, std::optional<TaskKind> task) {
  // It is the body that is drawn, so the limb has no use for shapes, which can be slow to prepare.
  Robot robot = *body.robot;
  for (Link& link : robot.links) link.visuals = link.collisions = {};
  // The rest of the body shrinks onto it, so that a page fits the camera to the limb alone.
  const std::vector<int> own = *joints_between(robot, tree, ends.base, ends.tip);
  for (int i = 0; i < count(robot.joints); ++i) {
    if (std::ranges::count(own, i) == 0) robot.joints[i].origin = {};
  }
  Scene scene = scene_for({std::move(robot), ends.base, ends.tip});
  scene.units = body.units;
  scene.limits_on = body.limits_on;
  scene.world.on = false;
  if (task) scene.target().task = *task;
  target_the_tool(scene);
  return scene;
}

/// One frame of the window as the limb's page sees it.
struct LimbFrame {
  LimbFrame(const FrameContext& body, const ChosenLimb& limb, int hovered_branch)
      : view(view_of(body, limb, hovered_branch)), context(limb.editor(), view, body.allowed, shown_of(body, limb)) {}
  LimbFrame(const LimbFrame&) = delete;
  LimbFrame& operator=(const LimbFrame&) = delete;

  ViewState view;
  FrameContext context;

 private:
  static ViewState view_of(const FrameContext& body, const ChosenLimb& limb, int hovered_branch) {
    const Derived& derived = limb.editor().derived();
    ViewState view = body.view;
    view.camera = body.camera.in_frame(limb.T_world_base());
    view.camera.floor = INFINITY;  // a limb has no pedestal down to it
    view.in_space = true;
    view.hover.branch = hovered_branch < count(derived.result.branches) ? hovered_branch : -1;
    if (view.hover.joint >= count(derived.chain().joints)) view.hover.joint = -1;
    if (std::ranges::max(view.plotted_joints) >= derived.chain().dof()) view.plotted_joints = {0, 1};
    return view;
  }
  static Presentation shown_of(const FrameContext& body, const ChosenLimb& limb) {
    Presentation shown = body.shown;
    // The limb's own scene follows a playback.
    if (body.is_playback()) shown.source = Presentation::Source::Scene;
    if (body.is_iterate()) shown.q = limb.joints().gather(shown.q);
    return shown;
  }
};

class LimbPage final : public Page {
 public:
  LimbPage(std::unique_ptr<Page> page, const ChosenLimb& limb) : page_(std::move(page)), limb_(limb) {}

  void update(const FrameContext& context, Executor& jobs) override {
    const bool has_limb = is_open(context.view) && limb_.exists();
    page_->refusal = has_limb ? "" : "It has been handed no limb.";
    has_limb ? page_->update(seen(context).context, jobs) : page_->update(context, jobs);
  }
  [[nodiscard]] bool busy() const override { return page_->busy(); }
  [[nodiscard]] bool is_shown(const Scene& /*scene*/, const ViewState& view) const override {
    return is_open(view) && limb_.exists();
  }

  void present(const FrameContext& context, Presentation& shown) const override {
    page_->present(seen(context).context, shown);
    if (shown.source == Presentation::Source::Iterate) shown.q = limb_.joints().scatter(shown.q, context.scene.q);
  }
  void draw(Pass pass, const FrameContext& context, LabelPlacer& labels, DrawList& picture) const override {
    const LimbFrame frame = seen(context);
    const size_t first = picture.solids.size();
    page_->draw(pass, frame.context, labels, picture);
    for (size_t i = first; i < picture.solids.size(); ++i)
      picture.solids[i].pose = limb_.T_world_base() * picture.solids[i].pose;
    if (pass == Pass::Markers) {
      picture.over.emplace_back(Stroke{frame.context.project(frame.context.arm.line()),
                                       faded(context.palette.accent, 0.7F), context.px(2.5F)});
      draw_frame(frame.context, Pose(), 34, 0.9F, picture.over);
    }
    if (pass == Pass::Annotations && context.shown.explains_singularity)
      draw_singularity(frame.context, labels, picture.over);
  }
  /// The page's knobs change only its own state. The body has its own handles for moving the limb.
  void add_handles(const FrameContext& context, Handles& handles) override {
    Handles own;
    page_->add_handles(seen(context).context, own);
    const Pose T = limb_.T_world_base();
    for (Handle& handle : own) {
      if (!handle.adjusts) continue;
      handle.origin = T * handle.origin;
      handle.direction = T.R * handle.direction;
      handle.adjusts = [adjusts = handle.adjusts, back = T.inverse()](const DragDelta& drag) {
        adjusts(
            {back.R * drag.shift, drag.angle, back * drag.from, {back * drag.ray.origin, back.R * drag.ray.direction}});
      };
      handles.push_back(std::move(handle));
    }
  }
  void fit_camera(const FrameContext& context, Camera& camera) const override {
    if (!limb_.exists()) return;
    LimbFrame frame = seen(context);
    Camera& own = frame.view.camera;
    page_->fit_camera(frame.context, own);
    std::vector<Vec3> kept = page_->kept_in_sight(frame.context);
    Handles knobs;
    page_->add_handles(frame.context, knobs);
    for (const Handle& knob : knobs) kept.push_back(knob.origin);
    keep_robot_large(frame.context, kept, own);
    camera.centre = limb_.T_world_base() * own.centre;
    camera.half_span = own.half_span;
    camera.shape = own.shape;
  }
  [[nodiscard]] std::string term_under(const FrameContext& context, Pixel pointer) const override {
    return page_->term_under(seen(context).context, pointer);
  }

  void panel(const FrameContext& context, Commands& commands) override {
    if (!limb_.exists()) return;
    const LimbFrame frame = seen(context);
    heading(frame.context.scene, commands);
    commands.view.plotted_joints = frame.view.plotted_joints;
    // The limb's branches are numbered apart from those that the body lists.
    const int bodys_branch = std::exchange(commands.view.hover.branch, -1);
    const size_t first = commands.edits.size();
    page_->panel(frame.context, commands);
    hovered_branch_ = std::exchange(commands.view.hover.branch, bodys_branch);
    for (size_t i = first; i < commands.edits.size(); ++i)
      commands.edits[i] = limb_.as_edit_of_body(commands.edits[i], context.scene);
  }

  void save(Json& settings) const override {
    if (serves()) page_->save(settings);
  }
  void load(const JsonNode& settings) override { page_->load(settings); }
  void report(const FrameContext& context, Json& report) const override {
    if (!is_shown(context.scene, context.view)) return;
    const Scene& limb = limb_.editor().scene();
    page_->report(seen(context).context, report);
    report["limb"] = {{"base", limb.robot->links[limb.base].name},
                      {"tip", limb.robot->links[limb.tip()].name},
                      {"q", json_list(limb.q)},
                      {"clearance", limb_.editor().derived().analysis->dexterity.clearance}};
  }

 private:
  [[nodiscard]] LimbFrame seen(const FrameContext& context) const { return {context, limb_, hovered_branch_}; }

  void heading(const Scene& limb, Commands& commands) {
    const std::vector<Link>& links = limb.robot->links;
    const std::string text =
        fmt::format("The limb of \"{}\", in the frame of \"{}\"", links[limb.tip()].name, links[limb.base].name);
    const std::string before = std::exchange(heading_, text);
    if (!before.empty() && before != text && commands.view.is_fitted) commands.view.needs_framing = true;
    const ui::Area line = ui::area("Limb", {ui::room(), ui::px(16)},
                                   "The limb is taken as a serial chain, with the rest of the body held still. "
                                   "Click a link or a target to choose another limb.");
    ui::text_in(line.rect, 0, text, ui::palette().accent, TextStyle::SmallBold);
    ui::gap(-2);
  }

  std::unique_ptr<Page> page_;
  const ChosenLimb& limb_;
  std::string heading_;
  int hovered_branch_ = -1;
};

}  // namespace

void ChosenLimb::follow(const FrameContext& context, const JointVector& body_q) {
  const Scene& body = context.scene;
  const BodyModel& model = *context.derived.body_model();
  const edit::ChooseChain ends = chosen_limb_of(context);
  const std::optional<TaskKind> task = task_of_limb(body, ends.tip);
  const CacheKey subject = CacheKey(body.robot)
                               .with(ends.base, ends.tip, task ? static_cast<int>(*task) : -1, body.limits_on,
                                     body.units.length.in_si, body.units.angle.in_si);
  if (std::exchange(subject_, subject) != subject || !editor_) {
    joints_ = model.limb(ends.base, ends.tip);
    Scene scene = scene_of_limb(body, model.tree(), ends, task);
    scene.q = joints_.gather(body_q);
    target_the_tool(scene);
    editor_.emplace(scene);
    editor_->apply(edit::SetJoints{scene.q});
  }
  T_world_base_ = model.link_pose(ends.base, body_q);
  if (const JointVector q = joints_.gather(body_q); q != editor_->scene().q) editor_->apply(edit::SetJoints{q});
}

Edit ChosenLimb::as_edit_of_body(const Edit& change, const Scene& body) const {
  if (!is_one_of<edit::SetJoints, edit::TakeConfiguration, edit::MoveTarget>(change)) return change;
  Editor moved = *editor_;
  moved.apply(change);
  return edit::SetJoints{joints_.scatter(moved.scene().q, body.q)};
}

std::unique_ptr<Page> page_for_limb(std::unique_ptr<Page> page, const PageInfo& info, const ChosenLimb& limb) {
  page->info = info;
  return std::make_unique<LimbPage>(std::move(page), limb);
}

}  // namespace iklab
