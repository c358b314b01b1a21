// Listing a folder of patterns, and previewing whatever is in it.
#include "core/formats/folder.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "core/base/error.hpp"
#include "core/formats/formats.hpp"
#include "core/formats/gzip.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplife {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr Size room{84, 52};

void add_gliders(const ScratchFolder& folder, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    fs::create_directories((folder / name).parent_path());
    folder.write(name, "bo$2bo$3o!");
  }
}

std::vector<std::string> names_in(const FolderListing& listing) {
  std::vector<std::string> names;
  names.reserve(listing.files.size());
  for (const auto& [path, section] : listing.files) {
    names.push_back(fs::path(section) / path.filename());
  }
  return names;
}

TEST(Folder, ListsPatternsInOrderAndEachOnce) {
  const ScratchFolder folder;
  add_gliders(folder, {"p10.rle", "P9.RLE", "a-b/c.mc.gz", "a/z/d.cells", "a/e.zip", "notes.txt",
                       "run.lua", "photo.png", ".hidden.rle", ".git/f.rle"});
  fs::create_directory_symlink(folder.path(), folder / "a/up");
  fs::create_directory_symlink(folder / "a/z", folder / "shortcut");
  fs::create_symlink("loop", folder / "loop");
  const FolderListing listing = list_folder(folder.path());
  EXPECT_THAT(names_in(listing),
              ElementsAre("P9.RLE", "p10.rle", "a/e.zip", "a/z/d.cells", "a-b/c.mc.gz"));
  EXPECT_FALSE(listing.cut_short);
  EXPECT_THAT([&] { list_folder(folder / "gone"); }, ThrowsMessage<Error>(HasSubstr("No such")));
}

TEST(Folder, ALimitCutsTheDeepestAndSaysSo) {
  const ScratchFolder folder;
  add_gliders(folder, {"a/b/deep.rle", "a/middle.rle", "top.rle"});
  for (const ListingLimits limits : {ListingLimits{.files = 2}, ListingLimits{.entries = 4}}) {
    const FolderListing listing = list_folder(folder.path(), {}, limits);
    EXPECT_THAT(names_in(listing), ElementsAre("top.rle", "a/middle.rle"));
    EXPECT_TRUE(listing.cut_short);
  }
  EXPECT_FALSE(list_folder(folder.path(), {}, {.files = 3}).cut_short);
}

TEST(Folder, APreviewHasTheCellsAndTheWords) {
  const ScratchFolder folder;
  const Preview preview = *preview_file(
      folder.write("a.rle", "#O Guy\n#C It\n#C glides.\nx=3,y=3,rule=B36/S23\nbo$2bo$3o!"), room);
  EXPECT_THAT(preview.thumbnail.shades, ElementsAre(0, 255, 0, 0, 0, 255, 255, 255, 255));
  EXPECT_EQ(preview.extent.population, 5);
  EXPECT_EQ(preview.rule, "B36/S23");
  EXPECT_EQ(preview.about, "Guy. It glides.");
}

TEST(Folder, WhatWouldNotOpenSaysWhy) {
  const ScratchFolder folder;
  ASSERT_EQ(mkfifo((folder / "pipe.rle").c_str(), 0600), 0);
  fs::create_symlink("loop.rle", folder / "loop.rle");
  folder.write("broken.rle", "x = 3, y = 3\nbo$2b?!");
  folder.write("binary.rle", std::string(100, '\0'));
  for (const auto& [name, cause] : {std::pair("pipe.rle", "a pipe"),
                                    {"loop.rle", "symbolic links"},
                                    {"gone.rle", "No such file"},
                                    {"broken.rle", "line 2"},
                                    {"binary.rle", "binary"}}) {
    const fs::path path = folder / name;
    EXPECT_THAT([&] { preview_file(path, room); }, ThrowsMessage<Error>(HasSubstr(cause)));
  }
}

TEST(Folder, AHugeFileHasNoPreviewHoweverWellItIsPacked) {
  const ScratchFolder folder;
  fs::resize_file(folder.write("huge.rle", "o"), most_previewed_bytes + 1);
  EXPECT_FALSE(preview_file(folder / "huge.rle", room));
  std::string packed;
  formats::write_gzipped(
      [](const ByteSink& sink) { sink(std::string(most_previewed_bytes + 1, 'b')); },
      [&](std::string_view bytes) { packed += bytes; });
  EXPECT_FALSE(preview_file(folder.write("packed.rle.gz", packed), room));
}

TEST(Thumbnail, FitsItsRoomAndShowsALoneCell) {
  const Cells cell(picture("o"));
  for (const Int& far : {Int(83), Int(84), Int(200), Int(12345), power_of_two(900)}) {
    const Thumbnail thumbnail =
        thumbnail_of({cell.blended(cell.moved({far, far / 3}), Blend::add)}, room);
    EXPECT_EQ(thumbnail.size.width, room.width) << far;
    EXPECT_NEAR(thumbnail.size.height, room.width / 3.0, 2);
    EXPECT_GT(thumbnail.shades.front(), 0);
    EXPECT_GT(thumbnail.shades.back(), 0);
    EXPECT_EQ(std::ranges::count(thumbnail.shades, 0), thumbnail.size.cells() - 2);
  }
  EXPECT_TRUE(thumbnail_of({}, room).shades.empty());
}

}  // namespace
}  // namespace warplife
