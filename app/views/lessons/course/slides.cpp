#include "app/views/lessons/course/slides.h"

#include <fmt/format.h>

#include "core/io/text/text_file.h"

namespace iklab {

Result<Slides> parse_slides(std::string_view text, const std::string& file) {
  Slides slides;
  const Result<> read = read_json(text, file, [&](const JsonNode& root) {
    root.expect_format("iklab-slides", kSlidesVersion, "set of slides");
    for (const JsonNode& item : root["slides"].items()) {
      if (count(slides) == kMaxSlides) item.fail(fmt::format("there may be {} slides", kMaxSlides));
      slides.push_back({read_staged(item), item.text("caption"), item.flag("hide_answer", false)});
    }
  });
  return read ? Result<Slides>(std::move(slides)) : read.error();
}

Result<Slides> read_slides(const std::string& file) {
  const Result<std::string> text = read_text(file);
  return text ? parse_slides(*text, file) : text.error();
}

std::string slides_text(const Slides& slides) {
  Json items = Json::array();
  for (const Slide& slide : slides) {
    items.push_back({{"caption", slide.caption}, {"hide_answer", slide.hides_answer}});
    write_staged(slide, items.back());
  }
  return json_document({{"format", "iklab-slides"}, {"version", kSlidesVersion}, {"slides", items}});
}

}  // namespace iklab
