// BVH, the format of motion capture: a hierarchy of bones, and then a row of their angles for each frame.

#include <fmt/format.h>

#include "core/io/rigs/skeleton.h"
#include "core/io/text/text_file.h"

namespace iklab {
namespace {

constexpr std::string_view kEndSite = " end";

class BvhReader {
 public:
  BvhReader(std::string_view text, const std::string& file) : text_(text), file_(file) {}

  Bones read() {
    expect("hierarchy");
    expect("root");
    do {
      read_bone(-1);
    } while (takes("root"));
    if (!next_word().empty()) {
      expect("motion");
      read_first_frame();
    }
    return bones_;
  }

  int frames = 0;

 private:
  struct Channel {
    int bone, axis;
    bool is_rotation;
  };

  [[noreturn]] void fail(const std::string& cause) const { throw error_at(file_, line_of(text_, at_), cause); }

  /// A brace or a colon needs no space round it.
  std::string_view next_word() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n:", at_), text_.size());
    return text_.substr(at_, text_.find_first_of(" \t\r\n:{}", at_ + 1) - at_)
        .substr(0, at_ < text_.size() && (text_[at_] == '{' || text_[at_] == '}') ? 1 : 80);
  }
  bool takes(std::string_view word) {
    if (lower_case(next_word()) != word) return false;
    at_ += word.size();
    return true;
  }
  [[noreturn]] void refuse(std::string_view wanted) {
    const std::string_view found = next_word();
    fail(found.empty() ? fmt::format("the file ends where {} should come", wanted)
                       : fmt::format("{} should come here, and not \"{}\"", wanted, found));
  }
  void expect(std::string_view word) {
    if (!takes(word)) refuse(fmt::format("\"{}\"", word));
  }
  double number() {
    const std::string_view word = next_word();
    const std::optional<double> value = parse_number(word);
    if (!value) refuse("a number with a decimal point");
    at_ += word.size();
    return *value;
  }
  int whole_number(int most) {
    const double value = number();
    if (value != std::round(value) || value < 0 || value > most)
      fail(fmt::format("this must be a whole number from 0 to {}", most));
    return static_cast<int>(value);
  }
  Vec3 offset() {
    expect("{");
    expect("offset");
    return {number(), number(), number()};
  }

  void add(Bone bone) {
    if (count(bones_) == kMostBones) fail(fmt::format("a skeleton may have {} bones", kMostBones));
    bones_.push_back(std::move(bone));
  }

  void read_bone(int parent) {
    // A name may have spaces in it, as those of 3ds Max do.
    const size_t end = std::min(text_.find_first_of("{\r\n", at_), text_.size());
    const std::string name(trimmed(text_.substr(at_, end - at_)).substr(0, 200));
    at_ = end;
    const int bone = count(bones_);
    add({name, parent, translation(offset())});
    for (int left = takes("channels") ? whole_number(9) : 0; left > 0; --left) {
      const std::string word = lower_case(next_word()), kind = word.substr(std::min<size_t>(1, word.size()));
      if ((kind != "rotation" && kind != "position") || word[0] < 'x' || word[0] > 'z')
        refuse("a channel such as Xposition or Zrotation");
      channels_.push_back({bone, word[0] - 'x', kind == "rotation"});
      at_ += word.size();
    }
    while (!takes("}")) {
      if (takes("joint")) {
        read_bone(bone);
        continue;
      }
      if (!takes("end")) refuse("JOINT, End Site or }");
      at_ = std::min(text_.find_first_of("{\r\n", at_), text_.size());
      if (const Vec3 site = offset(); !site.isZero(0)) add({name + std::string(kEndSite), bone, translation(site)});
      expect("}");
    }
  }

  /// The angles are in degrees, and turn about the moving axes in the order of the channels.
  void read_first_frame() {
    expect("frames");
    frames = whole_number(100'000'000);
    expect("frame");
    expect("time");
    number();
    if (frames == 0) return;
    next_word();
    const size_t row_end = text_.find('\n', at_);
    for (const auto& [bone, axis, is_rotation] : channels_) {
      Pose& pose = bones_[bone].T_parent_bone;
      if (next_word(); at_ > row_end) {
        at_ = row_end;
        fail(fmt::format("this frame has too few numbers for the {} channels", channels_.size()));
      }
      if (is_rotation) {
        pose.R *= rotation_about(Vec3::Unit(axis), to_radians(number()));
      } else {
        pose.p[axis] = number();
      }
    }
    if (!next_word().empty() && at_ < row_end)
      fail(fmt::format("this frame has more numbers than the {} channels", channels_.size()));
  }

  std::string_view text_;
  const std::string& file_;
  size_t at_ = 0;
  Bones bones_;
  std::vector<Channel> channels_;
};

/// BVH has no unit. This is the one that makes the skeleton most nearly as tall as a person.
Unit likeliest_bvh_unit(const Bones& bones) {
  std::vector<Pose> poses;
  Eigen::AlignedBox3d box;
  for (const Bone& bone : bones)
    box.extend(poses.emplace_back((bone.parent >= 0 ? poses[bone.parent] : Pose()) * bone.T_parent_bone).p);
  const auto oddness = [&](const Unit& unit) { return std::abs(std::log(box.sizes().maxCoeff() * unit.in_si / 1.7)); };
  const std::array units = {kMetre, kCentimetre, kMillimetre, kInch};
  return *std::ranges::min_element(units, {}, oddness);
}

std::string bvh_name(std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char c) { return c <= ' ' || c == '{' || c == '}'; }, '_');
  return name;
}

std::string bvh_numbers(const Vec3& v) {
  return fmt::format("{} {} {}", format_short(v[0], 7), format_short(v[1], 7), format_short(v[2], 7));
}

enum class BvhPart { EndSite, Turns, Shifts };

std::vector<BvhPart> bvh_parts(const Animation& animation) {
  const Bones& bones = animation.bones;
  std::vector<BvhPart> parts;
  for (int i = 0; i < count(bones); ++i) {
    const auto has_shifted = [&](const std::vector<Pose>& frame) {
      return (frame[i].p - bones[i].T_parent_bone.p).norm() > 1e-9;
    };
    const bool is_leaf = i + 1 == count(bones) || bones[i + 1].parent != i;
    if (i == 0 || std::ranges::any_of(animation.frames, has_shifted)) {
      parts.push_back(BvhPart::Shifts);
    } else {
      parts.push_back(is_leaf && bones[i].name == bones[bones[i].parent].name + std::string(kEndSite) ? BvhPart::EndSite
                                                                                                      : BvhPart::Turns);
    }
  }
  return parts;
}

std::string bvh_hierarchy(const Bones& bones, const std::vector<BvhPart>& parts, double unit) {
  std::string text = "HIERARCHY\n";
  std::vector<int> open;
  const auto line = [&](const std::string& words) {
    text += std::string(std::min<size_t>(open.size(), 40), '\t') + words + "\n";
  };
  for (int i = 0; i < count(bones); ++i) {
    line(parts[i] == BvhPart::EndSite ? "End Site" : (i == 0 ? "ROOT " : "JOINT ") + bvh_name(bones[i].name));
    line("{");
    open.push_back(i);
    line("OFFSET " + bvh_numbers(i == 0 ? Vec3::Zero() : Vec3(bones[i].T_parent_bone.p / unit)));
    const int next_parent = i + 1 < count(bones) ? bones[i + 1].parent : -1;
    if (parts[i] != BvhPart::EndSite) {
      line(std::string(parts[i] == BvhPart::Shifts ? "CHANNELS 6 Xposition Yposition Zposition" : "CHANNELS 3") +
           " Zrotation Yrotation Xrotation");
      if (next_parent != i) {
        for (const char* words : {"End Site", "{", "\tOFFSET 0 0 0", "}"}) line(words);
      }
    }
    while (!open.empty() && open.back() != next_parent) {
      open.pop_back();
      line("}");
    }
  }
  return text;
}

}  // namespace

Result<Opened> open_bvh(std::string_view text, const std::string& file, const OpenOptions& options) {
  const std::string plain = with_replaced(text, {{"\r\n", "\n"}, {"\r", "\n"}, {"\u00A0", " "}});
  BvhReader reader(plain, file);
  Bones bones;
  try {
    bones = reader.read();
  } catch (const Error& error) {
    return error;
  }
  const Unit unit = options.dh.length.value_or(likeliest_bvh_unit(bones));
  for (Bone& bone : bones) bone.T_parent_bone.p *= unit.in_si;
  Result<Opened> opened = open_skeleton(bones, file);
  if (!opened) return opened;
  opened->scene.units.length = unit;
  if (!options.dh.length)
    opened->notes.push_back(
        fmt::format("BVH has no unit, so lengths are taken to be in {}", unit == kInch ? "inches" : unit.symbol));
  if (reader.frames > 1)
    opened->notes.push_back(fmt::format("it is posed as in the first of its {} frames", reader.frames));
  return opened;
}

std::string bvh_text(const Animation& animation, const Unit& length) {
  const std::vector<BvhPart> parts = bvh_parts(animation);
  std::string text =
      bvh_hierarchy(animation.bones, parts, length.in_si) +
      fmt::format("MOTION\nFrames: {}\nFrame Time: {:.7f}\n", animation.frames.size(), Animation::kFrame);
  std::vector<Vec3> angles(parts.size(), Vec3::Zero());
  for (const std::vector<Pose>& frame : animation.frames) {
    for (size_t i = 0; i < parts.size(); ++i) {
      if (parts[i] == BvhPart::EndSite) continue;
      if (parts[i] == BvhPart::Shifts) text += bvh_numbers(frame[i].p / length.in_si) + " ";
      // Of the angles that give this rotation, those nearest to the last frame's, so that a player can blend them.
      const Vec3 rpy = to_rpy(frame[i].R);
      const auto step_to = [&](const Vec3& next) {
        return Vec3((next - angles[i]).unaryExpr([](double a) { return wrap_angle(a); }));
      };
      const Vec3 one = step_to(rpy), other = step_to({rpy[0] + kPi, kPi - rpy[1], rpy[2] + kPi});
      angles[i] += one.norm() <= other.norm() ? one : other;
      text += bvh_numbers(angles[i].reverse() * 180 / kPi) + " ";
    }
    text.back() = '\n';
  }
  return text;
}

}  // namespace iklab
