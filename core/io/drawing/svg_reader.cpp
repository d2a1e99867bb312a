#include <fmt/format.h>

#include <cstring>
#include <map>
#include <unordered_map>

#include "core/io/drawing/path_files.h"
#include "core/io/drawing/svg_geometry.h"
#include "core/io/drawing/svg_styles.h"
#include "core/io/text/text_file.h"
#include "core/io/text/xml_files.h"

namespace iklab {
namespace {

class SvgReader {
 public:
  using Node = tinyxml2::XMLElement;

  SvgReader(const std::string& file, size_t bytes) : file_(file), work_left_(2 * bytes + kSpareWork) {}

  Result<Strokes> read(const Node& root) {
    constexpr double kMetresPerUnit = 0.0254 / 96;
    if (name_of_node(root) != "svg")
      return error_at(file_, root.GetLineNum(), fmt::format("this is <{}>, and not an SVG drawing", root.Name()));
    try {
      note_ids_and_styles(root);
      draw(root, {Affine(Eigen::Scaling(kMetresPerUnit, -kMetresPerUnit)), {300, 150}, true, 0});
    } catch (const Error& error) {
      return error_at(file_, current_->GetLineNum(), fmt::format("in <{}>, {}", current_->Name(), error.message));
    }
    for (const auto& [what, seen] : skipped_)
      strokes_.warnings.push_back(
          error_at(file_, seen.first, seen.second > 1 ? fmt::format("{} (and {} more)", what, seen.second - 1) : what)
              .message);
    if (!strokes_.lines.empty()) return std::move(strokes_);
    return strokes_.warnings.empty() ? error_at(file_, root.GetLineNum(), "there is no line or shape in it to draw")
                                     : Error{strokes_.warnings[0] + "; there is nothing else to draw"};
  }

 private:
  static constexpr int kDeepest = 64, kMaxElements = 200000;
  static constexpr size_t kMaxClipCorners = 200;
  /// In bytes, beyond the file's own. A <use> reads its shape again, whether or not that has any point to count.
  static constexpr size_t kSpareWork = size_t{8} << 20;

  struct Context {
    Affine T;
    Vec2 viewport;  ///< what percentages are of
    bool visible;
    int depth;
    SvgPaint paint;
    bool is_clip = false;  ///< a clip's shape counts, whatever its paint
  };

  static std::string_view name_of_node(const Node& node) {
    const std::string_view name = node.Name();
    return name.starts_with("svg:") ? name.substr(4) : name;
  }
  static std::string_view attribute(const Node& node, const char* name) {
    return node.Attribute(name) != nullptr ? trimmed(node.Attribute(name)) : "";
  }

  static double length(const Node& node, const char* name, double whole, double usual = 0) {
    const std::string_view text = attribute(node, name);
    return text.empty() || text == "auto" ? usual : svg_length(text, whole);
  }
  static Vec2 pair(const Node& node, const char* x, const char* y, const Vec2& whole,
                   const Vec2& usual = Vec2::Zero()) {
    return {length(node, x, whole.x(), usual.x()), length(node, y, whole.y(), usual.y())};
  }

  void note_ids_and_styles(const Node& node) {
    current_ = &node;
    if (name_of_node(node) == "style" && node.GetText() != nullptr) styles_.add_sheet(node.GetText());
    if (!attribute(node, "id").empty()) ids_.emplace(attribute(node, "id"), &node);
    for (const Node* child = node.FirstChildElement(); child != nullptr; child = child->NextSiblingElement())
      note_ids_and_styles(*child);
  }
  void spend(size_t work) {
    if (work > work_left_)
      throw Error{fmt::format(
          "its <use> elements and clip paths repeat more than {} MB of the drawing; unlink them in your editor",
          kSpareWork >> 20)};
    work_left_ -= work;
  }
  static size_t bytes_in(const Node& node) {
    size_t bytes = std::strlen(node.Name());
    for (const auto* a = node.FirstAttribute(); a != nullptr; a = a->Next())
      bytes += std::strlen(a->Name()) + std::strlen(a->Value());
    for (const auto* child = node.FirstChild(); child != nullptr; child = child->NextSibling()) ++bytes;
    return bytes;
  }
  void skip(const Node& node, const std::string& what) {
    const auto entry = skipped_.try_emplace(what, node.GetLineNum(), 0).first;
    int& times = entry->second.second;
    ++times;
  }

  /// Every basic shape is the path that the specification says it is equal to.
  static std::optional<std::string> path_data(const Node& node, const Vec2& whole) {
    const std::string_view name = name_of_node(node);
    if (name == "path") return std::string(attribute(node, "d"));
    if (name == "polyline" || name == "polygon")
      return attribute(node, "points").empty()
                 ? ""
                 : fmt::format("M{}{}", attribute(node, "points"), name == "polygon" ? "Z" : "");
    if (name == "line") {
      const Vec2 a = pair(node, "x1", "y1", whole), b = pair(node, "x2", "y2", whole);
      return fmt::format("M{} {}L{} {}", a.x(), a.y(), b.x(), b.y());
    }
    if (name != "rect" && name != "circle" && name != "ellipse") return std::nullopt;

    Vec2 r = name == "circle" ? Vec2::Constant(length(node, "r", whole.norm() / std::sqrt(2)))
                              : pair(node, "rx", "ry", whole, {-1, -1});
    if (r.minCoeff() < 0) r.setConstant(std::max(r.maxCoeff(), 0.0));  // one radius serves for both
    const Vec2 size = name == "rect" ? pair(node, "width", "height", whole) : Vec2(2 * r);
    const Vec2 corner = name == "rect" ? pair(node, "x", "y", whole) : Vec2(pair(node, "cx", "cy", whole) - r);
    if (size.minCoeff() <= 0) return "";
    r = r.minCoeff() > 0 ? Vec2(r.cwiseMin(size / 2)) : Vec2::Zero();
    return fmt::format(
        "M{4} {5}h{2}a{0} {1} 0 0 1 {0} {1}v{3}a{0} {1} 0 0 1 -{0} {1}h-{2}a{0} {1} 0 0 1 -{0} -{1}v-{3}a{0} {1} 0 0 1 "
        "{0} -{1}",
        r.x(), r.y(), size.x() - 2 * r.x(), size.y() - 2 * r.y(), corner.x() + r.x(), corner.y());
  }

  static bool is_absolute(std::string_view size) { return !size.empty() && size != "auto" && !size.ends_with('%'); }

  /// `user` is the <use> that brought this viewport here, whose size wins.
  void enter_viewport(const Node& node, const Node* user, Context& context) {
    const std::vector<double> box = svg_numbers(attribute(node, "viewBox"));
    if (!box.empty() && (box.size() != 4 || box[2] <= 0 || box[3] <= 0))
      throw Error{"a viewBox is four numbers, the last two above zero"};
    const Vec2 whole = context.depth == 1 && !box.empty() ? Vec2(box[2], box[3]) : context.viewport;
    Vec2 size = pair(node, "width", "height", whole, whole);
    if (context.depth == 1 && !box.empty() && attribute(node, "width").empty() != attribute(node, "height").empty())
      size = whole * (attribute(node, "width").empty() ? size.y() / whole.y() : size.x() / whole.x());
    if (user != nullptr) size = pair(*user, "width", "height", whole, size);
    if (context.depth == 1 &&
        (!box.empty() || (is_absolute(attribute(node, "width")) && is_absolute(attribute(node, "height")))))
      page_ = Eigen::AlignedBox2d(context.T * Vec2::Zero()).extend(context.T * size);
    if (context.depth > 1) context.T.translate(pair(node, "x", "y", whole));
    context.viewport = box.empty() ? size : Vec2(box[2], box[3]);
    if (!box.empty()) context.T = context.T * svg_fit(box, size, attribute(node, "preserveAspectRatio"));
  }

  void add_lines(std::vector<Polyline> lines, const Affine& T) {
    for (Polyline& line : lines) {
      for (Vec2& p : line) p = T * p;
      line.erase(std::unique(line.begin(), line.end()), line.end());
      points_ += count(line);
      if (points_ > Path::kMaxPoints) throw Error{fmt::format("a drawing may have {} points", Path::kMaxPoints)};
      if (!std::all_of(line.begin(), line.end(), [](const Vec2& p) { return p.norm() < kLongestLength; }))
        throw Error{"a point is more than 1000 km away"};
      strokes_.lines.push_back(std::move(line));
    }
  }

  /// Takes back the shape that was drawn last, if it is a leftover beside the page, or the page's own white.
  void drop_if_unseen(const Node& node, const SvgPaint& paint, size_t first_line) {
    Eigen::AlignedBox2d bounds;
    for (size_t i = first_line; i < strokes_.lines.size(); ++i) {
      for (const Vec2& p : strokes_.lines[i]) bounds.extend(p);
    }
    if (!page_ || bounds.isEmpty()) return;
    const Vec2 margin = 0.005 * page_->sizes();
    const bool is_off = !bounds.intersects(Eigen::AlignedBox2d(page_->min() - margin, page_->max() + margin));
    const bool is_paper = paint.is_white && !paint.has_stroke && strokes_.lines.size() == first_line + 1 &&
                          strokes_.lines.back().size() <= 5 &&
                          bounds.contains(Eigen::AlignedBox2d(page_->min() + margin, page_->max() - margin));
    if (!is_off && !is_paper) return;
    skip(node, is_off ? "a shape that is wholly off the page is left out" : "the page's white background is left out");
    strokes_.lines.resize(first_line);
  }

  [[nodiscard]] std::string_view property(const Node& node, const char* name) const {
    return styles_.property(node, name);
  }

  /// Many programs clip a drawing to its page or its axes, which hides nothing. Any other clip would hide lines.
  void check_clip(const Node& node, const Context& context, size_t first_line) {
    const std::string_view link = property(node, "clip-path");
    if (link.empty() || link == "none") return;
    const std::string_view id = link.substr(link.find('#') + 1);
    const auto clip = ids_.find(id.substr(0, id.find_first_of(")'\"")));
    if (clip == ids_.end() || first_line == strokes_.lines.size()) return;
    const size_t drawn = strokes_.lines.size();
    spend(bytes_in(*clip->second));
    Context inside = context;
    inside.is_clip = true;
    inside.T = context.T * svg_transform(attribute(*clip->second, "transform"));
    for (const Node* child = clip->second->FirstChildElement(); child != nullptr; child = child->NextSiblingElement())
      draw(*child, inside);
    current_ = &node;
    const auto is_within = [&](const Polyline& line) {
      spend(1 + line.size() * strokes_.lines.back().size() / 16);  // such a test takes far less than a byte's reading
      return is_inside_convex(line, strokes_.lines.back());
    };
    if (strokes_.lines.size() != drawn + 1 || strokes_.lines.back().size() > kMaxClipCorners ||
        !std::all_of(&strokes_.lines[first_line], &strokes_.lines[drawn], is_within))
      throw Error{"a clip path may hide lines that a pen would draw; release it, or cut the shapes, in your editor"};
    strokes_.lines.pop_back();
  }

  /// Whether every point is on one side of all of the outline's edges, give or take a line's width.
  static bool is_inside_convex(const Polyline& line, const Polyline& outline) {
    constexpr double kLineWidth = 3e-4;
    double least = 0, most = 0;
    for (size_t i = 0; i < outline.size(); ++i) {
      const Vec2 along = (outline[(i + 1) % outline.size()] - outline[i]).normalized(), normal(-along.y(), along.x());
      for (const Vec2& p : line) {
        least = std::min(least, normal.dot(p - outline[i]));
        most = std::max(most, normal.dot(p - outline[i]));
      }
    }
    return std::min(-least, most) < kLineWidth;
  }

  void draw_use(const Node& node, Context context) {
    const std::string_view link = attribute(node, node.Attribute("href") != nullptr ? "href" : "xlink:href");
    const auto used = link.starts_with('#') ? ids_.find(link.substr(1)) : ids_.end();
    if (used == ids_.end()) {
      skip(node, "a <use> of something that is not in this file is left out");
      return;
    }
    context.T.translate(pair(node, "x", "y", context.viewport));
    draw(*used->second, context, &node);
  }

  void draw(const Node& node, Context context, const Node* user = nullptr) {
    current_ = &node;
    ++context.depth;
    if (context.depth > kDeepest)
      throw Error{fmt::format("elements are nested, or use each other, more than {} deep", kDeepest)};
    ++elements_;
    if (elements_ > kMaxElements) throw Error{fmt::format("a drawing may have {} elements", kMaxElements)};
    const std::string_view name = name_of_node(node), visibility = property(node, "visibility");
    spend(bytes_in(node));
    if (property(node, "display") == "none" || (!context.is_clip && is_svg_zero(property(node, "opacity")))) return;
    context.paint.take([&](const char* part) { return property(node, part); });
    if (!visibility.empty() && visibility != "inherit") context.visible = visibility == "visible";
    context.T = context.T * svg_transform(attribute(node, "transform"));
    if (property(node, "transform") != attribute(node, "transform"))
      throw Error{
          "a transform in a style is not read, and the shape would be drawn in the wrong place; save it as plain SVG"};
    if (const std::string_view mask = property(node, "mask"); !mask.empty() && mask != "none")
      throw Error{"a mask hides lines that a pen would draw; release it in your editor"};
    const Affine T_clip = context.T;
    const size_t first_line = strokes_.lines.size();
    for (const char* effect : {"filter", "stroke-dasharray", "marker-start", "marker-mid", "marker-end"}) {
      if (!property(node, effect).empty() && property(node, effect) != "none")
        skip(node, fmt::format("{} is not applied: the plain outline is drawn", effect));
    }

    const bool is_viewport = name == "svg" || (name == "symbol" && user != nullptr);
    if (is_viewport) enter_viewport(node, user, context);
    if (is_viewport || name == "g" || name == "a" || name == "switch") {
      for (const Node* child = node.FirstChildElement(); child != nullptr; child = child->NextSiblingElement()) {
        const int before = points_;
        draw(*child, context);
        if (name == "switch" && points_ > before) break;
      }
    } else if (name == "use") {
      draw_use(node, context);
    } else if (const std::optional<std::string> data = path_data(node, context.viewport)) {
      const bool leaves_a_mark = context.is_clip || context.paint.leaves_a_mark();
      if (context.visible && !leaves_a_mark && styles_.may_paint_more())
        throw Error{
            "this has no fill and no stroke, unless a style rule that is not read gives it one; save it as plain SVG"};
      if (context.visible && !leaves_a_mark)
        skip(node, "a shape with no fill and no stroke cannot be seen, and is left out");
      if (context.visible && leaves_a_mark) add_lines(svg_path_lines(*data), context.T);
      if (!context.is_clip) drop_if_unseen(node, context.paint, first_line);
    } else if (name == "text" || name == "flowRoot") {
      skip(node, "<text> cannot be drawn; turn it into paths in your editor, or type it under Text");
    } else if (name == "image" || name == "foreignObject") {
      skip(node, fmt::format("<{}> has no lines for a pen, and is left out", name));
    }
    check_clip(node, {T_clip, context.viewport, true, context.depth}, first_line);
  }

  const std::string& file_;
  size_t work_left_;
  std::optional<Eigen::AlignedBox2d> page_;  ///< if the file gives its size
  const Node* current_ = nullptr;
  std::unordered_map<std::string_view, const Node*> ids_;
  std::map<std::string, std::pair<int, int>> skipped_;  ///< the first line, and how many
  SvgStyles styles_;
  Strokes strokes_;
  int points_ = 0, elements_ = 0;
};

}  // namespace

Result<Strokes> parse_svg(std::string_view text, const std::string& file) {
  tinyxml2::XMLDocument document;
  if (document.Parse(text.data(), text.size()) != tinyxml2::XML_SUCCESS)
    return error_at(file, document.ErrorLineNum(), describe_xml_error(document.ErrorID()));
  if (document.RootElement() == nullptr) return error_at(file, 1, "there is no <svg> in it");
  Result<Strokes> strokes = SvgReader(file, text.size()).read(*document.RootElement());
  const char* width = document.RootElement()->Attribute("width");
  const std::string_view size = trimmed(width != nullptr ? width : "");
  if (strokes) strokes->has_true_size = size.ends_with("mm") || size.ends_with("cm") || size.ends_with("in");
  return strokes;
}

}  // namespace iklab
