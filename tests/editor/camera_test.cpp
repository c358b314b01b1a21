#include "render/camera.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "app/editor/inset.hpp"
#include "app/editor/navigation.hpp"
#include "tests/support/oracle.hpp"

namespace warplife::render {
namespace {

constexpr Rect viewport{0, 32, 900, 600};

Status bounded(Size size) { return {.spec = {size}, .area = centred(size)}; }

void settle(Navigation& navigation, const Status& status) {
  for (int frame = 0; frame < 300; ++frame) navigation.update(status, viewport, 1, 1 / 60.0);
  ASSERT_FALSE(navigation.moving());
}

TEST(Camera, CellsLeftOfAndAboveTheOriginAreNegative) {
  const Camera camera{viewport, {}, 10};
  EXPECT_EQ(camera.cell_at({450, 332}), (Place{0, 0}));
  EXPECT_EQ(camera.cell_at({449.5, 331.5}), (Place{-1, -1}));
  EXPECT_EQ(camera.cell_at({0, 32}), (Place{-45, -30}));
}

TEST(Camera, APointerMapsThroughAFramebufferTwiceTheWindowsSize) {
  const Camera camera{{0, 0, 1600, 1200}, {}, 16};
  const auto cell = [&](double x, double y) {
    return camera.cell_at(pointer_to_pixel({x, y}, {800, 600}, {1600, 1200}));
  };
  EXPECT_EQ(cell(400, 300), (Place{0, 0}));
  EXPECT_EQ(cell(407.9, 308), (Place{0, 1}));
  EXPECT_EQ(cell(799, 0), (Place{49, -38}));
  EXPECT_EQ(pointer_to_pixel({3, 4}, {0, 0}, {0, 0}), Pixel(3, 4));
}

TEST(Camera, AZoomHoldsItsAnchorAllTheWay) {
  const Pixel anchor{700, 100};
  const Camera start{viewport, {{1000000000, -5}}, 0.3};
  const Camera target = zoomed(start, 7, anchor);
  int frames = 0;
  for (Camera camera = start; camera != target; camera = eased(camera, target, 1 / 60.0)) {
    ASSERT_NEAR(camera.to_pixel(start.to_plane(anchor)).x, anchor.x, 1e-5);
    ASSERT_NEAR(camera.to_pixel(start.to_plane(anchor)).y, anchor.y, 1e-5);
    ASSERT_LT(++frames, 60);
  }
  EXPECT_GT(frames, 5);
}

TEST(Camera, EveryStepChangesTheZoom) {
  Camera camera{viewport, {}, Camera::least_zoom};
  while (camera.zoom < Camera::most_zoom) {
    const Camera closer = zoomed(camera, 1, {});
    ASSERT_GT(closer.zoom, camera.zoom);
    ASSERT_LT(zoomed(closer, -1, {}).zoom, closer.zoom);
    camera = closer;
  }
}

TEST(Camera, AnyBoardFitsAndItsViewFitsTheTexture) {
  for (Int side = 1; side <= whole_plane().width; side = side * 3 / 2 + 1) {
    const Box board = Box(0, 0, side, side / 2 + 1).moved({77 - side, -1234});
    for (const bool hexagonal : {false, true}) {
      const Camera camera = fitted({.viewport = viewport, .hexagonal = hexagonal}, board);
      ASSERT_TRUE(camera.visible().contains(board)) << board;
      ASSERT_GE(camera.corner_of({board.x, board.bottom()}).x, viewport.x) << board;
      const ViewRequest request = view_request(camera);
      ASSERT_TRUE(request.area.contains(camera.visible()));
      // A board's texels need not line up with the request, which can add one.
      ASSERT_LT(to_int64(request.area.width >> request.level), view_capacity(camera).width);
      ASSERT_LT(to_int64(request.area.height >> request.level), view_capacity(camera).height);
      ASSERT_GE(std::ldexp(camera.zoom, request.level), 1);
    }
  }
}

TEST(Camera, AHexagonsSixNeighboursAreEquallyNearAndEachPixelIsTheNearestOnes) {
  const Place cell{power_of_two(90), -7};
  const Camera camera{viewport, {cell}, 40, /*hexagonal=*/true};
  const auto middle_of = [&](const Place& one) { return camera.to_pixel(centre_of_cell(one)); };
  const auto apart = [](Pixel a, Pixel b) { return std::hypot(a.x - b.x, a.y - b.y); };
  const std::array<Point, 6> neighbours = {{{-1, -1}, {0, -1}, {-1, 0}, {1, 0}, {0, 1}, {1, 1}}};
  for (const Point way : neighbours) {
    EXPECT_NEAR(apart(middle_of(cell), middle_of(cell + way)), 40, 1e-6);
  }
  for (int y = 33; y < 632; y += 37) {
    for (int x = 1; x < 900; x += 41) {
      const Place found = camera.cell_at({x, y});
      ASSERT_TRUE(camera.visible().contains(found));
      for (const Point way : neighbours) {
        ASSERT_LE(apart(middle_of(found), {x, y}), apart(middle_of(found + way), {x, y}) + 1e-6);
      }
    }
  }
}

TEST(Navigation, FollowsAPatternUntilTheUserPans) {
  Status status{.spec = {.edges = Edges::open}, .area = centred(Size{64, 64})};
  status.extent.bounds = {0, 0, 3, 3};
  Navigation navigation;
  navigation.fit_pattern(status);
  navigation.set_following(true);
  settle(navigation, status);

  status.extent.bounds = {5000, 5000, 3, 3};
  navigation.update(status, viewport, 1, 1 / 60.0);
  EXPECT_TRUE(navigation.camera().visible().contains(status.extent.bounds));
  EXPECT_TRUE(navigation.request(status).area.contains(Rect{9000, 9000, 3, 3}));
  status.extent.bounds = {5000, 5000, 4000, 3};
  settle(navigation, status);
  EXPECT_TRUE(navigation.camera().visible().contains(status.extent.bounds));

  navigation.pan({1, 0});
  EXPECT_FALSE(navigation.following());
  settle(navigation, status);
  EXPECT_TRUE(navigation.camera().visible().contains(status.extent.bounds));
}

TEST(Navigation, StopsZoomingOutWhileTheBoardIsStillInSight) {
  const Status status = bounded({2048, 2048});
  Navigation navigation;
  navigation.fit(status.area);
  settle(navigation, status);
  for (int notch = 0; notch < 99; ++notch) navigation.zoom(-1, middle(viewport));
  settle(navigation, status);
  EXPECT_GT(navigation.camera().zoom * 2048, 100);
}

TEST(Navigation, TheInsetShowsTheOtherScale) {
  Status status = bounded({2048, 2048});
  status.extent.bounds = status.area;
  const Inset magnifier = *inset_for(fitted({viewport}, status.area), status, {100, -7}, 1);
  EXPECT_FALSE(magnifier.is_map);
  EXPECT_EQ(magnifier.camera.visible().corner(), (Place{75, -32}));
  const Inset from_outside = *inset_for(fitted({viewport}, status.area), status, {5000, -7}, 1);
  EXPECT_EQ(from_outside.camera.visible().corner(), (Place{998, -32}));

  const Inset map = *inset_for({viewport, {}, 16}, status, {}, 1);
  EXPECT_TRUE(map.is_map);
  EXPECT_TRUE(map.camera.visible().contains(status.area));
}

TEST(Navigation, TheInsetHidesWithNothingToShow) {
  Status status = bounded({2048, 2048});
  const Camera afar = fitted({viewport}, status.area);
  EXPECT_FALSE(inset_for(afar, status, {}, 1));
  EXPECT_FALSE(inset_for({viewport, {}, 16}, status, {}, 1));
  EXPECT_TRUE(inset_for(afar, status, {}, 1, /*aiming=*/true));

  status.extent.bounds = {0, 0, 3, 3};
  EXPECT_TRUE(inset_for(afar, status, {20, 20}, 1));
  EXPECT_FALSE(inset_for(afar, status, {500, 0}, 1));
  EXPECT_FALSE(inset_for({viewport, {}, 16}, status, {}, 1));
  EXPECT_TRUE(inset_for({viewport, {{500, 0}}, 16}, status, {}, 1));
}

Rect pixels_of(const Camera& camera, const Box& cells) {
  const Point low = round_down(camera.corner_of(cells.corner()));
  const Point high = round_down(camera.corner_of({cells.right(), cells.bottom()}));
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

TEST(Navigation, FitKeepsClearOfAPanelAtTheSideThatReachesOverTheMiddle) {
  const Rect panel{viewport.x + viewport.width / 3, viewport.y, 2 * viewport.width / 3,
                   viewport.height};
  Status status{.spec = {.edges = Edges::open}};
  status.extent.bounds = Rect{0, 0, 16, 16};
  Navigation navigation;
  navigation.set_overlays({{panel}});
  navigation.fit(status.extent.bounds);
  settle(navigation, status);
  EXPECT_TRUE(intersection(pixels_of(navigation.camera(), status.extent.bounds), panel).empty());
}

TEST(Navigation, FitAndFollowKeepClearOfOverlays) {
  const std::vector<Rect> covered = {{12, 44, 40, 380}, {12, 590, 250, 30}, {560, 44, 328, 300}};
  for (const bool follows : {false, true}) {
    for (const Size size : {Size{3, 3}, {40, 20}, {5000, 30}, {30, 5000}, {70000, 70000}}) {
      Status status{.spec = {.edges = Edges::open}};
      status.extent.bounds = rect_at({-900, 77}, size);
      Navigation navigation;
      navigation.set_overlays({covered, /*magnifier=*/true});
      navigation.fit(follows ? Box{0, 0, 1, 1} : status.extent.bounds);
      navigation.set_following(follows);
      settle(navigation, status);

      const Camera& camera = navigation.camera();
      const Rect pattern = pixels_of(camera, status.extent.bounds);
      EXPECT_TRUE(viewport.contains(pattern));
      EXPECT_GE(std::max(pattern.width, pattern.height), size.width == 3 ? 60 : 300);
      for (const Rect overlay : covered) EXPECT_TRUE(intersection(pattern, overlay).empty());
      if (const std::optional<Inset> inset = inset_for(camera, status, {-900, 77}, 1)) {
        EXPECT_TRUE(intersection(pattern, inset->camera.viewport).empty());
      }
      const ViewRequest request = navigation.request(status);
      const Place from = request.follows ? centre_of(status.extent.bounds).cell : Place{};
      EXPECT_TRUE(request.area.moved(from).contains(camera.visible()));
    }
  }
}

TEST(Navigation, AFitStaysPutWhenAMessageComesLater) {
  const Status status = bounded({200, 200});
  Navigation navigation;
  navigation.fit(status.area);
  settle(navigation, status);
  const Camera before = navigation.camera();
  navigation.set_overlays({{{300, 560, 300, 60}}});
  settle(navigation, status);
  EXPECT_TRUE(navigation.camera() == before);
}

}  // namespace
}  // namespace warplife::render
