// The camera and the tools, far beyond what 64 bits or a double can hold.
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "app/editor/nearest_cell.hpp"
#include "app/session/actions.hpp"
#include "app/session/speed.hpp"
#include "app/window/input.hpp"
#include "tests/support/oracle.hpp"

namespace warplife {
namespace {

using render::Camera;
using render::Pixel;

constexpr Rect viewport{0, 0, 900, 600};
constexpr double frame_time = 1 / 60.0;

class FarOut : public testing::Test {
 protected:
  FarOut() {
    gmp.seed(1);
    session.status = status;
    session.actions = make_actions({});
    session.layout.board = viewport;
    settle();
  }

  int between(int low, int high) { return std::uniform_int_distribution(low, high)(random); }
  Int any_int(int bits) { return Int(gmp.get_z_bits(bits + 1)) - power_of_two(bits); }
  Place any_place(int bits) { return {any_int(bits), any_int(bits)}; }
  Pixel any_pixel() { return {between(0, 899) + 0.5, between(0, 599) + 0.5}; }

  void frame() { session.navigation.update(*status, viewport, 1, frame_time); }
  void settle() {
    frame();
    for (int frames = 0; session.navigation.moving(); frame()) ASSERT_LT(++frames, 90);
  }

  // A cell is then one pixel, and `corner` is pixel (0, 0).
  void go_to(const Place& corner) {
    session.navigation.look_at({corner + Point{450, 300}});
    settle();
  }

  void send(const Event& event) { input.route(session, {&event, 1}, {}); }
  void key(const char* chord) { send(event::Key{.chord = chord}); }
  void drag(Pixel from, Pixel to) {
    send(event::Move{from});
    send(event::Click{Button::left, true});
    send(event::Move{to});
    send(event::Click{Button::left, false});
  }

  Cells painted() {
    Cells all;
    for (const Command& posted : std::exchange(session.commands, {})) {
      for (const Cells& patch : std::get<Paint>(std::get<command::Apply>(posted).edit).patches) {
        all = all.blended(patch, Blend::add);
      }
    }
    return all.trimmed();
  }

  std::mt19937 random{1};
  gmp_randclass gmp{gmp_randinit_default};
  std::shared_ptr<Status> status = std::make_shared<Status>(Status{.spec = {.edges = Edges::open}});
  Session session;
  Input input;
};

TEST_F(FarOut, APixelNamesTheSameCellAsAtTheOrigin) {
  for (int round = 0; round < 300; ++round) {
    const Place far = any_place(between(60, limit_exponent));
    const double zoom = between(1, 127) * std::ldexp(1.0, -between(0, round % 2 == 0 ? 6 : 1000));
    const Camera near{viewport, {{}, {0.25, 0.5}}, zoom};
    const Camera there{viewport, {far, {0.25, 0.5}}, zoom};
    const Pixel pixel = any_pixel();
    ASSERT_EQ(there.cell_at(pixel), near.cell_at(pixel) + far);
    ASSERT_NEAR(there.to_pixel(there.to_plane(pixel)).x, pixel.x, 1e-6);
    ASSERT_NEAR(there.to_pixel(there.to_plane(pixel)).y, pixel.y, 1e-6);
  }
  const Camera whole{viewport, {}, 0x1p-1000};
  EXPECT_EQ(whole.cell_at({453, 299}), (Place{3 * power_of_two(1000), -power_of_two(1000)}));
}

TEST_F(FarOut, AZoomOutToThePlaneAndBackEndsOnItsCell) {
  for (int round = 0; round < 20; ++round) {
    Camera camera{viewport, {any_place(between(200, limit_exponent))}, 8};
    const Pixel anchor = any_pixel();
    const render::Spot held = camera.to_plane(anchor);
    while (camera.zoom > Camera::least_zoom) camera = zoomed(camera, -between(1, 99), anchor);
    while (camera.zoom < 8) camera = zoomed(camera, between(1, 99), anchor);
    ASSERT_EQ(camera.to_plane(anchor), held);
  }
}

TEST_F(FarOut, AGlideAcrossAnyLevelsHoldsItsAnchorAndTakesAboutASecond) {
  for (int round = 0; round < 40; ++round) {
    const Camera start{viewport, {any_place(1000)}, std::ldexp(1.0, -between(0, 1014))};
    const Pixel anchor = any_pixel();
    const Camera target = zoomed(start, 2 * (-between(0, 1014) - std::log2(start.zoom)), anchor);
    int frames = 0;
    for (Camera camera = start; camera != target; camera = eased(camera, target, frame_time)) {
      ASSERT_NEAR(camera.to_pixel(start.to_plane(anchor)).x, anchor.x, 0.01);
      ASSERT_LT(++frames, 90);
    }
  }
}

TEST_F(FarOut, ATurningWheelCrossesAThousandLevelsButSingleNotchesStayFine) {
  status->extent.bounds = whole_plane();
  session.navigation.fit_pattern(*status);
  settle();
  const double fitted_zoom = session.navigation.camera().zoom;
  for (int notch = 0; notch < 20; ++notch) {
    session.navigation.zoom(1, {});
    settle();
  }
  EXPECT_NEAR(session.navigation.camera().zoom / fitted_zoom, 1024, 1e-6);

  for (int notches = 0; session.navigation.heading().zoom < 1; frame()) {
    session.navigation.zoom(1, {});
    ASSERT_LT(++notches, 70);
  }
  EXPECT_LT(session.navigation.heading().zoom, 1.5);  // It slowed down in time.
}

TEST_F(FarOut, ARunOutwardPausesAtTheWholePattern) {
  status->extent.bounds = {0, 0, power_of_two(200), power_of_two(200)};
  const double whole = fitted(Camera{viewport}, status->extent.bounds).zoom;
  for (int notches = 0; session.navigation.heading().zoom > 1.01 * whole; frame()) {
    session.navigation.zoom(-1, {});
    ASSERT_LT(++notches, 70);
  }
  for (int notch = 0; notch < 4; ++notch) session.navigation.zoom(-1, {});
  EXPECT_GT(session.navigation.heading().zoom, whole / 8);
}

TEST_F(FarOut, TheSearchFindsALiveCellAndPrefersTheNearOne) {
  for (int round = 0; round < 20; ++round) {
    const int bits = between(70, 400);
    const Place aim = any_place(bits);
    const Place near = aim + any_place(between(1, bits - 10));
    const Place far = aim + Place{power_of_two(bits), 0};
    const Cells cells = Cells(picture("o"), near).blended(Cells(picture("o"), far), Blend::add);
    ASSERT_EQ(live_cell_near(cells, aim), near);
    ASSERT_EQ(live_cell_near(cells, far), far);
  }
  EXPECT_EQ(live_cell_near(Cells(picture("ooo/ooo")), {1, 1}), (Place{1, 1}));
  EXPECT_FALSE(live_cell_near(Cells::dead(whole_plane()), {}));
}

TEST_F(FarOut, EveryToolDrawsAsItDoesAtTheOrigin) {
  int tried = 0;
  for (const Tool& tool : tools()) {
    if (tool.brush == 0) continue;
    ++tried;
    session.editor.tool = &tool;
    const Pixel from = any_pixel();
    const Pixel to = any_pixel();
    go_to({});
    drag(from, to);
    const Cells near = painted();
    ASSERT_GT(near.population(), 0);

    // The spray's soup is fixed to the plane, and repeats itself at this distance.
    const Place far{any_int(between(200, 900)) << 38, any_int(between(200, 900)) << 38};
    --session.editor.gestures_begun;
    go_to(far);
    drag(from, to);
    EXPECT_EQ(painted(), near.moved(far)) << tool.name;
  }
  EXPECT_GE(tried, 5);
}

TEST_F(FarOut, AStrokeFromAfarIsRefusedButASelectionIsNot) {
  session.navigation.fit({0, 0, power_of_two(100), power_of_two(100)});
  settle();
  drag({100, 100}, {500, 400});
  EXPECT_TRUE(session.commands.empty());
  EXPECT_TRUE(session.toasts.at(0).toast.text.starts_with("Zoom in to 1:1,024"));

  key("F4");
  drag({100, 100}, {500, 400});
  const Camera& camera = session.navigation.camera();
  EXPECT_EQ(session.editor.selection,
            spanning(camera.cell_at({100.5, 100.5}), camera.cell_at({500.5, 400.5})));
}

TEST_F(FarOut, ALineThatIsCarriedTooFarIsRefusedAndEnds) {
  key("F6");
  send(event::Move{{5, 5}});
  send(event::Click{Button::left, true});
  go_to({power_of_two(90), 0});
  send(event::Move{{6, 6}});
  send(event::Click{Button::left, false});
  EXPECT_TRUE(session.commands.empty());
  EXPECT_FALSE(session.editor.gesture);
  EXPECT_TRUE(session.toasts.at(0).toast.text.starts_with("A line can be at most 4,194,304"));
}

TEST(Speeds, GoOnInPowersOfTwoOnlyWhereTheEngineLeaps) {
  const Speeds dense(false);
  const Speeds leaping(true);
  EXPECT_EQ(dense.at(dense.index_of(1e6) + 1), unlimited_speed);
  EXPECT_EQ(leaping.at(leaping.index_of(1e6) + 1), 0x1p21);
  EXPECT_EQ(leaping.at(leaping.index_of(0x1p63) + 1), unlimited_speed);
  EXPECT_EQ(dense.at(dense.index_of(0x1p42) - 1), 1e6);
}

}  // namespace
}  // namespace warplife
