// Users' text on the screen: bytes that are not UTF-8, other scripts, and huge names.
#include <gmock/gmock.h>

#include <chrono>
#include <filesystem>
#include <thread>

#include "app/ui/files.hpp"
#include "app/ui/system_fonts.hpp"
#include "app/ui/unicode.hpp"
#include "tests/window/user.hpp"

namespace warplife {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::StartsWith;
using ui::legible;
using ui::with_original_bytes;

TEST(Legible, PutsOneMarkForEachBadByte) {
  EXPECT_EQ(legible("Caf\xE9 noir"), "Caf� noir");
  EXPECT_EQ(legible("\xF0xyz \x80 \xE6\x97"), "�xyz � ��");
  EXPECT_EQ(legible("\xE9日本😀"), "�日本😀");
  EXPECT_EQ(legible("a\0b"s), "a�b");
  EXPECT_EQ(legible("\xC0\xAF"), "��") << "overlong";
  EXPECT_EQ(legible("\xED\xA0\x80"), "���") << "a surrogate";
  EXPECT_EQ(legible("\xF4\x90\x80\x80"), "����") << "past the last code point";
}

TEST(Legible, CutsBetweenCharacters) {
  EXPECT_EQ(legible("日本語", 2), "日本…");
  EXPECT_EQ(legible("日本語", 3), "日本語");
}

TEST(Legible, AbridgesAMessageInItsMiddleAndToOneLine) {
  EXPECT_EQ(ui::abridged("a\nb", 3), "a b");
  EXPECT_EQ(ui::abridged("cannot read it: gone", 10), "canno… gone");
  EXPECT_EQ(ui::abridged("日本語日本語", 8), "日…本語");
  EXPECT_EQ(ui::abridged(std::string(99, '\x80'), 2), "…����");
}

TEST(Legible, GivesAnEditedPathItsBytesBack) {
  EXPECT_EQ(with_original_bytes("/�t�/new.rle", "/\xE9t\xE9/old.rle"), "/\xE9t\xE9/new.rle");
  EXPECT_EQ(with_original_bytes("/�/a", "/😀/b"), "/😀/a");
  EXPECT_EQ(with_original_bytes("/ét�", "/\xE9t\xE9"), "/ét�");
}

TEST(SystemFonts, AreRefusedIfImGuiCouldNotReadThem) {
  const std::string inter(embedded_file(font_files(), "fonts/text"));
  EXPECT_NEAR(ui::line_height(inter).value(), 1.21, 0.01);
  EXPECT_FALSE(ui::line_height(inter.substr(0, inter.size() / 2)));
  EXPECT_FALSE(ui::line_height("wOFF" + inter.substr(4)));
  EXPECT_FALSE(ui::line_height(std::string(inter).replace(inter.find("CFF "), 4, "CFF2")));
  EXPECT_FALSE(ui::line_height("ttcf", 3));
  EXPECT_FALSE(ui::line_height(""));
}

// The middle of the screen, once it is still, while a question there names this file.
Pixels picture_of_name(User& user, const std::string& name) {
  user.home().write(name + ".rle", "");
  user.home().write("answer", name);
  user.set_dialog_script("cat answer");
  user.keys({"ctrl+shift+s"});
  user.await("already exists");
  Pixels picture;
  wait_until("a still picture", [&] {
    std::this_thread::sleep_for(std::chrono::seconds(1));
    const Pixels before = std::exchange(picture, user.pixels({400, 280, 480, 140}));
    return picture == before;
  });
  user.keys({"Escape"});
  return picture;
}

TEST_F(AtWindow, DrawsABadByteAsOneMarkAndOtherScriptsFromTheSystemsFonts) {
  if (!User::has_own_display()) GTEST_SKIP() << "the display is not ours";
  User user;
  user.launch_empty();
  const Pixels first_unknown = picture_of_name(user, "a\uFDD0");  // No font has it.
  EXPECT_TRUE(picture_of_name(user, "\xE9tude") == picture_of_name(user, "�tude"));
  // Armenian, which DejaVu has.
  EXPECT_FALSE(picture_of_name(user, "կյանք") == picture_of_name(user, "սահող"));

  EXPECT_TRUE(picture_of_name(user, "a�") == first_unknown);

  const std::string no_fonts = user.home().write("fonts.conf", "<fontconfig/>");
  user.launch({"--size", "8", "--random", "0", "--paused"}, {"FONTCONFIG_FILE=" + no_fonts});
  EXPECT_TRUE(picture_of_name(user, "կյանք") == picture_of_name(user, "սահող"));
}

TEST_F(AtWindow, StartsFontconfigOnlyForACharacterThatItLacks) {
  User user;
  user.home().write("a.rle", "o!");
  user.launch({"a.rle", "--paused"}, {"FONTCONFIG_FILE=/missing"});
  user.saved_board();
  EXPECT_THAT(user.program().err(), testing::Not(HasSubstr("Fontconfig error")));
  user.set_dialog_script("echo 日本.rle");
  user.keys({"ctrl+shift+s"});
  user.await("Fontconfig error");
}

TEST_F(AtWindow, ShortensAHugeNameForTheTitleAndMarksItsBadByte) {
  User user;
  user.home().write("a.rle", "#N Caf\xE9 " + std::string(15 << 20, 'n') + "\nx = 1, y = 1\no!\n");
  user.launch({"a.rle", "--paused"});
  EXPECT_THAT(user.title().substr(0, 300), StartsWith("Caf� " + std::string(195, 'n') + "… ["));
}

TEST_F(AtWindow, ShowsHugeCommentsOfAnyShapeInTheAboutTab) {
  if (!User::has_own_display()) GTEST_SKIP() << "the display is not ours";
  const auto repeated = [](const std::string& text, size_t bytes) {
    std::string all;
    while (all.size() < bytes) all += text;
    return all;
  };
  const std::string line = "#C " + repeated("a word ", 70) + "\n";
  const Words comments = {repeated(line, 30'000), repeated(line, 4 << 20),
                          "#C " + repeated("x", 4 << 20) + "\n",
                          "#C a" + repeated("\u0301", 1 << 20) + "\n"};
  User user;
  for (const std::string& comment : comments) {
    user.launch({user.home().write("a.rle", comment + "x = 1, y = 1\no!\n"), "--paused"});
    const Rect sidebar = user.layout().sidebar;
    const Rect tab{sidebar.x, sidebar.bottom() - 90, sidebar.width - 40, 50};
    user.saved_board();
    const Pixels board_tab = user.pixels(tab);
    // Where the tabs are depends on the engines above them. About is at the right end.
    for (int64_t y = sidebar.y + 380; y < sidebar.y + 540; y += 20) {
      user.click_pixel({sidebar.right() - 40, y});
    }
    wait_until("the About tab", [&] { return user.pixels(tab) != board_tab; });
    user.xdotool({"mousemove", std::to_string(tab.x + 50), std::to_string(tab.y), "click",
                  "--repeat", "10", "--delay", "10", "5"});
    EXPECT_EQ(user.saved_board().cells.bitmap().size(), (Size{1, 1}));
  }
}

// Whether this part of the screen has a patch in the colour of a highlighted button.
bool shows_a_button(const User& user, Rect area) { return user.shows(area, Rgb(0x35D0B5), 60); }

TEST_F(AtWindow, KeepsAQuestionsButtonsInViewWhateverItNames) {
  if (!User::has_own_display()) GTEST_SKIP() << "the display is not ours";
  const Rect middle{380, 300, 520, 200};
  User user;
  const std::string name = std::string(200, '\n') + "a.rle";
  user.home().write(name, "#N " + std::string(3000, 'W') + "\nx = 1, y = 1\no!\n");
  user.launch({name, "--paused"});
  user.set_dialog_script("printf %s '" + name.substr(0, name.size() - 4) + "'");
  user.keys({"ctrl+shift+s"});
  user.await("already exists");
  wait_until("the buttons", [&] { return shows_a_button(user, middle); });
  user.keys({"Escape"});
  wait_until("the question to go", [&] { return !shows_a_button(user, middle); });

  user.keys({"F2"});
  user.click_pixel({100, 200});
  user.keys({"ctrl+q"});
  user.await("Save your edits before you quit?");
  wait_until("the buttons", [&] { return shows_a_button(user, middle); });
}

TEST_F(AtWindow, TakesAnotherPathInTheSameFieldAfterARefusal) {
  User user;
  user.launch_empty();
  user.choose_file("ctrl+p", "pic.jpg");
  user.await("Refused: The name must end in .png");
  user.type("pic.png");
  user.keys({"Return"});
  user.await("Saved pic.png");
}

TEST_F(AtWindow, SavesThroughThePathFieldInAFolderWhoseNameIsNotUtf8) {
  User user;
  std::filesystem::create_directory(user.home() / "\xE9t\xE9");
  user.launch({user.home().write("\xE9t\xE9/a.rle", "o!"), "--paused"});
  user.keys({"ctrl+shift+s"});
  user.await("Type the file's path");
  user.keys({"End"});
  user.type(".gz");
  user.keys({"Return"});
  user.await("Saved " + (user.home() / "\xE9t\xE9/a.rle.gz").string());
  EXPECT_TRUE(std::filesystem::exists(user.home() / "\xE9t\xE9/a.rle.gz"));
}

}  // namespace
}  // namespace warplife
