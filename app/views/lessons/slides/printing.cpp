// Slides as thumbnails, as a PDF file and as web pages. Each is drawn by the code that presents it.

#include <fmt/format.h>

#include <chrono>

#include "app/draw/pdf.h"
#include "app/draw/prose.h"
#include "app/draw/svg.h"
#include "app/views/lessons/slides/show.h"
#include "core/io/text/escape.h"

namespace iklab {
namespace {

namespace fs = std::filesystem;

constexpr int kPrintedWidth = 1280, kThumbnailWidth = 976;
/// Where the pages look for iklab's own, if the teacher has given no address for it.
constexpr const char* kPageBeside = "iklab/index.html";

std::string web_page(const std::string& title, const std::string& body) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>
body {{ font: 18px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 1rem auto; padding: 0 1rem; color: #1b2430 }}
h1 {{ font-size: 1.5rem; margin: .5rem 0 }}
nav {{ display: flex; gap: 1.5rem }}
object, img {{ width: 100%; border: 1px solid #d5dae1 }}
object {{ height: 70vh; min-height: 30rem }}
summary {{ cursor: pointer }}
ol {{ display: grid; grid-template-columns: repeat(auto-fill, minmax(18rem, 1fr)); gap: 1rem 2.5rem }}
</style>
{}
</html>
)",
                     xml_text(title), body);
}

std::string slide_title(const Slide& slide, int index) {
  const std::string_view caption = trimmed(slide.caption);
  return caption.empty() ? fmt::format("Slide {}", index + 1) : std::string(caption.substr(0, caption.find('\n')));
}

/// An object whose page cannot be loaded shows what is inside it, which is the still picture.
std::string slide_body(const Slides& slides, int index, const std::string& address) {
  const Slide& slide = slides[index];
  const std::string_view caption = trimmed(slide.caption);
  const size_t end = caption.find('\n');
  const auto link = [&](int to, const char* words) {
    return to < 0 || to >= count(slides) ? "" : fmt::format(R"(<a href="slide-{}.html">{}</a>)", to + 1, words);
  };
  std::string figure =
      fmt::format(R"(<img src="slide-{}.svg" alt="{}">)", index + 1, xml_text(slide.staged->scene.robot->name));
  if (!address.empty())
    figure = fmt::format(R"(<object type="text/html" data="{}">{}</object>)", xml_text(address), figure);
  if (slide.hides_answer)
    figure = fmt::format("<p>{}</p>\n<details><summary>Show the answer</summary>{}</details>",
                         prose_html(question_of(slide.staged->scene)), figure);
  return fmt::format(
      "<nav><a href=\"index.html\">All slides</a>{}<span>{} of {}</span>{}</nav>\n<h1>{}</h1>\n<p>{}</p>\n{}",
      link(index - 1, "← Back"), index + 1, slides.size(), link(index + 1, "Next →"),
      prose_html(slide_title(slide, index)), end == std::string_view::npos ? "" : prose_html(caption.substr(end + 1)),
      figure);
}

/// Into a folder that is new, so that nothing of the teacher's is written over.
Result<fs::path> write_new_folder(const fs::path& parent, const std::string& name,
                                  const std::vector<NamedFile>& files) {
  std::error_code error;
  fs::path folder = parent / name;
  for (int number = 2; fs::exists(folder, error); ++number) folder = parent / fmt::format("{}-{}", name, number);
  if (!fs::create_directory(folder, error)) return error_at(folder.string(), 0, error.message());
  for (const NamedFile& file : files) {
    if (const Result<> written = write_file(folder / file.name, *file.bytes, /*durable=*/false); !written)
      return written.error();
  }
  return folder;
}

}  // namespace

void Show::draw_thumbnails(Host& host, const std::vector<Slide>& wanted) {
  const auto start = std::chrono::steady_clock::now();
  const std::unique_ptr<SlidePrinter> printer = host.slide_printer(kThumbnailWidth);
  hides_answer = false;
  for (const Slide& slide : wanted) {
    if (std::ranges::count(thumbnails, slide, &Thumbnail::of) > 0) continue;
    shown = slide;
    const Result<Bitmap> picture = printer->photograph(*slide.staged, slide.panels);
    thumbnails.push_back(
        {slide, picture ? std::make_shared<const Bitmap>(shrunk(*picture, kThumbnailWidth / 2)) : nullptr});
    if (std::chrono::steady_clock::now() - start > std::chrono::milliseconds(200)) break;
  }
  // An outdated one stays until its slide has a new one.
  std::erase_if(thumbnails, [&](const Thumbnail& thumbnail) {
    return std::ranges::count(slides(), thumbnail.of) == 0 && std::ranges::count(wanted, thumbnail.of) == 0;
  });
}

std::string Show::pdf(Host& host) {
  const std::unique_ptr<SlidePrinter> printer = host.slide_printer(kPrintedWidth);
  std::vector<DrawList> pages;
  for (const Slide& slide : slides()) {
    shown = slide;
    for (const bool hides : {true, false}) {
      hides_answer = hides;
      if (!hides || slide.hides_answer) pages.push_back(printer->trace(*slide.staged, slide.panels, true));
    }
  }
  return pdf_of(pages, title(), printer->scale(), 0.75F);
}

Result<std::vector<NamedFile>> Show::web_pages(Host& host, const std::string& page) {
  const std::unique_ptr<SlidePrinter> printer = host.slide_printer(kPrintedWidth);
  std::vector<NamedFile> files;
  std::string index;
  hides_answer = false;
  for (int i = 0; i < count(slides()); ++i) {
    shown = slides()[i];
    const Result<std::string> address = host.figure_address(*shown.staged, shown.panels, page);
    if (!address) return Error{fmt::format("Slide {} cannot be a live figure. {}", i + 1, address.error().message)};
    const std::string heading = slide_title(shown, i), file = fmt::format("slide-{}", i + 1);
    files.push_back(
        {file + ".svg", svg_of(printer->trace(*shown.staged, shown.panels, false), heading, printer->scale())});
    files.push_back({file + ".html", web_page(heading, slide_body(slides(), i, *address))});
    index += fmt::format("<li><a href=\"{}.html\">{}{}</a></li>\n", file, prose_html(heading),
                         shown.hides_answer ? "" : fmt::format(R"(<img src="{}.svg" alt="" loading="lazy">)", file));
  }
  files.push_back(
      {"index.html", web_page(title(), fmt::format("<h1>{}</h1>\n<ol>\n{}</ol>", xml_text(title()), index))});
  return files;
}

void Show::ask_to_write_web_pages(Host& host) {
  const std::string address = host.page_address(), page = address.empty() ? kPageBeside : address;
  if (kInBrowser) {  // a page can hand over only one file
    const auto zipped = [this, &host, page](const fs::path&) -> Result<std::string> {
      const Result<std::vector<NamedFile>> files = web_pages(host, page);
      return files ? zip_bytes(*files) : files.error();
    };
    return host.ask_to_write("Export as web pages", stem() + "-pages.zip", zipped, {});
  }
  host.pick_file(
      {.title = "Where to put the folder of web pages", .verb = "Choose", .choice = FileRequest::Choice::Folder},
      [this, page](Host& window, const fs::path& parent) {
        const Result<std::vector<NamedFile>> files = web_pages(window, page);
        const Result<fs::path> folder = files ? write_new_folder(parent, stem() + "-pages", *files) : files.error();
        shows_list = false;
        if (!folder) return window.show_error(folder.error());
        window.tell(
            {Notice::Kind::News,
             "Wrote " + (*folder / "index.html").string() +
                 (page == kPageBeside ? ". Its figures are still pictures. For live ones, give the address of iklab's "
                                        "web page under More, Share or embed, and export again. Or copy the folder "
                                        "that scripts/dist web makes into this one, as \"iklab\"."
                                      : "")});
      });
}

}  // namespace iklab
