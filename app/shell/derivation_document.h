#pragma once

// An arm's whole derivation as a document, with the picture of the scene on its first page.

#include "app/shell/editor_state.h"
#include "core/derivation/whole_derivation.h"

namespace iklab {

/// For the task on screen, in the view's convention and book.
[[nodiscard]] Result<WholeDerivation> whole_derivation_of(const EditorState& state);
/// For a serial chain or a closed chain. The inverse is worked out for the scene's target and its active branch, in the
/// view's style.
[[nodiscard]] Result<Derivation> document_of(const EditorState& state);
[[nodiscard]] std::string document_title(const Scene& scene);
/// A whole body gives that of its chosen limb.
[[nodiscard]] Result<std::string> derivation_pdf(const EditorState& state);

}  // namespace iklab
