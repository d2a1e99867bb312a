#pragma once

#include "app/views/lessons/slides/slides.h"
#include "core/io/archive/zip_file.h"

namespace iklab {

/// The deck in hand, and the presenting of it.
struct Show {
  /// With no file, it is work if it has slides that no lecture of ours brought.
  Document<std::shared_ptr<const Slides>> deck{std::make_shared<const Slides>(), /*max_steps=*/200,
                                               [](const auto& now, const auto& saved, bool has_file) {
                                                 return (has_file || !now->empty()) && (!saved || now != *saved);
                                               }};
  std::string name = "slides";  ///< while it has no file
  bool shows_list = false, scrolls_to_chosen = false;
  int chosen = 0;
  std::shared_ptr<const StagedScene> edited;  ///< that of the slide whose scene is being changed in the window

  int at = 0;  ///< the slide on screen, or −1 for a scene that is presented by itself
  Slide shown;
  bool hides_answer = false;

  struct Thumbnail {
    Slide of;
    std::shared_ptr<const Bitmap> picture;  ///< null if it could not be drawn
  };
  std::vector<Thumbnail> thumbnails;
  double changed_at = 0;  ///< in ImGui's time. A thumbnail waits for a pause in the typing.

  [[nodiscard]] const Slides& slides() const { return *deck.value(); }
  void change(Slides slides) { deck.record(std::make_shared<const Slides>(std::move(slides))); }
  /// The deck's name, as the start of a file's.
  [[nodiscard]] std::string title() const { return deck.file() ? deck.file()->path().stem().string() : name; }
  [[nodiscard]] std::string stem() const { return deck.file() ? title() : file_stem(name); }

  // In presenting.cpp.

  void add_scene(Host& host);
  /// Puts the slides of a file after those that there are.
  void add_slides_from(Host& host, const std::filesystem::path& file);
  /// `work` is what the deck is.
  void open(Host& host, Work& work, const std::string& file);
  void open_lecture(Host& host, Work& work, const EmbeddedFile& lecture);
  /// Makes the slide's scene the user's own, until `update_slide` takes it back.
  void go_to(Host& host, int index);
  void edit_scene(Host& host, int index);
  void update_slide(Host& host, int index);
  /// From slide `first`; with none, the scene as it is.
  void present(Host& host, std::optional<int> first);
  /// Forward, a hidden answer is revealed first.
  void step(Host& host, int by);

  // In printing.cpp.

  /// Draws these slides' pictures, or as many as a moment allows.
  void draw_thumbnails(Host& host, const std::vector<Slide>& wanted);
  /// A slide that hides its answer has two pages.
  [[nodiscard]] std::string pdf(Host& host);
  /// An index, and for each slide a page and its picture. `page` is the address of iklab's own web page.
  [[nodiscard]] Result<std::vector<NamedFile>> web_pages(Host& host, const std::string& page);
  void ask_to_write_web_pages(Host& host);

 private:
  void put_on_screen(Host& host, const Slide& slide);
  void insert(Host& host, int index, const Slides& more);
};

/// What stands under the caption while the answer is hidden.
[[nodiscard]] std::string question_of(const Scene& scene);

// In caption.cpp and slides_dialog.cpp.
[[nodiscard]] float slide_caption_height(const FrameContext& context, const Show& show);
void slide_caption(const FrameContext& context, const Show& show);
[[nodiscard]] std::string presenter_hint(const Show& show);
void slides_dialog(Commands& commands, Show& show, Work& work);
void slide_banner(const FrameContext& context, Commands& commands, Show& show, Banners& banners);

}  // namespace iklab
