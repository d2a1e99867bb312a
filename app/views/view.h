#pragma once

#include "app/frame/host.h"
#include "app/frame/overlay.h"
#include "app/live/target_stream.h"
#include "app/widgets/banner.h"
#include "core/io/text/json_reader.h"
#include "core/learning/ik_network.h"

namespace iklab {

// A view is a tab of the window, and a folder here. It owns its state, its jobs, its overlay, its panels and its pages.
// The shell knows it only by this interface, and no view includes another.

enum class RobotKind { Chain, ClosedChain, Body };
[[nodiscard]] RobotKind robot_kind_of(const Scene& scene);

/// Why a view or a page cannot serve the scene's robot, in words for the user; empty if it can. Its tab is then greyed
/// out, gives this reason, and offers a limb of the robot.
using WhyNot = std::string_view (*)(const Scene& scene);
/// For what is about one serial chain, and has no more to say of why.
[[nodiscard]] std::string_view unless_serial_chain(const Scene& scene);

/// What a view and a page have in common. The hooks of an overlay are called only while it is shown.
class Feature : public Overlay {
 public:
  [[nodiscard]] virtual bool is_shown(const Scene& scene, const ViewState& view) const = 0;
  /// Brings what it shows into step with the plain scene, and drops its jobs if it is not shown. It is called several
  /// times in a frame, so what is slow belongs in a `Background`.
  virtual void update(const FrameContext& /*context*/, Executor& /*jobs*/) {}
  /// Whether a job is still working something out.
  [[nodiscard]] virtual bool busy() const { return false; }

  /// Its settings, as a slide keeps them. All features share one object. A key that is left out stands for its default.
  virtual void save(Json& /*settings*/) const {}
  virtual void load(const JsonNode& /*settings*/) {}
  /// Adds to the window's report, by which tests see what is on screen.
  virtual void report(const FrameContext& /*context*/, Json& /*report*/) const {}
};

/// A view or a page whose state is a public type, so that a test can set it up and read it without a window.
template <class State>
class Stateful {
 public:
  virtual ~Stateful() = default;
  [[nodiscard]] virtual State& state() = 0;
};

struct PageInfo {
  std::string_view id;  ///< as lessons and slides name it
  std::string_view title, tip;
  bool prefers_side = false;  ///< it is tall or square, and so goes beside the view if there is room
  /// With none, it serves whatever its view does. Pages for different robots may share an id, and so a tab.
  WhyNot why_not = nullptr;
  bool suits_a_limb = false;  ///< it is for a chain and keeps no work in the scene, so a body can hand it a limb
};

/// A page of the drawer, under the viewport or beside it.
class Page : public Feature {
 public:
  [[nodiscard]] bool serves() const { return refusal.empty(); }
  [[nodiscard]] bool is_open(const ViewState& view) const { return view.page == info.id && serves(); }
  [[nodiscard]] bool is_shown(const Scene& /*scene*/, const ViewState& view) const override { return is_open(view); }
  virtual void panel(const FrameContext& context, Commands& commands) = 0;
  /// Points of its drawing that the camera must not cut off.
  [[nodiscard]] virtual std::vector<Vec3> kept_in_sight(const FrameContext& /*context*/) const { return {}; }
  /// The most that it has any use for, in pixels.
  [[nodiscard]] virtual float height(const FrameContext& /*context*/) const { return INFINITY; }

  PageInfo info;
  std::string_view refusal;  ///< why it cannot serve the robot on screen: see `View::meet_robot`
};

/// A file NAME_page.cpp in a view's folder pages/ defines `NAME_page()`, which returns one of these. `State` is what
/// the view shares with its pages.
template <class State>
struct PageType {
  PageInfo info;
  std::unique_ptr<Page> (*make)(State& state);
  int order = 1000;
};

/// For `PageType::make`: a page of this class.
template <class Made, class State>
[[nodiscard]] std::unique_ptr<Page> make_page(State& state) {
  if constexpr (std::is_constructible_v<Made, State&>) {
    return std::make_unique<Made>(state);
  } else {
    return std::make_unique<Made>();
  }
}

/// A page that is no more than a panel.
template <class State, void (*Panel)(const FrameContext&, Commands&, State&)>
class PanelPage final : public Page {
 public:
  explicit PanelPage(State& state) : state_(state) {}
  void panel(const FrameContext& context, Commands& commands) override { Panel(context, commands, state_); }

 private:
  State& state_;
};

/// The places in the window that a view can fill.
enum class Slot {
  // Only the open view is asked for these.
  Left,
  Right,
  Page,       ///< it is only asked whether this is empty
  Bar,        ///< in the top bar, before the tabs
  Transport,  ///< under the picture, for what plays
  // Every view is asked for these.
  Menu,      ///< in the top bar, beside More
  MoreMenu,  ///< items of that menu
  Offer,     ///< at the foot of the first view's right column
  Caption,   ///< in place of the top bar, on a slide
  Dialogs,
};

/// A key as a shortcut: a GLFW key, with letters as the keyboard's layout has them, or a typed sign such as '?'.
struct Shortcut {
  int key = 0;
  char sign = 0;
  bool control = false;
  bool shift = false;
};

/// A playback as something to film.
struct Reel {
  double seconds = 0;
  /// Sets its view to some share of the way through it.
  std::function<void(double share)> wind;
};

/// What a learner has made outside the scene, for a lesson to check.
struct LearnerWork {
  JointVector guess;
  std::shared_ptr<const IkNetwork> network;
};

class View : public Feature {
 public:
  [[nodiscard]] const std::vector<std::unique_ptr<Page>>& pages() const { return pages_; }
  /// Its page that is open, or null.
  [[nodiscard]] Page* open_page(const ViewState& view) const;
  /// One page for each tab of the drawer: of those that share an id, the one that serves the robot, or else the first.
  [[nodiscard]] std::vector<const Page*> tabs() const;
  /// Tells each page whether it serves the scene's robot. None does if the view has a `refusal` of its own.
  void meet_robot(const Scene& scene, std::string_view refusal);
  [[nodiscard]] bool is_shown(const Scene& /*scene*/, const ViewState& view) const override {
    return open_page(view) != nullptr;
  }

  // Panels.
  virtual void panel(Slot /*slot*/, const FrameContext& /*context*/, Commands& /*commands*/) {}
  /// The pixels that it needs: the width of a `Menu`, or the height of a `Transport` or a `Caption`. 0 for none.
  [[nodiscard]] virtual float extent(Slot /*slot*/, const FrameContext& /*context*/) const { return 0; }
  /// Whether a column has nothing to show just now, or the open page no more than a line. Its room goes to the picture.
  [[nodiscard]] virtual bool is_empty(Slot /*slot*/, const FrameContext& /*context*/) const { return false; }
  virtual void banners(const FrameContext& /*context*/, Commands& /*commands*/, Banners& /*banners*/) {}
  /// What the status bar says while it is shown; empty for the usual.
  [[nodiscard]] virtual std::string hint(const FrameContext& /*context*/) const { return {}; }

  // Time.
  /// `seconds` have passed since the last frame.
  virtual void begin_frame(const FrameContext& /*context*/, Commands& /*commands*/, double /*seconds*/) {}
  /// After every edit of the frame has been applied.
  virtual void end_frame(const FrameContext& /*context*/) {}
  /// Whether it changes from frame to frame with no input.
  [[nodiscard]] virtual bool is_animating() const { return false; }
  /// The same, or a job of its own goes on bringing something new to show.
  [[nodiscard]] virtual bool is_changing() const { return is_animating(); }
  [[nodiscard]] virtual std::optional<Reel> reel() { return std::nullopt; }

  // What happens in the window. A hook that returns true has dealt with it.
  /// Once, for the user's own scene. With `stream`, targets come on standard input.
  virtual void start(Host& /*host*/, const std::optional<StreamSettings>& /*stream*/) {}
  /// The user has come to its tab.
  virtual void enter(Host& /*host*/) {}
  virtual void robot_opened() {}
  virtual void before_edits(const Permissions& /*allowed*/, const std::vector<Edit>& /*edits*/) {}
  /// Whether the edits so far belong to a gesture that goes on, though no button is held.
  [[nodiscard]] virtual bool continues_gesture(const FrameContext& /*context*/) const { return false; }
  virtual bool key(Host& /*host*/, const Shortcut& /*shortcut*/) { return false; }
  /// Esc was pressed, whatever has the keyboard.
  virtual void emergency_stop() {}
  /// For a file with one of its type's extensions.
  virtual void open_file(Host& /*host*/, const std::string& /*name*/) {}
  /// The lesson or the exercise that it has in hand, for a link to hold; and the same from a link.
  [[nodiscard]] virtual LinkedTask task() const { return {}; }
  virtual void open_task(Host& /*host*/, const LinkedTask& /*task*/) {}
  virtual void exported(const FrameContext& /*context*/, std::string_view /*format*/) {}
  /// What the user makes in it, beside the scene.
  [[nodiscard]] virtual std::vector<Work*> works() { return {}; }

  // What a lesson or a slide asks of the other views.
  /// The panel for a control, if that is one of its own.
  virtual void control_panel(Control /*control*/, const FrameContext& /*context*/, Commands& /*commands*/) {}
  virtual void hand_in(LearnerWork& /*work*/) const {}
  /// Goes back to the start of what the learner has handed in, and perhaps plays it.
  virtual void replay(bool /*plays*/) {}

 protected:
  template <class State>
  void add_pages(const std::vector<PageType<State>>& types, State& state) {
    for (const PageType<State>& type : types) add_page(type.make(state), type.info);
  }
  void add_page(std::unique_ptr<Page> page, const PageInfo& info) { pages_.emplace_back(std::move(page))->info = info; }

 private:
  std::vector<std::unique_ptr<Page>> pages_;
};

using Views = std::vector<std::unique_ptr<View>>;

/// A lesson or a slide has views of its own, so that it changes none of the user's settings.
struct ViewSetup {
  const Views& siblings;  ///< all that are for the same scene, once they have been made
  View* users_own;        ///< the same view for the user's scene, to share what there is only one of; null for that one
};

/// A file NAME/NAME_view.cpp in this folder defines `ViewType NAME_view()`.
struct ViewType {
  std::string_view id, title, tip;
  std::unique_ptr<View> (*make)(const ViewSetup& setup);
  WhyNot why_not = nullptr;  ///< with none, it serves any robot
  /// It works in Inverse, and its drawer cannot be shut.
  bool keeps_page_open = false;
  /// It shows scenes of its own. So it has wider columns, no menu of robots, and no choice of pages.
  bool brings_scenes = false;
  std::vector<std::string> extensions;  ///< of the files that it opens
  int order = 1000;

  [[nodiscard]] std::string_view refusal(const Scene& scene) const { return why_not != nullptr ? why_not(scene) : ""; }
};

/// In the order of their tabs. The build writes this list.
[[nodiscard]] const std::vector<ViewType>& view_types();

/// Fills `views` with one of each type.
void make_views(Views& views, const Views* users_own = nullptr);
/// Each view, and then every page of every view.
[[nodiscard]] std::vector<Feature*> features_of(const Views& views);

}  // namespace iklab
