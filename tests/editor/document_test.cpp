#include "core/editor/document.h"

#include "core/io/text/text_file.h"
#include "tests/support/folder.h"

namespace iklab {
namespace {

TEST(Document, AGestureIsOneStep) {
  Document<int> document(0, 10);
  for (const int value : {1, 2, 3}) document.record(value);
  document.end_gesture();
  document.record(4);
  document.undo();
  EXPECT_EQ(document.value(), 3);
  document.undo();
  EXPECT_EQ(document.value(), 0);
  EXPECT_FALSE(document.can_undo());
  document.redo();
  EXPECT_EQ(document.value(), 3);
}

TEST(Document, AFileBelongsToItsHistory) {
  for (const int in_b : {1, 2}) {  // two files may hold the same
    Document<int> document(0, 10);
    document.open(1, KnownFile("/a", "1"));
    document.open(in_b, KnownFile("/b", "2"));
    document.undo();
    EXPECT_TRUE(document.file()->is("/a"));
    EXPECT_FALSE(document.is_unsaved());
    document.undo();
    EXPECT_FALSE(document.file());
    document.redo();
    document.redo();
    EXPECT_TRUE(document.file()->is("/b"));
  }
}

TEST(Document, WhatAFileNoLongerHoldsIsUnsavedAgain) {
  Document<int> document(0, 10);
  document.open(1, KnownFile("/a", "1"));
  document.open(2, std::nullopt);
  document.mark_saved(KnownFile("/a", "2"));
  EXPECT_FALSE(document.is_unsaved());
  document.undo();
  EXPECT_TRUE(document.is_unsaved());
}

TEST_F(Folder, ADocumentsFileThatChangesIsNoticedWhateverItsSizeAndTime) {
  const std::filesystem::path path = put("known", "one");
  const KnownFile known = KnownFile::at(path);
  const auto written = std::filesystem::last_write_time(path);
  ASSERT_TRUE(write_file(path, "one"));
  EXPECT_FALSE(known.has_changed());
  ASSERT_TRUE(write_file(path, "two"));
  std::filesystem::last_write_time(path, written);
  EXPECT_TRUE(known.has_changed());
  std::filesystem::remove(path);
  EXPECT_FALSE(known.has_changed());  // there is nothing left to erase
}

}  // namespace
}  // namespace iklab
