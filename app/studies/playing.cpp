#include "app/studies/playing.h"

#include <fmt/format.h>

#include "app/studies/studies.h"
#include "core/collision/distance.h"
#include "core/motion/servo_loop.h"
#include "core/motion/strips.h"
#include "core/scene/scene_motion.h"
#include "core/solve/tracking.h"
#include "core/solve/wording.h"

namespace iklab {
namespace {

Take take_of(const Chain& chain, JointSeries q) {
  Take take{std::move(q)};
  take.tool.reserve(take.q.size());
  for (int tick = 0; tick < take.q.size(); ++tick) take.tool.push_back(tool_pose(chain, take.q[tick]).p);
  return take;
}

void add_strand(const Motion& motion, int index, Lane& lane) {
  const Strand& strand = motion.strands.all[index];
  const double first = strand.places.front(), last = strand.places.back();
  const auto add_break = [&](double place, Hindrance why) {
    lane.breaks.push_back({{place, why, strand.posture_at(place)}, strand.slot, strand.name});
  };
  lane.spans.push_back({first, last, index, Hindrance::None});
  if (strand.before != Hindrance::None) add_break(first, strand.before);
  if (strand.after != Hindrance::None) add_break(last, strand.after);
  for (const Blocked& part : strand.blocked) {
    lane.spans.push_back({part.from, part.to, index, part.why});
    add_break(part.from > first ? part.from : part.to < last ? part.to : (first + last) / 2, part.why);
  }
}

std::vector<Lane> lanes_of(const Motion& motion) {
  std::vector<Lane> lanes;
  for (const std::vector<int>& row : rows_of(motion.strands.all)) {
    const Strand& first = motion.strands.all[row[0]];
    Lane& lane = lanes.emplace_back(Lane{first.name, first.slot});
    for (const int index : row) add_strand(motion, index, lane);
  }
  return lanes;
}

std::vector<std::string> remarks_on(const Scene& scene, const Chain& chain, const Motion& motion) {
  std::vector<std::string> remarks;
  const Route& route = motion.route;
  if (route.repeated > 0)
    remarks.push_back(fmt::format("{} the same as the one before, and the arm does not move there.",
                                  counted(route.repeated, "point is", "points are")));
  if (scene.path.oriented && motion.task.kind != scene.path.task)
    remarks.emplace_back("This arm cannot hold the path's orientation, so only its position is followed.");
  if (motion.way.halt && motion.task.kind != TaskKind::Position && !can_match(chain, motion.task.kind))
    remarks.emplace_back("Switch off Keep the orientation to follow the position alone, or travel by joint moves.");
  if (motion.way.miss) remarks.push_back(describe_miss(*motion.way.miss, scene.units));
  if (!motion.is_exhaustive)
    remarks.emplace_back(
        "With spare joints there are endless ways. The strips show some, so a way may exist where they show none.");
  if (const std::shared_ptr<const Collider> collider = scene.path_collider()) {
    if (const std::string stand_ins = describe_stand_ins(collider->shape()); !stand_ins.empty())
      remarks.push_back(stand_ins);
  }
  if (!motion.is_whole()) return remarks;
  const bool is_closed =
      route.last() > 2 &&
      task_error(chain, motion.task, route.stations[0].target, tool_pose(chain, motion.way.q.back())).norm() < 1e-8;
  if (is_closed && motion.is_exhaustive && posture_distance(chain, motion.way.q[0], motion.way.q.back()) > 0.01)
    remarks.emplace_back(
        "The tool is back where it began, but the arm is not: the loop has brought it to another branch.");
  return remarks;
}

/// The leg to waypoint `leg` alone, from where the whole motion has the arm before it.
Rival rival_of(Scene scene, const Motion& whole, int leg, Travel travel, const std::function<bool()>& cancelled) {
  std::vector<Waypoint> ends = {(*scene.path.waypoints)[leg - 1], (*scene.path.waypoints)[leg]};
  for (Waypoint& end : ends) end = {end.target, travel};
  scene.path.waypoints = ends;
  const Chain chain = scene.chain();
  const Solver solver(chain, whole.task, scene.solver_options());
  const Route route = route_of(chain, whole.task.kind, scene.path);
  const std::shared_ptr<const Collider> collider = scene.path_collider();
  const JointVector from = whole.way.q.empty() ? scene.q : whole.way.posture_at(whole.route.station_of[leg - 1]);
  const Motion motion = make_motion({solver, route, from, scene.limits_on, collider.get(), cancelled, scene.units},
                                    {.nearest = true}, whole.pace);
  Rival rival{motion.trajectory ? take_of(chain, motion.trajectory->q) : Take()};
  if (motion.way.halt) rival.trouble = describe_halt(chain, collider.get(), *motion.way.halt, scene.units);
  const Segment line{ends[0].target.pose.p, ends[1].target.pose.p};
  const std::vector<Vec3>& tool = rival.take.tool;
  for (size_t i = 1; i < tool.size(); ++i) {
    rival.tool_travel += (tool[i] - tool[i - 1]).norm();
    rival.stray = std::max(rival.stray, (tool[i] - line.nearest_to(tool[i])).norm());
  }
  return rival;
}

}  // namespace

Played play_scene(const Scene& scene, Topic page, int leg, const std::function<bool()>& cancelled) {
  Played played{motion_of(scene, cancelled)};
  if (cancelled()) return played;
  const Chain chain = scene.chain();
  const Motion& motion = played.motion;
  played.trouble = trouble_with(scene, motion);
  played.remarks = remarks_on(scene, chain, motion);
  played.lanes = lanes_of(motion);
  if (motion.trajectory) played.wanted = take_of(chain, motion.trajectory->q);
  if (motion.trajectory && page == Topic::Pid)
    played.real = take_of(chain, track(chain, scene.path, *motion.trajectory, cancelled));
  const int points = scene.path.kind == Path::Kind::Waypoints ? count(*scene.path.waypoints) : 0;
  if (page == Topic::Compare && points > 1) {
    for (const Travel travel : {Travel::Joints, Travel::Line})
      played.rivals.push_back(rival_of(scene, motion, std::clamp(leg, 1, points - 1), travel, cancelled));
  }
  return played;
}

double share_of(const Route& route, double place) {
  return route.along.back() > 0 ? value_among(route.along, place) / route.along.back() : 0;
}

double place_of(const Route& route, double share) { return index_among(route.along, share * route.along.back()); }

std::optional<Peek> peek_at(const Played& played, const Lane& lane, double place, double snap) {
  const Route& route = played.motion.route;
  std::optional<Peek> found;
  for (const Peek& candidate : lane.breaks) {
    const double off = std::abs(share_of(route, candidate.at.place) - share_of(route, place));
    if (off > snap) continue;
    snap = off;
    found = candidate;
  }
  for (auto span = lane.spans.rbegin(); span != lane.spans.rend() && !found; ++span) {
    const double within = std::clamp(place, span->from, span->to);
    const Strand& strand = played.motion.strands.all[span->strand];
    if (std::abs(share_of(route, within) - share_of(route, place)) <= snap / 4)
      found = Peek{{within, span->why, strand.posture_at(within)}, strand.slot, strand.name};
  }
  return found;
}

Result<Reel> reel_of(const ViewState& view) {
  if (const double seconds = view.findings.duration(); seconds > 0)
    return Reel{seconds, [seconds](ViewState& wound, double share) { wound.study.motion.go_to(share * seconds); }};
  int steps = view.findings.playback ? view.findings.playback->run.steps : 0;
  for (const auto& racer : view.findings.racers) steps = std::max(steps, racer->run.steps);
  if (steps == 0)
    return Error{"there is nothing to play: make a path in the Motion view, or a run in the Solvers view"};
  // A run's first steps are its long ones, so they get the most time.
  return Reel{std::min(0.7 * steps, 8.0), [steps](ViewState& wound, double share) {
                wound.study.run.at = steps * std::pow(share, steps > 12 ? 2 : 1);
              }};
}

void Studies::update_motion(const Scene& scene, ViewState& view) {
  MotionSettings& settings = view.study.motion;
  const Topic topic = view.study.topic;
  settings.waypoint = std::max(0, std::min(settings.waypoint, count(*scene.path.waypoints) - 1));
  if (settings.joint >= scene.q.size()) settings.joint = -1;
  if (!is_motion_topic(topic) || scene.path.empty()) {
    view.findings.played = played_.drop();
    if (!scene.body) settings.go_to(0);
    return;
  }
  if (scene.path != played_path_) ++path_revision_;
  played_path_ = scene.path;
  const Topic page = topic == Topic::Pid || topic == Topic::Compare ? topic : Topic::Timeline;
  const int leg = page == Topic::Compare ? settings.waypoint : 0;
  Fingerprint inputs =
      arm_fingerprint(scene, scene.path.task)
          .with(path_revision_, static_cast<int>(page), leg, scene.units.length.in_si, scene.units.angle.in_si);
  // The way that starts nearest the arm is preferred, but a hair's breadth makes no difference to which that is.
  inputs.with(JointVector((scene.q / 0.02).array().round()));
  const bool is_short =
      scene.path.kind == Path::Kind::Text || (view.findings.played && view.findings.played->motion.route.last() < 3000);
  const std::shared_ptr<const Played> played = played_.ask(
      Fingerprint().with(static_cast<double>(scene.q.size())), inputs,
      [scene, page, leg, is_short](const Progress<Played>& progress) {
        // Through a drag, a short path's result is worth showing though the next is already asked for.
        const auto patience = std::chrono::steady_clock::now() + std::chrono::milliseconds(is_short ? 250 : 0);
        bool was_cut = false;
        Played made = play_scene(scene, page, leg, [&] {
          return was_cut = was_cut || (progress.cancelled() && std::chrono::steady_clock::now() >= patience);
        });
        if (progress.cancelled() && !was_cut) progress.show(made);
        return made;
      });
  const std::shared_ptr<const Played> before = std::exchange(view.findings.played, played);
  if (!played || played == before) return;
  settings.peek.reset();
  // A finished drawing stays finished while it is changed.
  const bool was_at_end = before && before->duration() > 0 && settings.time >= before->duration() && !settings.playing;
  settings.time = was_at_end ? played->duration() : std::min(settings.time, played->duration());
}

void Studies::update_performance(const Scene& scene, ViewState& view) {
  if (!scene.body || (scene.body->footprints.empty() && scene.body->capture->times.empty())) {
    view.findings.performance = performance_.drop();
    if (scene.body) view.study.motion.go_to(0);
    return;
  }
  if (scene.body != performed_) {
    ++path_revision_;
    view.study.motion.time = 0;
  }
  performed_ = scene.body;
  view.findings.performance =
      performance_.ask(Fingerprint(scene.robot), Fingerprint().with(path_revision_, scene.limits_on),
                       [scene](const Progress<Performance>& progress) {
                         return perform(scene.robot, *scene.body, scene.limits_on, progress.cancelled);
                       });
}

}  // namespace iklab
