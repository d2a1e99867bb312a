#include "app/draw/svg.h"

#include <fmt/format.h>

#include "app/draw/type.h"
#include "app/draw/vector_picture.h"
#include "core/io/text/escape.h"

namespace iklab {
namespace {

std::string paint(std::string_view attribute, Colour colour) {
  const glm::u8vec4 byte = texel_of(colour);
  if (byte.a == 0) return fmt::format(R"({}="none")", attribute);
  return fmt::format(R"({}="#{:02x}{:02x}{:02x}")", attribute, byte.r, byte.g, byte.b) +
         (byte.a < 255 ? fmt::format(R"( {}-opacity="{:.3f}")", attribute, colour.a) : "");
}

std::string pen(Colour colour, float width) {
  return width > 0 ? fmt::format(R"( {} stroke-width="{:.2f}")", paint("stroke", colour), width) : "";
}

struct SvgElement {
  float scale;

  std::string operator()(const VectorPath& path) const {
    std::string steps;
    for (const Outline& outline : path.outlines) {
      for (const Pixel& p : outline)
        steps += fmt::format("{}{:.1f},{:.1f}", &p == outline.data() ? 'M' : ' ', p.x, p.y);
      if (path.closed && !outline.empty()) steps += 'z';
    }
    return fmt::format(
        R"(<path d="{}" {}{}{}{}/>)", steps, paint("fill", path.fill), pen(path.stroke, path.width),
        path.dash > 0 ? fmt::format(R"( stroke-dasharray="{:.1f} {:.1f}")", path.dash, 0.8F * path.dash) : "",
        path.is_mosaic ? R"( shape-rendering="crispEdges")" : "");
  }

  std::string operator()(const Disc& disc) const {
    return fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" {}{}/>)", disc.centre.x, disc.centre.y,
                       disc.radius, paint("fill", disc.fill), pen(disc.rim, disc.rim_width));
  }

  /// Its length is given, so that it keeps its place where the reader has another font.
  std::string operator()(const Label& label) const {
    const LineMetrics line = line_metrics(label.style, scale);
    const bool is_bold = kTypefaces[static_cast<int>(label.style)].name == "bold";
    return fmt::format(
        R"(<text x="{:.1f}" y="{:.1f}" font-size="{:.1f}"{} textLength="{:.1f}" lengthAdjust="spacingAndGlyphs" {}>{}</text>)",
        label.top_left.x, label.top_left.y + line.baseline, line.em, is_bold ? R"( font-weight="600")" : "",
        text_measure(scale)(label.text, label.style).x, paint("fill", label.colour), xml_text(label.text));
  }
};

}  // namespace

std::string svg_of(const DrawList& picture, const std::string& title, float scale) {
  const glm::ivec2 size = picture.camera.rect.size();
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="Inter, sans-serif" stroke-linejoin="round">)"
      "\n<title>{2}</title>\n",
      size.x, size.y, xml_text(title));
  int clips = 0;
  for (const auto& [clip, marks] : vector_layers(picture, scale)) {
    if (clip == picture.camera.rect) {
      svg += "<g>\n";
    } else {
      svg += fmt::format(
          R"~(<clipPath id="tile{0}"><rect x="{1}" y="{2}" width="{3}" height="{4}"/></clipPath><g clip-path="url(#tile{0})">)~"
          "\n",
          ++clips, clip.min.x, clip.min.y, clip.size().x, clip.size().y);
    }
    for (const VectorMark& mark : marks) svg += std::visit(SvgElement{scale}, mark) + "\n";
    svg += "</g>\n";
  }
  return svg + "</svg>\n";
}

}  // namespace iklab
