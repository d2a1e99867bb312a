#pragma once

#include "app/panels/app.h"
#include "app/widgets/fields.h"

namespace iklab {

void top_bar(App& app);
void chain_panel(App& app);
void chain_tables(App& app);
void named_length_sliders(App& app);
void build_panel(App& app);
void servos_panel(App& app);
/// Returns whether it was changed.
bool wiring_choice(App& app);
void poses_panel(App& app);
void target_panel(App& app);
void joints_panel(App& app);
void constraints_panel(App& app);
void limits_switch(App& app);
void obstacles_panel(App& app);
/// "The hand reaches 6 mm beyond the tool point", for a robot that has fingertips to offer.
[[nodiscard]] std::string describe_overhang(const App& app);
/// The items of the tip's menu that move the tool point, and the same choice beside a drawing.
void tool_point_items(App& app);
void pen_offer(App& app);
void layers_panel(App& app);
void method_panel(App& app);
void guess_panel(App& app);
void outcome_panel(App& app);
void solutions_panel(App& app, float height);
void freedom_panel(App& app);
void turns_panel(App& app);
void tool_readout(const App& app);
void pose_panel(App& app);
void singularity_panel(App& app);
/// From singular at the left to clear at the right.
void singularity_gauge(const std::string& label, double clearance, const std::string& tip);
[[nodiscard]] float singularity_panel_height(const App& app);

/// Takes the pointer's input over the view. Drawing comes later in the frame, after every edit has been applied.
void viewport_input(App& app, const Rect& rect);
void viewport_drawing(App& app);
void banners(App& app, const Rect& view);
/// A track to drag a playback along, at some share of the way. Returns the share that it is dragged to.
std::optional<double> scrub_track(float width, double share, const std::string& tip);

void file_dialog(App& app);
void new_arm_dialog(App& app);
void table_dialog(App& app);
void show_table_dialog(App& app, std::string text, std::string source);
void export_dialog(App& app);
void keys_dialog(App& app);
/// With a `name` to suggest, the dialog is for writing.
void show_file_dialog(App& app, std::string title, std::string verb, std::string name,
                      std::vector<std::string> extensions, std::function<void(const std::filesystem::path&)> accept);
/// A robot's or a person's name as the start of a file's name.
[[nodiscard]] std::string file_stem(const std::string& name);

// Pieces that several panels use.

/// The units that terse fields leave out: "cm", or "cm and rad".
[[nodiscard]] std::string units_note(const App& app);
/// A length's field, with a drag that suits the arm's size.
[[nodiscard]] ui::Field length_field(const App& app, std::string label, std::string prefix, float width,
                                     std::string tip = {});
[[nodiscard]] ui::Field angle_field(const App& app, std::string label, std::string prefix, float width,
                                    std::string tip = {});
[[nodiscard]] ui::Field joint_field(const App& app, int variable, const std::string& label);
/// Three terse fields in a row, called "`label` x" and so on. Returns the vector if one of them was changed.
std::optional<Vec3> vector_row(ui::Field field, const Vec3& value,
                               const std::array<const char*, 3>& parts = {"x", "y", "z"});
/// The same for a point of the chain's space. For a planar chain it is two fields, in the chain's plane.
std::optional<Vec3> point_row(const App& app, const std::string& label, const Vec3& point, const std::string& tip);
/// The button and menu that change a joint's type, name and place.
void joint_menu(App& app, int index, const std::string& text, float width);
void limit_fields(App& app, int variable);

}  // namespace iklab
